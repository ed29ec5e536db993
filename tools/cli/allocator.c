#include "tools/cli/allocator.h"

#include <limits.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define VARIABLE "GLIBC_TUNABLES"

/* By default each of some 500 threads comes to hold 230 KiB of freed blocks; with these, 2 KiB. */
#define LEAN_CACHES "glibc.malloc.tcache_max=128:glibc.malloc.tcache_count=3"

enum { LARGE_BYTES = 1 << 19 };

/* A privileged program loses the variable as it starts, and would start again for ever. */
void allocator_restart_lean(char **arguments) {
    const char *given = getenv(VARIABLE);
    char program[PATH_MAX] = {0};
    char *wanted = NULL;
    if ((given && strstr(given, "tcache")) || getauxval(AT_SECURE) ||
        readlink("/proc/self/exe", program, sizeof program - 1) <= 0 ||
        asprintf(&wanted, LEAN_CACHES "%s%s", given ? ":" : "", given ? given : "") < 0) {
        return;
    }
    if (setenv(VARIABLE, wanted, 1) == 0) {
        execv(program, arguments);
    }
    free(wanted);
}

void allocator_shed_large_blocks(void) {
    mallopt(M_MMAP_THRESHOLD, LARGE_BYTES);
    mallopt(M_TRIM_THRESHOLD, LARGE_BYTES);
}

void allocator_trim(void) {
    malloc_trim(0);
}
