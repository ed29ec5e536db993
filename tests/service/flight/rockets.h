/* What the tests of powered flight share. */
#ifndef TESTS_SERVICE_FLIGHT_ROCKETS_H
#define TESTS_SERVICE_FLIGHT_ROCKETS_H

#include "tests/service/machines.h"

#define G0 9.80665

#define BECALMED "'state': {'body': 'Void', 'position': [0, 0, 0], 'velocity': [0, 0, 0]}"
#define LOW_ORBIT "'orbit': {'body': 'Planet', 'altitude': 1e5}"

/* 10 kN at an exhaust speed of 2,941.995 m/s. It takes further members, and needs its brace. */
#define ENGINE "{'type': 'engine', 'thrust': 1e4, 'isp': 300, 'propellants': {'fuel': 1}"
#define THRUST 1e4
#define EXHAUST (300 * G0)
#define FLOW (THRUST / EXHAUST)

#define order_now(save, ...) command(save, "v", __VA_ARGS__)
#define order_later(save, ...) game_send(save, 201, "POST", "/vessels/v/commands", __VA_ARGS__)
#define order_refused(save, code, pointer, ...)                                                    \
    refuses_command(save, code, pointer, "v", __VA_ARGS__)

typedef enum flown { PACKED, PHYSICAL, BOTH_WAYS } flown;

/* A cube `core` of 600 kg with 400 kg of fuel, and these components. */
static inline const char *cube_with(game *save, const char *components) {
    return workspace_format(save->space,
                            "{'parts': [{'id': 'core', 'mass': 600, " CUBE ", 'components': [%s],"
                            "'resources': {'fuel': {'capacity': 400}}}]}",
                            components);
}

static inline void fly(game *save, flown how, const char *design, const char *placement) {
    game_launch(save, "v", design, "%s", placement);
    game_observe(save, how == PHYSICAL ? "['v']" : "[]");
}

/* The vessel `v`, at rest in the void. */
static inline game *adrift_with(void **state, flown how, const char *components) {
    game *save = game_new(state, VOID);
    fly(save, how, cube_with(save, components), BECALMED);
    return save;
}

static inline double event_time(game *save, const char *type, int index) {
    return number_at(game_events(save, "v", type), workspace_format(save->space, "%d/time", index));
}

static inline vec3 nose_of(const json_t *now) {
    return quat_rotate(rotation_at(now, "rotation"), (vec3){0, 0, 1});
}

#endif
