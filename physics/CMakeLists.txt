vesseld_require(qhull_r libqhull_r/libqhull_r.h libqhull-dev)

vesseld_layer(physics)
target_link_libraries(vesseld_physics PUBLIC m Threads::Threads PRIVATE system::qhull_r)

# Only NAME_avx2.c may use AVX2, and it runs only where simd_best_level() allows.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|i.86")
  file(GLOB_RECURSE avx2_sources CONFIGURE_DEPENDS *_avx2.c)
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
