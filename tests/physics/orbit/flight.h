/* A vessel handed between a planet and its one moon, as crossing.h asks of its caller. */
#ifndef TESTS_PHYSICS_ORBIT_FLIGHT_H
#define TESTS_PHYSICS_ORBIT_FLIGHT_H

#include "physics/orbit/crossing.h"
#include "tests/support/check.h"

enum { PLANET, MOON, BODY_COUNT };

typedef struct flight {
    double gm[BODY_COUNT];
    surroundings around[BODY_COUNT];
    int body;
    conic orbit;
} flight;

/* Follows searches until a boundary is met, none can be, or the path is clear up to `until`. */
static inline crossing flight_search(const conic *orbit, const surroundings *around, double from,
                                     double until) {
    crossing next = crossing_find(orbit, around, from);
    while (next.kind == CROSSING_SEARCH && next.time < until) {
        assert_true(next.time > from);
        from = next.time;
        next = crossing_find(orbit, around, from);
    }
    assert_true(next.time >= from);
    return next;
}

static inline crossing flight_next(const flight *vessel, double until) {
    return flight_search(&vessel->orbit, &vessel->around[vessel->body], vessel->orbit.epoch, until);
}

/* Passes the vessel to the other body. */
static inline void flight_hand_over(flight *vessel, double time) {
    state_vector own = conic_state_at(&vessel->orbit, time);
    state_vector moon = conic_state_at(&vessel->around[PLANET].moons->orbit, time);
    own = vessel->body == MOON ? state_vector_add(own, moon) : state_vector_subtract(own, moon);
    vessel->body = vessel->body == MOON ? PLANET : MOON;
    vessel->orbit = conic_from_state(vessel->gm[vessel->body], own, time);
}

#endif
