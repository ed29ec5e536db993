/* A fall whose end is known in closed form. */
#ifndef TESTS_SERVICE_CAREER_FALLING_H
#define TESTS_SERVICE_CAREER_FALLING_H

#include "tests/support/game.h"

/* Drops `id` from rest at `radius` [m], with the further members given, and returns how long it
 * takes to reach the ground [s], by the radial Kepler equation. */
static inline double drop(game *save, const char *id, double radius, const char *more) {
    const char *position = workspace_format(save->space, "[0, 0, %s]", EXACT(radius));
    game_launch(save, id, PROBE, OVER_PLANET "%s", position, "[0, 0, 0]", more);
    double share = PLANET_RADIUS / radius;
    return sqrt(pow(radius, 3) / (2 * PLANET_GM)) * (sqrt(share * (1 - share)) + acos(sqrt(share)));
}

#endif
