/* A packed vessel under dynamics: its path is whatever the integrator makes of its anchor. Steps
 * are never clipped to a time that is asked for, so every reader finds the same ones. */
#ifndef SERVICE_MOTION_REPLAY_H
#define SERVICE_MOTION_REPLAY_H

#include "physics/integrator/integrator.h"
#include "service/motion/track.h"

/* How far a track has been integrated. All zeros is not at all. */
typedef struct replay {
    integrator solver;
    bool begun;
} replay;

/* Returns the pose at `time`. Unless anchor_turns, the attitude is still the anchor's. Asking in
 * order of time is quickest. */
pose replay_at(const track *path, double time);

/* For a track with a replay: go back to the anchor, or take the next step and give the time at its
 * end. Returns false if no step can be taken. */
void replay_rewind(const track *path);
bool replay_step(const track *path, double *end);

#endif
