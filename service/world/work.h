/* The measure by which a prediction is refused as too costly. It counts operations and not wall
 * time, so the same request is taken or refused on every machine. A unit is about 0.1 µs. */
#ifndef SERVICE_WORLD_WORK_H
#define SERVICE_WORLD_WORK_H

#include "service/motion/track.h"
#include "service/vessel/detail.h"

enum {
    WORK_OF_A_GRID_STEP = 1,
    WORK_OF_A_STEP = 6, /* For one vessel. */
    WORK_OF_A_LINK = 10,
    WORK_OF_A_CONTACT = 50,
    PARTS_A_UNIT_OF_WORK = 4, /* Their loads, in a step. */
    WORK_OF_A_LOOK = 5,       /* For one observer. */
    WORK_OF_A_MILESTONE = 1000,
    PREDICTION_WORK_LIMIT = 50000000
};

/* Returns the work of the steps that the track's replay has taken, if it has one. */
int64_t work_of_replay(const track *path);

/* Returns what a crowd of moons adds to the work of finding a conic track's next milestone. */
int64_t work_of_conic_search(const track *path);

/* Returns the work of a physics step of an awake track, and of looking along the next. */
int64_t work_of_physics_step(const track *path, double step);

/* Returns what a vessel's joints, loads and contacts add to that. */
int64_t work_of_rig(const vessel_detail *detail, size_t contact_count);

#endif
