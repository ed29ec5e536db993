/* What the tests of resources share: a planet in steady sunlight, and ways to read tanks. */
#ifndef TESTS_SERVICE_SUPPLIES_H
#define TESTS_SERVICE_SUPPLIES_H

#include "tests/service/machines.h"

/* The Planet of fixtures.h, in 1361 W/m² from -x. Its star is so far and so light that the flux
 * varies by 1.4e-6 round a low orbit, and its direction by 8e-6 rad in a month. */
#define SUNLIT                                                                                     \
    "{'system': {'bodies': [{'name': 'Star', 'gm': 1e13, 'radius': 1e8,"                           \
    "'luminosity': 1.7102830406142834e28}, {'name': 'Planet', 'parent': 'Star', 'gm': 3.5316e12,"  \
    "'radius': 6e5, 'soi': 1e8, 'rotation_period': 21600,"                                         \
    "'orbit': {'semi_major_axis': 1e12, 'eccentricity': 0}}]}}"

/* Of a panel's output there: that variation, and edges of shadows found to 1 µs. */
#define FLUX_ERROR 2e-6

/* In SUNLIT it starts at midnight. */
#define LOW_ORBIT "'orbit': {'body': 'Planet', 'altitude': 1e5}"
#define LOW_RADIUS 7e5
#define LOW_PERIOD (2 * PI * sqrt(LOW_RADIUS * LOW_RADIUS * LOW_RADIUS / PLANET_GM))
#define LOW_NIGHT (LOW_PERIOD * asin(PLANET_RADIUS / LOW_RADIUS) / PI)

#define IN_THE_VOID "'state': {'body': 'Void', 'position': [0, 0, 0], 'velocity': [0, 0, 0]}"

/* Of amounts up to some thousands, at constant rates: only round-off. */
#define AMOUNT_ERROR 1e-9

/* A cube of 100 kg with the given members of `resources` and items of `components`. */
static inline const char *cabin(game *save, const char *resources, const char *components) {
    return workspace_format(save->space,
                            "{'parts': [{'id': 'core', 'mass': 100, " CUBE ","
                            "'resources': {%s}, 'components': [%s]}]}",
                            resources, components);
}

static inline double amount_in(game *save, const json_t *holder, const char *resource) {
    return number_at(holder, workspace_format(save->space, "resources/%s/amount", resource));
}

static inline double amount_of(game *save, const char *id, const char *resource) {
    return amount_in(save, game_state(save, id), resource);
}

static inline double tank_of(game *save, const char *id, size_t part, const char *resource) {
    return amount_in(save, json_array_get(game_list(save, "/vessels/%s/parts", id), part),
                     resource);
}

#endif
