/* The save that the disk trials work on. */
#ifndef TESTS_FAULTS_FLEET_H
#define TESTS_FAULTS_FLEET_H

#include "tests/faults/trial.h"
#include "tests/service/couplings.h"

/* The ferry `a`, observed, with the pod `b` within reach of its port. */
static inline game *with_fleet(game *save) {
    game_send(save, 201, "POST", "/v1/saves", "{'id': '" GAME_ID "', 'system': %s}",
              PLANET_AND_MOON);
    game_launch(save, "a", ferry(save, 200), CIRCLING, "1e5");
    game_launch(save, "b", pod(save, 100, ""), "'near': {'vessel': 'a', 'offset': [0, 0, 6]}");
    game_observe(save, "['a']");
    return save;
}

/* A prelude. */
static inline void launch_a_probe(const trial *own) {
    game_launch(own->save, "old", PROBE, CIRCLING, "3e5");
}

#endif
