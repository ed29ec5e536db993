# The scene `workers`. gang.c counts round trips by standing in for the calls that make them.
if(VESSELD_POSTGRES)
  find_package(PostgreSQL 14 QUIET)
endif()
file(GLOB cluster_sources CONFIGURE_DEPENDS cluster/*.c)
target_sources(vesseld-bench PRIVATE ${cluster_sources})
target_link_options(vesseld-bench PRIVATE LINKER:--wrap=link_finish,--wrap=link_run_script)
set_source_files_properties(cluster/database.c PROPERTIES COMPILE_DEFINITIONS
  "POSTGRES_SCRIPT=\"${PROJECT_SOURCE_DIR}/tools/postgres.sh\";HAS_POSTGRES=$<BOOL:${PostgreSQL_FOUND}>")
