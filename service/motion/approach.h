/* How soon two vessels could come within, or pass beyond, a distance of each other. The bounds are
 * safe, so looking again only then misses nothing, however fast the pass. They hold until
 * either vessel changes its path. */
#ifndef SERVICE_MOTION_APPROACH_H
#define SERVICE_MOTION_APPROACH_H

#include "service/motion/track.h"

typedef struct approach {
    double distance;     /* [m] */
    double range_rate;   /* [m/s] Positive while they part. */
    double speed;        /* [m/s] Of one relative to the other. */
    double round_off;    /* [m] The most that `distance` may be wrong by. */
    double acceleration; /* [m/s²] The most that one has relative to the other... */
    double lasting;      /* [s] ...for this long. */
    double push;         /* [m/s²] The share of that which is not gravity. */
    double tide;         /* [1/s²] The most that gravity's share is for each metre between them, or
                            INFINITY... */
    double tide_reach;   /* [m] ...while they are no farther apart than this. */
} approach;

/* Where either has no place, the distance is infinite. */
approach approach_between(const track *a, const track *b, double time);

/* All that an approach needs of a conic, besides a state. */
typedef struct conic_floor {
    double radius; /* [m] It comes no nearer to its body. */
    bool straight;
} conic_floor;

conic_floor approach_floor(const conic *orbit, double ground);

/* As approach_between, where the first is on a conic about `centre` and has `state` at `time`. */
approach approach_from_conic(const body *centre, state_vector state, conic_floor lowest,
                             const track *other, double time);

/* For a relative state, and a bound on its acceleration that always holds. */
approach approach_of(state_vector apart, double acceleration);

/* Returns the most acceleration [m/s²] that one body has relative to the other. */
double approach_acceleration_between(const body *a, const body *b);

/* Returns a time [s], perhaps 0 or INFINITY, for which they stay farther apart than `radius`. */
double approach_time_outside(const approach *pair, double radius);

/* Returns a time [s] for which they stay within `radius`. */
double approach_time_inside(const approach *pair, double radius);

/* Returns a time [s], perhaps 0, for which they go on closing, or go on parting. */
double approach_time_same_way(const approach *pair);

/* Gives the distances from `centre` that a vessel about it must reach to come `within` [m] of
 * an observer that keeps to `own` about `home`. Returns false if none about that body can. */
bool approach_shell(const body *home, shell own, const body *centre, double within, shell *near);

#endif
