/* An anchor, ready to be evaluated at any time. Nothing here changes anything. */
#ifndef SERVICE_WORLD_TRACK_H
#define SERVICE_WORLD_TRACK_H

#include "schema/records/vessel.h"
#include "service/world/planets.h"

typedef struct track {
    const anchor_record *anchor;
    const body *body;
    conic orbit; /* Of a PATH_CONIC. */
} track;

/* In inertial axes. */
typedef struct attitude {
    quat rotation;
    vec3 angular_momentum;
} attitude;

/* Distances [m] from a body's centre. */
typedef struct shell {
    double least, most;
} shell;

/* The track points to `anchor`, whose path is about `centre`. */
track track_about(const body *centre, const anchor_record *anchor);

/* The same, finding the body by its name. */
status track_of(const planets *all, const anchor_record *anchor, track *result, error *err);

/* Returns the centre of mass relative to the track's body, in inertial axes. */
state_vector track_state(const track *path, double time);

/* Returns the attitude of a packed vessel, which tumbles freely unless it is pinned. */
attitude track_attitude(const track *path, double time);

/* Returns the distances between which it stays until it changes body. */
shell track_shell(const track *path);

/* Returns a conic path with `state` about `centre` at `time`. */
path_record path_through(const body *centre, state_vector state, double time);

/* Returns a path fixed at `position` in the turning axes of `centre`. */
path_record path_pinned(const body *centre, vec3 position, double ground_altitude, double time);

/* Refuses a state, relative to `centre`, that is under its surface or past the limits. */
status state_check(const body *centre, state_vector state, error *err);

/* Turns each -0.0 into 0.0, as storage does, so that a restart changes no bit. */
void anchor_normalise(anchor_record *anchor);

#endif
