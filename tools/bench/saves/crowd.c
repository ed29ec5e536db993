#include "tools/bench/saves/crowd.h"

#include "service/host/access.h"
#include "service/save/fleet.h"
#include "tools/bench/measure.h"
#include "tools/bench/saves/scratch.h"

enum { BATCH = 5000, ONE_CROSSER_IN = 100 };

/* [m] Altitudes. */
static const double LOWEST = 80e3, HIGHEST = 3000e3, BELOW_MUN = 10e6, ABOVE_MUN = 14e6;
static const double MOST_APOAPSIS_RATIO = 1.2;

static const char RELAY[] =
    "{\"id\": \"relay\", \"parts\": [{\"id\": \"core\", \"ref\": \"probe-core\"},"
    " {\"id\": \"panel\", \"ref\": \"solar-panel\"}], \"edges\": [{\"parent\": \"core\","
    " \"parent_node\": \"right\", \"child\": \"panel\", \"child_node\": \"side\"}]}";

/* Neighbouring seeds would give a lattice of orbits, so the number's bits are stirred first. */
static uint64_t seed_of(size_t number) {
    uint64_t seed = (number + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return (seed ^ (seed >> 29)) * UINT64_C(0xBF58476D1CE4E5B9);
}

/* Returns the orbit of relay `number`. Periapses are from 80 to 3,000 km up, as many in each
 * octave, apoapses are up to a fifth higher, and planes lie every way. */
static orbit_record crowd_orbit(crowd_def def, size_t number) {
    uint64_t seed = seed_of(number);
    orbit_record orbit = {.altitude = NAN, .semi_major_axis = NAN, .eccentricity = NAN};
    orbit.periapsis_altitude = LOWEST * pow(HIGHEST / LOWEST, measure_uniform(&seed, 0, 1));
    orbit.apoapsis_altitude =
        def.crosses_mun && number % ONE_CROSSER_IN == ONE_CROSSER_IN - 1
            ? measure_uniform(&seed, BELOW_MUN, ABOVE_MUN)
            : orbit.periapsis_altitude * measure_uniform(&seed, 1, MOST_APOAPSIS_RATIO);
    orbit.inclination_deg = degrees(acos(measure_uniform(&seed, -1, 1)));
    orbit.ascending_node_deg = measure_uniform(&seed, 0, 360);
    orbit.periapsis_argument_deg = measure_uniform(&seed, 0, 360);
    orbit.mean_anomaly_deg = measure_uniform(&seed, 0, 360);
    return orbit;
}

typedef struct batch {
    crowd_def def;
    size_t first, stride, count; /* Of the relays' numbers. */
    arena memory;
} batch;

static status launch_batch(world *live, void *context, error *err) {
    batch *next = context;
    launch_record *launches = NULL;
    vessel_view *views = NULL;
    TRY(ARENA_NEW(&next->memory, launches, next->count, err));
    TRY(ARENA_NEW(&next->memory, views, next->count, err));
    for (size_t i = 0; i < next->count; i++) {
        size_t number = next->first + i * next->stride;
        launch_record *launch = &launches[i];
        record_init(&LAUNCH_RECORD, launch);
        launch->design.name = "relay";
        TRY(ALLOCATED(launch->id = arena_format(&next->memory, CROWD_ID, number), err));
        TRY(ARENA_NEW(&next->memory, launch->orbit, 1, err));
        *launch->orbit =
            (orbit_placement){"Kerbin", crowd_orbit(next->def, number), {0, MOMENT_FROM_NOW}, NAN};
    }
    size_t failed = 0;
    return fleet_launch(live, launches, next->count, views, &failed, &next->memory, err);
}

static status launch_all(host *saves, const char *id, batch all, error *err) {
    for (size_t done = 0; done < all.count; done += BATCH) {
        batch next = {all.def, all.first + done * all.stride, all.stride,
                      .count = all.count - done < BATCH ? all.count - done : BATCH};
        status result = host_write(saves, id, launch_batch, &next, err);
        arena_release(&next.memory);
        TRY(result);
    }
    return STATUS_OK;
}

status crowd_launch(host *saves, const char *id, crowd_def def, error *err) {
    TRY(scratch_request(saves, "PUT", RELAY, err, "/v1/saves/%s/designs/relay", id));
    return launch_all(saves, id, (batch){def, .stride = 1, .count = def.count}, err);
}

status crowd_add_crossers(host *saves, const char *id, size_t count, error *err) {
    batch all = {{count, .crosses_mun = true},
                 count + ONE_CROSSER_IN - 1 - count % ONE_CROSSER_IN,
                 ONE_CROSSER_IN,
                 .count = count / ONE_CROSSER_IN};
    return launch_all(saves, id, all, err);
}
