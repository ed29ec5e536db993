/* Files that the build compiles into the program, with vesseld_embed in CMake. */
#ifndef SCHEMA_BASE_EMBEDDED_H
#define SCHEMA_BASE_EMBEDDED_H

#include <stddef.h>

/* A table of these is sorted by name, and ends with a null name. */
typedef struct embedded_file {
    const char *name; /* Without its folder. */
    const char *text; /* Followed by a NUL. */
    size_t length;
} embedded_file;

#endif
