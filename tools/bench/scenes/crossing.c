/* The cost of scheduling a vessel: one call of crossing_find about Kerbin, with the Mun and Minmus.
 * Low orbits are dismissed by geometry; transfers reach the Mun's orbit and must be searched. */
#include <stdlib.h>

#include "physics/orbit/crossing.h"
#include "tools/bench/measure.h"
#include "tools/bench/scenes.h"

enum { ORBIT_COUNT = 2000, MOON_COUNT = 2 };

static const double KERBIN_GM = 3.5316e12;

typedef struct family {
    const char *name;
    double least_apoapsis, greatest_apoapsis, greatest_inclination;
} family;

static const family FAMILIES[] = {
    {"low", 8e5, 2e6, PI},
    {"transfer", 1e7, 2e7, 0.1},
    {"inclined", 1e7, 6e7, PI},
};

typedef struct workload {
    surroundings around;
    conic orbits[ORBIT_COUNT];
    int unfinished;
} workload;

static conic draw_orbit(const family *kind, uint64_t *seed) {
    double periapsis = measure_uniform(seed, 7e5, 8e5);
    double apoapsis = measure_uniform(seed, kind->least_apoapsis, kind->greatest_apoapsis);
    orbital_elements elements = {.semi_major_axis = (apoapsis + periapsis) / 2,
                                 .eccentricity = (apoapsis - periapsis) / (apoapsis + periapsis)};
    elements.inclination = measure_uniform(seed, 0, kind->greatest_inclination);
    elements.ascending_node = measure_uniform(seed, 0, TAU);
    elements.periapsis_argument = measure_uniform(seed, 0, TAU);
    return conic_from_elements(KERBIN_GM, &elements, 0);
}

static void find_all(void *context) {
    workload *work = context;
    work->unfinished = 0;
    for (size_t i = 0; i < ORBIT_COUNT; i++) {
        work->unfinished +=
            crossing_find(&work->orbits[i], &work->around, 0).kind == CROSSING_SEARCH;
    }
}

bool scene_crossing(report *out) {
    workload *work = malloc(sizeof *work);
    if (!work) {
        return false;
    }
    const orbital_elements mun = {12e6, 0, 0, 0, 0, 1.7};
    const orbital_elements minmus = {47e6, 0, radians(6), radians(78), radians(38), 0.9};
    const moon_sphere moons[MOON_COUNT] = {{conic_from_elements(KERBIN_GM, &mun, 0), 2429559.1},
                                           {conic_from_elements(KERBIN_GM, &minmus, 0), 2247428.4}};
    work->around = (surroundings){6e5, 84159286, moons, MOON_COUNT};
    uint64_t seed = 1;
    for (const family *kind = FAMILIES; kind < FAMILIES + sizeof FAMILIES / sizeof *kind; kind++) {
        for (size_t i = 0; i < ORBIT_COUNT; i++) {
            work->orbits[i] = draw_orbit(kind, &seed);
        }
        double seconds = measure_seconds(find_all, work);
        report_variant(out, kind->name, "us", 1e6 * seconds / ORBIT_COUNT, "microseconds a call");
        report_variant(out, kind->name, "unfinished", (double)work->unfinished / ORBIT_COUNT,
                       "of the calls must be continued");
    }
    free(work);
    return true;
}
