/* A vessel with one panel, on any track, and its light as fields_sunlight has it. */
#ifndef TESTS_SERVICE_RESOURCES_SUNLIT_H
#define TESTS_SERVICE_RESOURCES_SUNLIT_H

#include "schema/builtin/builtin.h"
#include "service/fields/fields.h"
#include "service/resources/sunlight.h"
#include "tests/schema/samples.h"
#include "tests/support/random.h"

/* [s] To which an edge is held. */
#define EDGE 1e-6

/* The star gives the rated flux, from along -x, and moves by only 3e-12 rad/s. */
#define STILL_STAR                                                                                 \
    "{'bodies':[{'name':'Star','gm':1e10,'radius':1e6,'luminosity':1.7102830406142834e26},"        \
    "{'name':'Planet','gm':4e14,'radius':6e6,'soi':1e9,'rotation_period':80000,'parent':'Star',"   \
    "'orbit':{'semi_major_axis':1e11,'eccentricity':0}}]}"

typedef struct sunlit {
    arena memory;
    planets all;
    const body *home;
    anchor_record anchor;
    process_record processes[2]; /* The panel, and something that is not one. */
    economy_record economy;
    track path; /* The test's own, with its own replay. */
    sunlight *light;
} sunlit;

/* `system` is a built-in name, or JSON. The panel tracks the star, and the vessel does not turn. */
static inline sunlit *sunlit_new(const char *system, const char *home) {
    arena memory = {0};
    sunlit *vessel = arena_allocate(&memory, 1, sizeof *vessel);
    assert_non_null(vessel);
    *vessel =
        (sunlit){.memory = memory,
                 .anchor = {.spin.rotation = QUAT_IDENTITY,
                            .totals = {.mass = 1,
                                       .inertia = {.moments = {1, 1, 1}, .frame = QUAT_IDENTITY}}},
                 .processes = {{.solar = true, .normal = NO_VECTOR}, {.normal = NO_VECTOR}},
                 .economy.processes = {.items = vessel->processes, .count = 2}};
    system_record record;
    error err;
    assert_int_equal(*system == '{'
                         ? decode_sample(&SYSTEM_RECORD, system, &record, &vessel->memory, &err)
                         : builtin_system(system, &record, &vessel->memory, &err),
                     STATUS_OK);
    assert_int_equal(planets_build(&record, &vessel->all, &vessel->memory, &err), STATUS_OK);
    assert_int_equal(planets_find(&vessel->all, home, &vessel->home, &err), STATUS_OK);
    return vessel;
}

static inline void sunlit_free(sunlit *vessel) {
    arena memory = vessel->memory;
    arena_release(&memory);
}

/* Returns the light of the anchor, with nothing asked of it yet. */
static inline sunlight *sunlit_fresh(sunlit *vessel) {
    track path;
    sunlight *light = NULL;
    error err;
    assert_int_equal(track_of(&vessel->all, &vessel->anchor, &path, &vessel->memory, &err),
                     STATUS_OK);
    assert_int_equal(sunlight_open(&vessel->economy, &path, &light, &vessel->memory, &err),
                     STATUS_OK);
    return light;
}

static inline void sunlit_follow(sunlit *vessel, path_record path) {
    vessel->anchor.path = path;
    vessel->anchor.start = path.time;
    assert_int_equal(
        track_of(&vessel->all, &vessel->anchor, &vessel->path, &vessel->memory, &(error){0}),
        STATUS_OK);
    vessel->light = sunlit_fresh(vessel);
}

/* Returns an orbit that is at its periapsis, on the +y axis, at time 0. */
static inline path_record sunlit_orbit(const sunlit *vessel, double altitude, double eccentricity,
                                       double inclination) {
    double radius = vessel->home->radius + altitude;
    double speed = sqrt(vessel->home->gm * (1 + eccentricity) / radius);
    vec3 velocity = {-speed * cos(inclination), 0, speed * sin(inclination)};
    return path_through(vessel->home, (state_vector){{0, radius, 0}, velocity}, 0);
}

static inline path_record sunlit_random_orbit(const sunlit *vessel, random_source *source,
                                              double eccentricity) {
    double altitude = random_uniform(source, 0.02, 1) * vessel->home->radius;
    path_record path = sunlit_orbit(vessel, altitude, eccentricity, 0);
    quat turn = random_rotation(source);
    path.state = (state_vector){quat_rotate(turn, path.state.position),
                                quat_rotate(turn, path.state.velocity)};
    return path;
}

static inline path_record sunlit_site(const sunlit *vessel, double altitude, double latitude) {
    vec3 up = {cos(latitude), 0, sin(latitude)};
    return path_pinned(vessel->home, vec3_scale(vessel->home->radius + altitude, up), 0, 0);
}

typedef struct lit_spell {
    double end, exposure;
    bool dusk;
} lit_spell;

static inline lit_spell sunlit_spell(sunlight *light, double start) {
    double exposures[2];
    spell found = sunlight_spell(light, start, exposures);
    assert_true(found.end - start >= SHORTEST_SPELL);
    assert_true(exposures[1] == 1);
    return (lit_spell){found.end, exposures[0], found.dusk};
}

/* Walks to the first dusk after `time`, or returns INFINITY if there is none by `until`. */
static inline double sunlit_next_dusk(const sunlit *vessel, double time, double until) {
    while (time < until) {
        lit_spell next = sunlit_spell(vessel->light, time);
        if (next.dusk) {
            return next.end;
        }
        time = next.end;
    }
    return INFINITY;
}

/* Returns the flux ÷ RATED_FLUX. */
static inline double sunlit_field(const sunlit *vessel, double time) {
    return fields_sunlight(&vessel->all, vessel->economy.light_models, vessel->home,
                           track_state(&vessel->path, time).position, time) /
           RATED_FLUX;
}

#endif
