/* A disk that keeps a journal and fails on demand. It stands in for the C library's calls that
 * change files, in the whole test program, so SQLite and our own code meet the same faults. Only
 * the calling thread is affected, and only under the journal's root. Nothing is really synced. */
#ifndef TESTS_FAULTS_DISK_H
#define TESTS_FAULTS_DISK_H

#include <stdbool.h>

#include "tests/faults/journal.h"

typedef enum ailment {
    DISK_FULL,   /* One write is cut short, and then all that needs room gives ENOSPC. */
    DISK_GLITCH, /* One call gives EIO. */
    DISK_DEAD,   /* Every call from then on does. */
    AILMENT_COUNT
} ailment;

/* Records in `log` from now on; null ends that. The disk is sound. */
void disk_watch(journal *log);

/* Lets `calls` more calls succeed before the ailment strikes. */
void disk_fail_after(size_t calls, ailment kind);

bool disk_has_failed(void);
void disk_mend(void);

#endif
