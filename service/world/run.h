/* Moves time on. Only what is due is touched: vessels' milestones in order of time and then id,
 * and, at a grid step that has any, physics and then observers' looks. */
#ifndef SERVICE_WORLD_RUN_H
#define SERVICE_WORLD_RUN_H

#include "service/world/world.h"

/* Returns seconds on a clock that never jumps. */
double wall_clock(void);

/* Returns where a run to `target` ends. In a save with observers, a grid step that is a hair later
 * counts as reached, and the run ends on it. */
double world_stopping_time(const world *live, double target);

/* Runs to that time, or to an earlier time if wall_clock passes `deadline`. Either way
 * all that is due by the save's new time has happened, and nothing later, so any way of dividing a
 * run gives the same bits. A prediction that runs out of work fails with STATUS_TOO_COSTLY. */
status world_run(world *live, double target, double deadline, error *err);

typedef struct run_plan {
    double target, deadline;
    double latest; /* Unless 0, a run that is costly to commit may go on as far as this. */
    event_set stop_on;
    bool bounded; /* It ends where a prediction would run out of work, on any machine. */
    /* Results: */
    bool found;
    event_record event; /* The one that stopped it. Its text lasts until the transaction ends. */
} run_plan;

/* The same, and it also ends at the first instant that logs an event in `stop_on`, unless that is
 * about an expendable vessel. A reader's world can be run too, since it is never committed. */
status world_run_plan(world *live, run_plan *plan, error *err);

#endif
