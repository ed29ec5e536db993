file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(vesseld-bench ${sources})
target_link_libraries(vesseld-bench PRIVATE vesseld_physics)
set_target_properties(vesseld-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
