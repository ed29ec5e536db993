/* What bears a thing up. */
#ifndef PHYSICS_SCENE_FOOTING_H
#define PHYSICS_SCENE_FOOTING_H

#include <stdbool.h>

/* Of several, the last in this list counts. */
typedef enum footing { FOOTING_NONE, FOOTING_OTHERS, FOOTING_GROUND, FOOTING_WATER } footing;

/* Returns whether it turns with the body below. */
static inline bool footing_is_firm(footing support) {
    return support >= FOOTING_GROUND;
}

#endif
