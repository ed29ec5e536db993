/* Games whose host has loaded some of the kernels in tests/data/spk. */
#ifndef TESTS_SERVICE_SKIES_H
#define TESTS_SERVICE_SKIES_H

#include <stdlib.h>

#include "tests/support/game.h"

#define SPK(name) (SOURCE_DIR "/tests/data/spk/" name)

/* A row of a cmocka table. The test hands its `state` to the functions below. */
#define sky_test(test) cmocka_unit_test_setup_teardown(test, sky_set_up, sky_tear_down)

/* [s] Past J2000: the span of planets_excerpt.bsp, and that of SATELLITE in types.bsp. */
#define PLANETS_START 788961600.0
#define PLANETS_END 852033600.0
#define SATELLITE_START 8e8
#define SATELLITE_END (8e8 + 3600)

/* On an orbit of the Earth, from 7,000 km to 10,500 km. */
#define SATELLITE "'spice_id': -20"

/* Bits, for the kernels that a host loads. */
enum { NO_KERNELS = 0, PLANETS = 1, TYPES = 2, TYPES_BIG_ENDIAN = 4 };
enum { SKY_KERNELS = 3 };

typedef struct sky {
    void *games;
    kernel *kernels[SKY_KERNELS];
} sky;

static inline int sky_set_up(void **state) {
    const char *paths[] = {SPK("planets_excerpt.bsp"), SPK("types.bsp"),
                           SPK("types_big_endian.bsp")};
    sky *all = calloc(1, sizeof *all);
    *state = all;
    for (size_t i = 0; all && i < SKY_KERNELS; i++) {
        assert_int_equal(kernel_load(paths[i], &all->kernels[i], &(error){0}), STATUS_OK);
    }
    return all ? games_set_up(&all->games) : -1;
}

static inline int sky_tear_down(void **state) {
    sky *all = *state;
    int result = games_tear_down(&all->games);
    for (size_t i = 0; i < SKY_KERNELS; i++) {
        kernel_free(all->kernels[i]);
    }
    free(all);
    return result;
}

/* Restarts the host with the kernels whose bits are in `chosen`. */
static inline void sky_load(void **state, game *save, unsigned chosen) {
    const sky *all = *state;
    const kernel **items = arena_allocate(&save->space->memory, SKY_KERNELS, sizeof(kernel *));
    assert_non_null(items);
    save->kernels = (kernel_set){items, 0};
    for (size_t i = 0; i < SKY_KERNELS; i++) {
        if (chosen & (1U << i)) {
            items[save->kernels.count++] = all->kernels[i];
        }
    }
    game_restart(save);
}

static inline game *sky_empty(void **state, unsigned chosen) {
    game *save = game_empty(&((sky *)*state)->games);
    sky_load(state, save, chosen);
    return save;
}

/* Returns a save of `sol` that starts at `time` [s]. */
static inline game *sky_new(void **state, unsigned chosen, double time) {
    game *save = sky_empty(state, chosen);
    game_send(save, 201, "POST", "/v1/saves", "{'id': '" GAME_ID "', 'system': 'sol', 'time': %s}",
              EXACT(time));
    return save;
}

#endif
