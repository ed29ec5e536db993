/* A straight line that an observer keeps near, whatever it does meanwhile. What is worked out
 * against the line outlasts any number of burns, until the observer is found to have strayed. */
#ifndef SERVICE_WORLD_BEACON_H
#define SERVICE_WORLD_BEACON_H

#include "service/motion/track.h"

/* [m] How near. */
#define BEACON_SLACK 10000.0

typedef struct beacon {
    const body *centre; /* Null if the observer had no place. */
    double time;
    state_vector state;
} beacon;

/* Returns the tangent to the observer's path at `time`. */
beacon beacon_along(const track *observer, double time);

/* Returns the time [s] in which gravity alone would use up half the slack. */
double beacon_lifetime(const beacon *line);

/* Returns for how long [s] the observer is sure to keep near the line, unless it changes its path;
 * or less than 0 if it has strayed. */
double beacon_holds_for(const beacon *line, const track *observer, double time);

/* A beacon as the vessels about one body meet it, from one time on. */
typedef struct beam {
    state_vector state;
    double duration; /* [s] */
    double radius;   /* [m] Within which the observer may see them. */
} beam;

/* For an observer that sees `sight` [m]. The line must have a centre. */
beam beam_of(const beacon *line, const body *centre, double sight, double time, double duration);

/* Returns the soonest [s] that a vessel with `state`, whose acceleration is at most `pull`, could
 * be in the beam, or INFINITY. A vessel keeps within pull × t² / 2 of its own tangent. */
static inline double beam_contact(const beam *cast, const state_vector *state, double pull) {
    double radius = cast->radius + pull * cast->duration * cast->duration / 2;
    state_vector apart = state_vector_subtract(*state, cast->state);
    double excess = vec3_dot(apart.position, apart.position) - radius * radius;
    double closing = -vec3_dot(apart.position, apart.velocity);
    if (excess > 0 && excess > 2 * closing * cast->duration) {
        return INFINITY;
    }
    if (!(excess > 0)) {
        return 0;
    }
    double discriminant = closing * closing - excess * vec3_dot(apart.velocity, apart.velocity);
    double time = discriminant >= 0 ? excess / (closing + sqrt(discriminant)) : INFINITY;
    return time <= cast->duration ? time : INFINITY;
}

#endif
