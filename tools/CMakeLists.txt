# The programs.
add_subdirectory(bench)
add_subdirectory(cli)
add_subdirectory(soak)

# A build with sanitizers is not for installing.
if(NOT VESSELD_SANITIZE)
  add_subdirectory(packaging)
endif()
