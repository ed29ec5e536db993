/* Allocations that fail on demand, in the calling thread: the C library's and the arenas' by
 * wrapping at link time, and jansson's and SQLite's through their own interfaces. */
#ifndef TESTS_FAULTS_MEMORY_H
#define TESTS_FAULTS_MEMORY_H

#include "schema/base/buffer.h"

/* It describes its whole result in `outcome`, and frees all else. */
typedef status hungry_task(const void *context, buffer *outcome, error *err);

/* Call it before jansson or SQLite is first used. */
void memory_include_libraries(void);

/* Runs `task` once for each allocation that it makes, failing that one, and again failing all from
 * that one on. Each run must give STATUS_NO_MEMORY or the right outcome, and leak nothing. */
void memory_starve(hungry_task *task, const void *context);

#endif
