/* The spheres at which a track with dynamics has a milestone: ground, air and influence. */
#ifndef SERVICE_MOTION_BOUNDARIES_H
#define SERVICE_MOTION_BOUNDARIES_H

#include "service/motion/track.h"

/* Of its radius. Air is entered this far inside and left this far outside, so that an orbit right
 * on its edge does not go in and out with the round-off. */
#define AIR_MARGIN 1e-12

/* A sphere, and the side of it that the vessel is on. */
typedef struct boundary {
    const body *moon; /* At its centre, or null for the track's own body. */
    double radius;    /* 0 if there is no such sphere. */
    bool from_outside;
    milestone_kind kind;
} boundary;

size_t boundary_count(const track *path);

/* Of two that are crossed at once, the one with the lower index counts. */
boundary boundary_at(const track *path, size_t index);

/* Returns whether a vessel that keeps between `radii` could be on the far side. */
bool boundary_is_in_reach(const boundary *sphere, shell radii);

#endif
