# The programs.
add_subdirectory(bench)
