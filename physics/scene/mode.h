/* How a step's contacts are shared among threads. Every mode gives the same bits. */
#ifndef PHYSICS_SCENE_MODE_H
#define PHYSICS_SCENE_MODE_H

/* Mechanisms that touch form a group. They are solved as one group or many, and each of those by
 * one thread, or colour by colour across them all. */
typedef enum solver_mode {
    SOLVER_AUTO,
    SOLVER_ONE_SERIAL,
    SOLVER_ONE_PARALLEL,
    SOLVER_MANY_SERIAL,
    SOLVER_MANY_PARALLEL
} solver_mode;

#endif
