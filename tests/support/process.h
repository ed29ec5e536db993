/* Runs the built binary, or any other program, as a user would. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include "tests/support/workspace.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define VESSELD(...) WORDS(VESSELD_BINARY, __VA_ARGS__)

/* Each runs vesseld with the arguments to its end, checks its exit code, and gives its outcome. */
#define run_exits(space, code, ...)                                                                \
    process_expect(space, VESSELD(__VA_ARGS__), NULL, code, __FILE__, __LINE__)
#define run_ok(space, ...) run_exits(space, 0, __VA_ARGS__)
#define run_fed(space, input, code, ...)                                                           \
    process_expect(space, VESSELD(__VA_ARGS__), input, code, __FILE__, __LINE__)

/* Runs a line of sh in the same way. "$0" is vesseld. */
#define shell_exits(space, code, line)                                                             \
    process_expect(space, WORDS("/bin/sh", "-c", line, VESSELD_BINARY), NULL, code, __FILE__,      \
                   __LINE__)

typedef struct process {
    workspace *space;
    pid_t id;
    size_t slot; /* Among the workspace's children. */
} process;

/* Its text and tree belong to the workspace. */
typedef struct outcome {
    int code; /* The exit code, or minus the signal that ended it. */
    const char *output, *errors;
    json_t *json; /* Of the output, or null. */
} outcome;

/* Starts `words`, the first of which is a path, with `input` (or nothing) on standard input. */
process process_start(workspace *space, const char *const *words, const char *input);

/* Returns what it has written to standard output so far. */
const char *process_output(process child);
bool process_has_ended(process child);
outcome process_wait(process child);

/* Sends it a signal, and waits. */
outcome process_end(process child, int signal);

outcome process_expect(workspace *space, const char *const *words, const char *input, int code,
                       const char *file, int line);

/* Sleeps a moment in a loop that polls, and fails the test if `*naps` add up to a minute. */
void process_nap(int *naps);

#endif
