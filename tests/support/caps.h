/* The caps within which a limit must refuse. docs/input.md states them. */
#ifndef TESTS_SUPPORT_CAPS_H
#define TESTS_SUPPORT_CAPS_H

#include <sys/resource.h>

#include "tests/support/process.h"

/* A sanitizer maps terabytes, so it has no cap on memory. It also has larger frames, and is many
 * times slower. Seconds are of processor time, for one request or command. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { SANITIZED = true, STACK_CAP = 1 << 20, SECONDS_CAP = 120, WORK_SECONDS_CAP = 120 };
#else
enum { SANITIZED = false, STACK_CAP = 128 << 10, SECONDS_CAP = 3, WORK_SECONDS_CAP = 29 };
#endif

#define MEMORY_CAP ((rlim_t)512 << 20)

/* Starts a test that takes seconds to reach its limit. That is the same in either store, and under
 * a sanitizer it would take minutes and be held to no cap. */
void skip_unless_plain(void);

/* Runs a line of sh under the caps, as shell_exits does. */
#define capped_exits(space, code, line) shell_exits(space, code, capped_line(space, line))
const char *capped_line(workspace *space, const char *line);

/* Lets a running service take only MEMORY_CAP more than it has, which is mostly threads' stacks. */
void cap_memory_of(process child);

#endif
