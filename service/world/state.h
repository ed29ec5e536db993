/* Snapshots as clients see them: in the frame that they ask for, with elements and a situation. */
#ifndef SERVICE_WORLD_STATE_H
#define SERVICE_WORLD_STATE_H

#include "schema/records/request.h"
#include "service/world/snapshot.h"

typedef struct view_frame {
    frame_kind axes;
    const body *origin; /* Null: each vessel's own. */
    timeline clock;
} view_frame;

/* Returns inertial axes about each vessel's own body. */
view_frame view_frame_default(const world *live);

status view_frame_of(const world *live, frame_query query, view_frame *frame, error *err);

/* Returns `state`, which is the snapshot's own, in `frame`, and gives the body that it is then
 * relative to. */
state_vector state_express(const snapshot *taken, state_vector state, view_frame frame,
                           const body **origin);

/* Returns what that adds to a prediction's work. */
int64_t state_express_work(const snapshot *taken, view_frame frame);

/* Fills `view` from a snapshot and its snapshot_state. */
status state_describe(const snapshot *taken, state_vector state, view_frame frame, state_view *view,
                      arena *memory, error *err);

/* Gives the elements of `orbit` about `centre` at `time`, or null where there is no gravity. */
status state_describe_orbit(const body *centre, const conic *orbit, double time, orbit_view **view,
                            arena *memory, error *err);

/* Gives the place over `centre` of an inertial state relative to it, unless it has no surface. */
status state_describe_surface(const body *centre, state_vector state, double time,
                              surface_view **view, arena *memory, error *err);

#endif
