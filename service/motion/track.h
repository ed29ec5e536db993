/* An anchor, ready to be evaluated at any time. The answer depends on the anchor and the time
 * alone, never on what was asked before. */
#ifndef SERVICE_MOTION_TRACK_H
#define SERVICE_MOTION_TRACK_H

#include "schema/records/vessel.h"
#include "service/bodies/planets.h"

/* How drag is spread over some parts, in their design axes. */
typedef struct drag_shape {
    double area;   /* [m²] With the drag coefficients. */
    vec3 centre;   /* [m] Of pressure. */
    double spread; /* [m²] The mean square of the area's distance from the centre of mass. */
} drag_shape;

typedef struct track {
    const anchor_record *anchor;
    const planets *planets;
    const body *body;
    conic orbit;   /* The path itself, or for one that is integrated, the reference in physics. */
    double ground; /* [m] The radius at which it meets the ground. */
    const flight_record *flight; /* If not null, times are from its last step on. */
    struct replay *replay;       /* If not null, saves integrating from the anchor each time. */
    struct spell_log *spells;    /* If not null, saves finding its days and nights each time. */
    const drag_shape *drag;      /* In a physics step. If null, drag gives no torque. */
    double slip; /* [s] What rounding took from the time in hand, which would make mass ragged. */
    bool backwards; /* Its time is the negative of the save's. */
} track;

/* A vessel at one time, in inertial axes. Where it has no place, the state is not finite. */
typedef struct pose {
    const body *body;
    state_vector state; /* Of the centre of mass, relative to `body`. */
    quat rotation;
    vec3 angular_momentum;
} pose;

/* The track points to `anchor`, whose path is about `centre`. */
track track_about(const planets *all, const body *centre, const anchor_record *anchor);

/* The same, finding the body by its name. An integrated track gets a replay in `memory`. */
status track_of(const planets *all, const anchor_record *anchor, track *result, arena *memory,
                error *err);

/* Returns the centre of mass relative to the track's body. */
state_vector track_state(const track *path, double time);
pose track_pose(const track *path, double time);

/* Returns the angular velocity [rad/s] that a vessel on the track has in the pose. */
vec3 track_spin(const track *path, const pose *at);

/* Returns the pose of a vessel on firm footing, `elapsed` [s] from `from`. Only a step knows what
 * the ground does, so between steps such a vessel keeps its motion over it. */
pose track_glide(const track *path, const pose *from, double elapsed);

/* Returns the rate [kg/s] at which the mass changes, as far as the motion goes. */
double anchor_mass_rate(const anchor_record *anchor);

/* Returns whether an integrated anchor's attitude has to be integrated too. */
bool anchor_turns(const anchor_record *anchor);

/* Returns what bears the vessel. */
footing anchor_footing(const anchor_record *anchor);

/* Returns whether `orbit` is the path itself. */
bool track_is_conic(const track *path);

/* Returns whether the path is fixed in its body's turning axes. */
bool path_turns_with_body(const path_record *path);

/* Returns whether there is nothing there: a wreck, or a vessel with no place. */
bool path_is_gone(const path_record *path);

/* Returns whether it has no place, and none to go back to. */
bool path_was_never_placed(const path_record *path);

/* Returns the distances between which a conic stays until it changes body. */
shell conic_shell(const conic *orbit, double surface_radius, double sphere_radius);

/* Returns a conic path with `state` about `centre` at `time`. */
path_record path_through(const body *centre, state_vector state, double time);

/* Returns a path fixed at `position` in the turning axes of `centre`. */
path_record path_pinned(const body *centre, vec3 position, double ground_altitude, double time);

/* Returns whether a state is finite, and within the limits on distance and speed. */
bool state_is_within_limits(state_vector state);

/* Refuses a state, relative to `centre`, that is not, or that is under its surface. */
status state_check(const body *centre, state_vector state, error *err);

/* Each turns -0.0 into 0.0, as storage does, so that a restart changes no bit. */
void anchor_normalise(anchor_record *anchor);
void flight_normalise(flight_record *flight);

#endif
