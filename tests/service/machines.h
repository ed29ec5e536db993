/* What the tests of joints, collisions and the ground share: designs, and a world to drop them on.
 */
#ifndef TESTS_SERVICE_MACHINES_H
#define TESTS_SERVICE_MACHINES_H

#include "schema/base/text.h"
#include "tests/service/couplings.h"

/* A planet that does not turn, with 9.81 m/s² at its surface. It takes further members. */
#define STILL_PLANET                                                                               \
    "{'system': {'bodies': [{'name': 'Planet', 'gm': 3.5316e12, 'radius': 6e5 %s}]}}"
#define SURFACE_GRAVITY 9.81
#define AT_THE_POLE "'surface': {'body': 'Planet', 'latitude_deg': 90}, 'rotation': [0, 0, 0, 1]"

#define put_effect(save, id, name, ...)                                                            \
    game_send(save, 201, "PUT",                                                                    \
              workspace_format((save)->space, "/vessels/%s/effects/%s", id, name), __VA_ARGS__)
#define graph_edges(save, id) tree_at(game_get(save, "/vessels/%s/graph", id), "edges")
#define island_list(save, id) game_list(save, "/vessels/%s/islands", id)

/* Two cubes 2 m apart along z, `base` of 300 kg and `tip` of 100 kg, held by the edge `link`, which
 * takes further members. */
static inline const char *dumbbell(game *save, const char *edge_members) {
    return workspace_format(save->space,
                            "{'parts': [{'id': 'base', 'mass': 300, " CUBE "},"
                            "{'id': 'tip', 'mass': 100, 'position': [0, 0, 2], " CUBE "}],"
                            "'edges': [{'id': 'link', 'parent': 'base', 'child': 'tip' %s}]}",
                            edge_members);
}

/* A cube of 5 t on four feet of 5 kg, each on a spring of 2e5 N/m. Its lowest point is 1.6 m below
 * the cube's centre. */
#define LANDER_MASS 5020.0
#define LEG_STIFFNESS 2e5
static inline const char *lander(game *save) {
    const char *parts = "{'id': 'tank', 'mass': 5000, " CUBE "}", *edges = "";
    for (int i = 0; i < 4; i++) {
        parts = workspace_format(save->space,
                                 "%s, {'id': 'foot%d', 'mass': 5, 'position': [%d, %d, -1.5],"
                                 "'shape': {'type': 'box', 'size': [0.2, 0.2, 0.2]}}",
                                 parts, i, i % 2 ? 1 : -1, i / 2 ? 1 : -1);
        edges = workspace_format(save->space,
                                 "%s%s{'parent': 'tank', 'child': 'foot%d', 'joint': {"
                                 "'type': 'flexible', 'stiffness': 2e5, 'angular_stiffness': 1e9,"
                                 "'damping_ratio': 10}}",
                                 edges, i ? "," : "", i);
    }
    return workspace_format(save->space, "{'parts': [%s], 'edges': [%s]}", parts, edges);
}

/* Launches with the centre of mass at a height [m] over the north pole, and a velocity. */
static inline void drop(game *save, const char *id, const char *design, double height,
                        const char *velocity) {
    game_launch(save, id, design, OVER_PLANET, EXACT(((vec3){0, 0, PLANET_RADIUS + height})),
                velocity);
}

static inline double altitude_of(game *save, const char *id) {
    return number_at(game_state(save, id), "surface/altitude");
}

/* Gives the types of a vessel's events, but for its launch and its changes of simulation. */
static inline json_t *story_of(game *save, const char *id) {
    json_t *types = tree_column(save->space, game_list(save, "/events?vessel=%s", id), "type");
    for (size_t i = json_array_size(types); i-- > 0;) {
        const char *type = json_string_value(json_array_get(types, i));
        if (text_equal(type, "launched") || text_equal(type, "simulation_change")) {
            json_array_remove(types, i);
        }
    }
    return types;
}

#endif
