/* A save's system, ready to compute with: the tree of bodies, where each is and how it turns. */
#ifndef SERVICE_BODIES_PLANETS_H
#define SERVICE_BODIES_PLANETS_H

#include "physics/orbit/crossing.h"
#include "schema/records/system.h"
#include "storage/spk/kernel.h"

/* Distances [m] from a body's centre. */
typedef struct shell {
    double least, most;
} shell;

/* The stretch of a kernel that a body follows. */
typedef struct ephemeris {
    kernel_set kernels;
    int64_t target, centre;
    double epoch;      /* The kernel's time at save time 0. */
    double start, end; /* In the kernel's time. */
} ephemeris;

typedef struct body {
    const body_record *record;
    const char *name;
    double gm, radius;
    double soi;         /* INFINITY for the root. */
    double air_radius;  /* 0 if it has no atmosphere. */
    double drag_radius; /* Out to which its air gives drag: air_radius or more. 0 likewise. */
    atmosphere air;
    const harmonic_field *harmonics; /* Null for a point mass. */
    const struct body *parent;
    int depth; /* 0 for the root. */
    conic orbit;
    const ephemeris *follows; /* If not null, this gives its state, and `orbit` is only near it. */
    shell range;              /* From its parent. */
    quat equator; /* From its equator's axes, in which elements are stated, to inertial axes. */
    vec3 spin;    /* [rad/s] in inertial axes. */
    const struct body **moons; /* Those on conics come first. */
    size_t moon_count;
    surroundings around;    /* With the moons that are on conics, in the same order. */
    surroundings backwards; /* The same, with time reversed. */
} body;

typedef struct planets {
    system_record system;
    LIST_OF(body) bodies;
    const body **descent; /* Every body, each after its parent; so the root is first. */
    simd_level simd;
    kernel_set kernels; /* All that the save uses. */
    double epoch;       /* Their time at save time 0. */
} planets;

/* Builds on `system`, which must outlive the result. Refuses one that is not a tree of bodies on
 * closed orbits, with a pointer into it. */
status planets_build(const system_record *system, planets *built, arena *memory, error *err);

/* Lists each body's moons again, after some have come to follow a kernel. */
status planets_gather_moons(planets *all, arena *memory, error *err);

/* Finds the body called `name` in any letter case. The refusal names the nearest. */
status planets_find(const planets *all, const char *name, const body **found, error *err);

/* Returns the rotation from the body's turning axes to inertial axes. */
quat body_rotation(const body *planet, double time);

/* Returns the nearest body that each of the two is, or orbits. */
const body *body_common_ancestor(const body *a, const body *b);

/* Returns the state of a body that has a parent, relative to it. */
state_vector body_state(const body *planet, double time);

/* Returns the body whose sphere of influence holds `*state`, which is relative to `from`, and makes
 * the state relative to that body. */
const body *body_holding(const body *from, state_vector *state, double time);

/* Returns the state of `planet` relative to `origin`, in inertial axes. */
state_vector body_state_from(const body *planet, const body *origin, double time);

/* Returns what placing `planet` adds to a prediction's work. The other weights allow for a moon of
 * a planet, and each level below that is one more conic to solve. */
static inline int64_t body_depth_work(const body *planet) {
    enum { DEPTH_OF_A_MOON = 2 };
    return planet->depth > DEPTH_OF_A_MOON ? (int64_t)planet->depth - DEPTH_OF_A_MOON : 0;
}

/* Sets positions[i] to the place of body i relative to `origin`, in inertial axes, for them all. */
void planets_positions(const planets *all, const body *origin, double time, vec3 *positions);

/* Returns the acceleration [m/s²] of `planet` relative to `origin`, in inertial axes. */
vec3 body_acceleration_from(const body *planet, const body *origin, double time);

/* Returns the pull [m/s²] of the body's point mass at `position`; at the centre, zero. */
vec3 body_gravity(const body *planet, vec3 position);

/* Each converts a state relative to the body, between inertial axes and its turning axes. */
state_vector body_to_fixed(const body *planet, state_vector inertial, double time);
state_vector body_from_fixed(const body *planet, state_vector fixed, double time);

/* Gives the conic about `centre`, which must have gravity, that has `orbit` at `time`. */
status body_conic(const body *centre, const orbit_record *orbit, double time, conic *result,
                  error *err);

#endif
