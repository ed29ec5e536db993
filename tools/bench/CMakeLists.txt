file(GLOB sources CONFIGURE_DEPENDS *.c rigid/*.c saves/*.c scaling/*.c scenes/*.c serving/*.c)
add_executable(vesseld-bench ${sources} peers/absent.c)
target_link_libraries(vesseld-bench PRIVATE vesseld_api system::civetweb system::curl)
set_target_properties(vesseld-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cluster/cluster.cmake)
include(peers/peers.cmake)
