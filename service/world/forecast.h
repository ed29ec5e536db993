/* A vessel's future, found by running the save's own code on a copy of it. */
#ifndef SERVICE_WORLD_FORECAST_H
#define SERVICE_WORLD_FORECAST_H

#include "service/world/residents.h"

typedef enum forecast_kind {
    FORECAST_STATE, /* A physical vessel is stepped as it will be, with all its bubble. */
    FORECAST_PATH   /* Only the centre of mass is wanted, for which it is packed. */
} forecast_kind;

/* All in the arena given. */
typedef struct forecast {
    segment_list segments; /* The anchors that end on the way: its own, then any carrier's. */
    event_list events;
    vessel_record vessel; /* As it will be. */
} forecast;

/* Runs a copy of `record`, or of its carrier, to `time`, out of the work that is left to `live`,
 * which is otherwise unchanged. */
status forecast_run(world *live, const vessel_record *record, forecast_kind kind, double time,
                    forecast *future, arena *memory, error *err);

/* Makes a copy of the undocked vessel `record`, packed, that the caller may run as far as `time`
 * with `work` to spend. `live` must not change meanwhile. Close the copy even after a failure. */
status forecast_open(world *live, const vessel_record *record, double time, int64_t work,
                     world **copy, error *err);

/* Drops the last copy, which is otherwise kept for the rest of the transaction. */
void forecast_forget(world *live);

#endif
