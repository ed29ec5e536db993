/* Which saves have a running clock, and when each is next to tick. The caller holds a lock. */
#ifndef SERVICE_HOST_TIMETABLE_H
#define SERVICE_HOST_TIMETABLE_H

#include <stdint.h>

#include "schema/base/name_map.h"
#include "schema/base/text.h"

typedef struct timetable_entry {
    char id[ID_SIZE];
    bool running, observed;
    bool ticking;   /* A thread has it. */
    bool failing;   /* And that has been said. */
    bool listed;    /* In the folder, at the survey in hand. */
    double due;     /* By wall_clock. */
    uint64_t stamp; /* Of its files, when it was last read. */
    struct timetable_entry *next;
} timetable_entry;

typedef struct timetable {
    name_map by_id;
    timetable_entry *first;
} timetable;

/* Returns the entry for `id`, which it adds if need be, or null if memory has run out. */
timetable_entry *timetable_enter(timetable *table, const char *id);

/* Returns the running entry that is due first and that no thread has, or null. */
timetable_entry *timetable_first_due(const timetable *table);

/* Drops the idle entries that are not `listed`, and clears that mark on the rest. */
void timetable_sweep(timetable *table);

void timetable_release(timetable *table);

#endif
