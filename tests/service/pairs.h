/* A save with a vessel for each ordered pair of propagators, called as in "custom-static". */
#ifndef TESTS_SERVICE_PAIRS_H
#define TESTS_SERVICE_PAIRS_H

#include "tests/service/skies.h"

enum { PHYSICS, RIGID_BODY, SPICE, CUSTOM, PAWN, STATIC, NONE, PROPAGATORS };
enum { PAIRS = PROPAGATORS * PROPAGATORS };

typedef enum setting { PACKED, ASLEEP, AWAKE, LANDED, LANDED_IN_SIGHT } setting;

/* [s] Each vessel starts under physics, takes the first of its pair, and then the second. Neither
 * time is on the grid. */
#define FIRST_SWITCH (SATELLITE_START + 1.003)
#define SECOND_SWITCH (SATELLITE_START + 2.507)

/* As heavy as LOPSIDED, which would fall over. */
#define STEADY "{'parts': [{'mass': 940, 'shape': {'type': 'box', 'size': [3, 2, 1]}}]}"

static inline const char *propagator_name(int kind) {
    static const char *const names[] = {"physics", "rigid_body", "spice", "custom",
                                        "pawn",    "static",     "none"};
    return names[kind];
}

static inline int pair_first(int pair) {
    return pair / PROPAGATORS;
}

static inline int pair_second(int pair) {
    return pair % PROPAGATORS;
}

static inline const char *pair_id(game *save, int pair) {
    return workspace_format(save->space, "%s-%s", propagator_name(pair_first(pair)),
                            propagator_name(pair_second(pair)));
}

/* Gives each vessel the propagator that `choose` picks from its pair. */
static inline void pairs_switch(game *save, int (*choose)(int pair)) {
    for (int pair = 0; pair < PAIRS; pair++) {
        const char *path = workspace_format(save->space, "/vessels/%s", pair_id(save, pair));
        const char *name = propagator_name(choose(pair));
        assert_json(game_send(save, 200, "PATCH", path, "{'propagator': '%s'}", name), "propagator",
                    "'%s'", name);
    }
}

/* Returns the save at FIRST_SWITCH, before any vessel has switched. */
static inline game *pairs_launch(void **state, setting where) {
    game *save = sky_new(state, TYPES, SATELLITE_START);
    game_send(save, 201, "PUT", "/designs/ship", where >= LANDED ? STEADY : LOPSIDED);
    game_send(save, 200, "PATCH", "", "{'settings': {'sleep': %s}}",
              where == AWAKE ? "false" : "true");
    const char *observers = "";
    for (int pair = 0; pair < PAIRS; pair++) {
        const char *place = where >= LANDED
                                ? "'surface': {'body': 'Earth', 'latitude_deg': 28, 'longitude_deg'"
                                : "'angular_velocity': [0.1, 0.2, 0.3], 'orbit': {'body': 'Earth', "
                                  "'altitude': 4e5, 'inclination_deg': 51, 'mean_anomaly_deg'";
        game_launch(save, pair_id(save, pair), "'ship'", SATELLITE ", 'lease': '1h', %s: %d}",
                    place, 3 * pair);
        observers = workspace_format(save->space, "%s%s'%s'", observers, pair ? "," : "",
                                     pair_id(save, pair));
    }
    if (where != PACKED && where != LANDED) {
        game_observe(save, workspace_format(save->space, "[%s]", observers));
    }
    game_advance(save, FIRST_SWITCH);
    return save;
}

#endif
