/* What the tests of commands, separation and docking share. */
#ifndef TESTS_SERVICE_COUPLINGS_H
#define TESTS_SERVICE_COUPLINGS_H

#include "tests/support/game.h"

#define COMMANDS_OF(save, id) workspace_format((save)->space, "/vessels/%s/commands", id)
#define command(save, id, ...) game_send(save, 200, "POST", COMMANDS_OF(save, id), __VA_ARGS__)
#define refuses_command(save, code, pointer, id, ...)                                              \
    game_refuses(save, code, pointer, "POST", COMMANDS_OF(save, id), __VA_ARGS__)

#define AT_REST "[0, 0, 0]"
#define UPSIDE_DOWN ", 'rotation': [1, 0, 0, 0]"

/* A cube with a port on its top face and one on its bottom. It takes a mass and further members of
 * both ports, as text. */
#define POD                                                                                        \
    "{'parts': [{'id': 'hull', 'mass': %g, " CUBE ", 'nodes': {"                                   \
    "'top': {'position': [0, 0, 0.5], 'direction': [0, 0, 1]},"                                    \
    "'bottom': {'position': [0, 0, -0.5], 'direction': [0, 0, -1]}}, 'components': ["              \
    "{'type': 'docking_port', 'id': 'upper', 'node': 'top' %s},"                                   \
    "{'type': 'docking_port', 'id': 'lower', 'node': 'bottom' %s}]}]}"

/* Has one of all that docking must rename or turn. Its port is at [0, 0, 1.15] and faces +z. It
 * takes the mass of its tank. */
#define FERRY                                                                                      \
    "{'parts': [{'id': 'tank', 'mass': %g, 'position': [0.1, 0, 0], " CUBE ","                     \
    "'rotation': [0, 0, 0.6, 0.8], 'resources': {'fuel': {'capacity': 20}}},"                      \
    "{'id': 'port', 'ref': 'docking-port', 'position': [0, 0, 1]},"                                \
    "{'id': 'arm', 'mass': 30, 'position': [2.3, 0.7, -0.1], " CUBE "},"                           \
    "{'id': 'stage', 'mass': 50, 'position': [0, 0, -1.7], " CUBE ", 'components': ["              \
    "{'type': 'decoupler', 'edge': 'bolt', 'impulse': 25}]}],"                                     \
    "'edges': [{'id': 'neck', 'parent': 'tank', 'child': 'port'},"                                 \
    "{'id': 'elbow', 'parent': 'tank', 'child': 'arm', 'joint': {'type': 'hinge',"                 \
    "'axis': [0, 3, 4], 'motor': {'position': 0, 'max_effort': 500}}},"                            \
    "{'id': 'bolt', 'parent': 'tank', 'child': 'stage'}],"                                         \
    "'pipes': [{'from': 'tank', 'to': 'stage'}]}"

static inline const char *pod(game *save, double mass, const char *port_members) {
    return workspace_format(save->space, POD, mass, port_members, port_members);
}

static inline const char *ferry(game *save, double tank_mass) {
    return workspace_format(save->space, FERRY, tank_mass);
}

/* Of all the vessels that have parts. */
typedef struct totals {
    double mass;
    vec3 moment, linear, angular; /* About the origin. */
} totals;

static inline totals totals_of(game *save) {
    json_t *vessels = game_list(save, "/vessels");
    totals sum = {0};
    for (size_t i = 0; i < json_array_size(vessels); i++) {
        const json_t *each = json_array_get(vessels, i);
        if (tree_at(each, "docked_to")) {
            continue;
        }
        double mass = number_at(each, "state/mass");
        state_vector centre = motion_at(each, "state");
        vec3 linear = vec3_scale(mass, centre.velocity);
        sum.mass += mass;
        sum.moment = vec3_add_scaled(sum.moment, mass, centre.position);
        sum.linear = vec3_add(sum.linear, linear);
        sum.angular = vec3_add(sum.angular, vec3_add(vec3_cross(centre.position, linear),
                                                     vector_at(each, "state/angular_momentum")));
    }
    return sum;
}

/* The tests' lengths and speeds are of a few units, so round-off is some 1e-15 of the mass. */
static inline void assert_totals_kept(game *save, totals before) {
    totals after = totals_of(save);
    double tolerance = 1e-12 * before.mass;
    assert_near(after.mass, before.mass, tolerance);
    assert_vec3_near(after.moment, before.moment, tolerance);
    assert_vec3_near(after.linear, before.linear, tolerance);
    assert_vec3_near(after.angular, before.angular, tolerance);
}

static inline json_t *part_ids(game *save, const char *id) {
    return tree_column(save->space, game_list(save, "/vessels/%s/parts", id), "id");
}

/* Checks that the save comes back from an export as it was, and goes on with that copy. */
static inline void assert_round_trip(game *save) {
    const char *before = game_export(save);
    game_import(save, before);
    game_restart(save);
    assert_same_text(game_export(save), before);
}

#endif
