# Everything but main is a library, so that tests can reach it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(vesseld_cli STATIC ${sources})
vesseld_embed(vesseld_cli DEMO_DESIGNS ${PROJECT_SOURCE_DIR}/examples/*.json)
vesseld_embed(vesseld_cli DEMO_REQUESTS ${PROJECT_SOURCE_DIR}/examples/demo/*.json)
vesseld_embed(vesseld_cli DEMO_LAUNCHES ${PROJECT_SOURCE_DIR}/examples/launches/*.json)
vesseld_embed(vesseld_cli DEMO_PLANS ${PROJECT_SOURCE_DIR}/examples/plans/*.json)
target_link_libraries(vesseld_cli PUBLIC vesseld_api vesseld_storage system::curl Threads::Threads)

add_executable(vesseld main.c)
target_link_libraries(vesseld PRIVATE vesseld_cli)
set_target_properties(vesseld PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
