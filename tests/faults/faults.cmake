# The fault layers replace calls of the C library, so only the suites that want them link them.
add_library(failing_disk OBJECT faults/disk.c faults/journal.c faults/trial.c)
target_link_libraries(failing_disk PUBLIC test_support vesseld_cli)
foreach(name writes imports exports ksp backups)
  target_link_libraries(faults.${name} PRIVATE failing_disk)
endforeach()
add_dependencies(faults.ksp vesseld)
target_link_options(faults.writes PRIVATE LINKER:--wrap=wall_clock)
