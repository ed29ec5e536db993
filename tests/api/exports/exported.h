/* What the tests of exports share. */
#ifndef TESTS_API_EXPORTS_EXPORTED_H
#define TESTS_API_EXPORTS_EXPORTED_H

#include "tests/service/flight/rockets.h"

/* As a pattern: markup, a formula, an OEM keyword on a line of its own, a unit, a control
 * character, a letter outside ASCII and a character that XML forbids. */
#define HOSTILE_NAME "=1+1,\\'<b>&]]>\\nMETA_START\\u0001\\u00e9\\uffff [km]"

#define exported(save, ...) export_of(save, workspace_format((save)->space, __VA_ARGS__))

/* Gives the reply for the vessel `v`, which must be a 200. */
static inline game_reply export_of(game *save, const char *query) {
    game_reply reply = game_request(
        save, "GET", workspace_format(save->space, "/vessels/v/trajectory?%s", query), NULL);
    if (reply.head.status != 200) {
        fail_msg("%s gave %s", query, reply.text);
    }
    return reply;
}

/* At (1, 2, 3) km in the void, and moving at 10 m/s along x. */
static inline game *drifter(void **state, const char *record, const char *name) {
    game *save = game_new(state, "%s", record);
    game_launch(save, "v", PROBE, "'name': '%s', " ADRIFT, name, "[1000, 2000, 3000]",
                "[10, 0, 0]");
    return save;
}

/* In a low orbit, until at 1,000.5 s it gains 300 m/s: at once, or in half a minute. */
static inline game *burner(void **state, bool is_impulsive) {
    game *save = game_new(state, AIRLESS);
    fly(save, PACKED, cube_with(save, ENGINE ", 'active': true}"), LOW_ORBIT);
    order_later(save, "{'type': 'burn', 'delta_v': [300, 0, 0], 'at': 1000.5, 'impulsive': %s}",
                is_impulsive ? "true" : "false");
    return save;
}

/* The same drifter, with no place from 100 s to 200 s. */
static inline game *absentee(void **state) {
    game *save = drifter(state, VOID, "v");
    game_advance(save, 100);
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'none'}");
    game_advance(save, 200);
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'physics'}");
    return save;
}

/* Dropped from 100 km, it is destroyed some 160 s later. */
static inline game *faller(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, OVER_PLANET, "[7e5, 0, 0]", "[0, 0, 0]");
    return save;
}

typedef struct timed_place {
    double time;
    vec3 position;
} timed_place;

/* Interpolates as a reader would, by Lagrange's formula through the six nearest points. */
static inline vec3 interpolate(const timed_place *points, size_t count, double time) {
    enum { NODES = 6 };
    assert_true(count >= NODES);
    size_t first = 0;
    while (first + NODES < count && points[first + NODES / 2].time < time) {
        first++;
    }
    vec3 sum = {0, 0, 0};
    for (size_t i = first; i < first + NODES; i++) {
        double weight = 1;
        for (size_t j = first; j < first + NODES; j++) {
            weight *= i == j ? 1 : (time - points[j].time) / (points[i].time - points[j].time);
        }
        sum = vec3_add_scaled(sum, weight, points[i].position);
    }
    return sum;
}

#endif
