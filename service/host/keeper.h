/* The inside of a timekeeper. Its threads tick what is in its timetable, and now and then search
 * for more: survey.c does both for a folder, and shifts.c for PostgreSQL. */
#ifndef SERVICE_HOST_KEEPER_H
#define SERVICE_HOST_KEEPER_H

#include "service/host/open_save.h"
#include "service/host/timekeeper.h"
#include "service/host/timetable.h"

enum { MOST_KEEPER_THREADS = 64 };

/* [s] Of wall time, between the ticks of a save that nobody is watching. */
#define QUIET_TICK 0.5

/* Each function is called with the mutex held, and lets it go meanwhile. */
typedef struct keeper_manner {
    void (*search)(timekeeper *keeper); /* It sets `search_due`. */
    void (*tick)(timekeeper *keeper, timetable_entry *entry);
    bool follows_all; /* Any running clock that is heard of joins the timetable. */
} keeper_manner;

extern const keeper_manner SURVEYING, IN_SHIFTS;

struct timekeeper {
    host *saves;
    const keeper_manner *manner;
    commit_listener listener;
    pthread_t threads[MOST_KEEPER_THREADS];
    size_t thread_count;
    atomic_bool stopping;
    pthread_mutex_t mutex; /* Guards the rest. It is never held across a call of the host. */
    pthread_cond_t changed;
    timetable table;
    double search_due;
    double count_due; /* Of the saves that are parked. */
    bool surveying;   /* A folder has one search at a time. */
    bool cut_off;     /* From the database, and that has been said. */
};

typedef struct tick_outcome {
    double began;
    status result;
    bool fails;        /* In a way that no wait would mend. */
    bool behind;       /* It should go on at once. */
    double frame_rate; /* That streams want of it. */
    char cause[ERROR_TEXT_SIZE];
} tick_outcome;

/* Each is called without the mutex. */
void keeper_note_clock(timekeeper *keeper, const save_record *save);
void keeper_catch_up(timekeeper *keeper, const char *id, tick_outcome *outcome);

/* Returns when a save that did not fail is next to tick. */
double keeper_next_tick(const timetable_entry *entry, const tick_outcome *outcome);

#endif
