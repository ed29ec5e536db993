# The programs.
add_subdirectory(bench)
add_subdirectory(cli)
add_subdirectory(soak)
