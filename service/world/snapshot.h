/* The anchor that holds for a vessel at a time, whether that is past, present or future. */
#ifndef SERVICE_WORLD_SNAPSHOT_H
#define SERVICE_WORLD_SNAPSHOT_H

#include "service/world/residents.h"

typedef struct snapshot {
    track track;
    double time;
    simulation_state simulation;
} snapshot;

/* Gives `record`, or its carrier's if it has been docked to that since `time` or before. A
 * carrier's lasts until that vessel changes. */
status snapshot_holder(world *live, const vessel_record *record, double time,
                       const vessel_record **holder, error *err);

/* Takes the vessel's holder at `time`. The result may point into its record. A time before the
 * vessel's launch or before the history that is kept gives STATUS_INVALID. */
status snapshot_take(world *live, const vessel_record *record, double time, snapshot *taken,
                     arena *memory, error *err);

/* Returns a snapshot of `path`, whose body it changes if a kernel has the vessel in another sphere.
 */
snapshot snapshot_of(track path, double time);

/* Takes what integrating up to the snapshot costs out of the work that is left. */
void snapshot_charge(world *live, const snapshot *taken);

/* Refuses a snapshot of the vessel `id` that has no place, and says why. */
status snapshot_require_place(const snapshot *taken, const char *id, error *err);

/* Returns the earliest time that can be asked of the vessel. */
double snapshot_earliest(const world *live, const vessel_record *record);

/* Refuses a time before that, and says why. */
status snapshot_check_time(const world *live, const vessel_record *record, double time, error *err);

/* Gives the `seq` after which the log's events for this id are this vessel's, and not those of an
 * earlier one that was removed. */
status snapshot_first_event(world *live, const char *id, int64_t *after, arena *memory, error *err);

/* Returns the centre of mass relative to the track's body, in inertial axes. */
state_vector snapshot_state(const snapshot *taken);

/* Gives the same for many at once, through the vector kernel. */
status snapshot_states(const world *live, const snapshot *taken, size_t count, state_vector *states,
                       arena *memory, error *err);

/* Returns the osculating conic about `centre` through `state`, which is the snapshot's relative to
 * that body. */
conic snapshot_conic(const snapshot *taken, const body *centre, state_vector state);

#endif
