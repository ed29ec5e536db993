#include "service/bodies/planets.h"

#include <string.h>

#include "schema/base/text.h"
#include "schema/records/limits.h"

static const vec3 NORTH = {0, 0, 1};

/* The equator's x axis is its ascending node on the inertial xy plane, as the IAU has it. */
static quat equator_of(vec3 pole) {
    double tilt = atan2(hypot(pole.x, pole.y), pole.z);
    double node = pole.x == 0 && pole.y == 0 ? 0 : atan2(pole.x, -pole.y);
    return quat_multiply(quat_about(NORTH, node), quat_about((vec3){1, 0, 0}, tilt));
}

static state_vector rotated(quat rotation, state_vector state) {
    return (state_vector){quat_rotate(rotation, state.position),
                          quat_rotate(rotation, state.velocity)};
}

status body_conic(const body *centre, const orbit_record *orbit, double time, conic *result,
                  error *err) {
    if (centre->gm == 0) {
        return INVALID(err, "", "%s has no gravity, so nothing can orbit it", centre->name);
    }
    orbital_elements elements;
    TRY(orbit_elements(orbit, centre->radius, &elements, err));
    *result = conic_from_elements(centre->gm, &elements, time);
    if (centre->equator.w != 1) {
        *result = conic_from_state(centre->gm, rotated(centre->equator, result->start), time);
    }
    if (!vec3_is_finite(result->start.position) || !vec3_is_finite(result->start.velocity)) {
        return INVALID(err, "", "these elements give no finite state");
    }
    return STATUS_OK;
}

static body describe(const body_record *record) {
    double rate = record->rotation_period == 0 ? 0 : TAU / record->rotation_period;
    atmosphere air = record->atmosphere ? atmosphere_of(record->atmosphere) : (atmosphere){0};
    return (body){
        .record = record,
        .name = record->name,
        .gm = record->gm,
        .radius = record->radius,
        .soi = INFINITY,
        .air_radius = record->atmosphere ? record->radius + record->atmosphere->depth : 0,
        .drag_radius = record->atmosphere ? record->radius + air.top : 0,
        .air = air,
        .equator = equator_of(record->pole),
        .spin = vec3_scale(rate, vec3_unit(record->pole)),
    };
}

static status attach(const planets *all, body *planet, error *err) {
    const body_record *record = planet->record;
    if (system_find_body(&all->system, record->name) != record) {
        return INVALID(err, "/name", "another body is called \"%s\"", record->name);
    }
    if (!record->parent) {
        return STATUS_OK;
    }
    TRY_UNDER(planets_find(all, record->parent, &planet->parent, err), err, "/parent");
    TRY_UNDER(body_conic(planet->parent, record->orbit, 0, &planet->orbit, err), err, "/orbit");
    if (!isfinite(conic_period(&planet->orbit))) {
        return INVALID(err, "/orbit", "a body's orbit must be closed");
    }
    planet->range = (shell){conic_periapsis(&planet->orbit), conic_apoapsis(&planet->orbit)};
    double axis = (planet->range.least + planet->range.most) / 2;
    planet->soi =
        isnan(record->soi) ? axis * pow(planet->gm / planet->parent->gm, 0.4) : record->soi;
    if (!(planet->soi > planet->radius)) {
        return INVALID(err, "/soi", "the sphere of influence (%g m) must be above the radius",
                       planet->soi);
    }
    return STATUS_OK;
}

static status measure_depth(const planets *all, body *planet, error *err) {
    for (const body *above = planet->parent; above; above = above->parent) {
        if ((size_t)++planet->depth > all->bodies.count) {
            return INVALID(err, "/parent", "following parents from %s leads round a circle",
                           planet->name);
        }
    }
    return STATUS_OK;
}

static status gather_moons(const planets *all, body *planet, arena *memory, error *err) {
    const body *end = all->bodies.items + all->bodies.count;
    size_t count = 0;
    for (const body *moon = all->bodies.items; moon < end; moon++) {
        count += moon->parent == planet;
    }
    moon_sphere *spheres = NULL;
    TRY(ARENA_NEW(memory, spheres, 2 * count, err));
    TRY(ARENA_NEW(memory, planet->moons, count, err));
    planet->moon_count = count;
    size_t on_conics = 0;
    size_t following = count;
    for (const body *moon = all->bodies.items; moon < end; moon++) {
        if (moon->parent == planet && moon->follows) {
            planet->moons[--following] = moon;
        } else if (moon->parent == planet) {
            planet->moons[on_conics] = moon;
            spheres[on_conics] = (moon_sphere){moon->orbit, moon->soi};
            spheres[count + on_conics++] = (moon_sphere){conic_reversed(&moon->orbit), moon->soi};
        }
    }
    planet->around = (surroundings){planet->radius, planet->soi, spheres, on_conics};
    planet->backwards = (surroundings){planet->radius, planet->soi, spheres + count, on_conics};
    return STATUS_OK;
}

status planets_gather_moons(planets *all, arena *memory, error *err) {
    for (size_t i = 0; i < all->bodies.count; i++) {
        TRY(gather_moons(all, &all->bodies.items[i], memory, err));
    }
    return STATUS_OK;
}

static status order_by_descent(planets *all, arena *memory, error *err) {
    TRY(ARENA_NEW(memory, all->descent, all->bodies.count, err));
    size_t count = 0;
    for (int depth = 0; count < all->bodies.count; depth++) {
        for (size_t i = 0; i < all->bodies.count; i++) {
            if (all->bodies.items[i].depth == depth) {
                all->descent[count++] = &all->bodies.items[i];
            }
        }
    }
    return STATUS_OK;
}

status planets_build(const system_record *system, planets *built, arena *memory, error *err) {
    size_t count = system->bodies.count;
    size_t roots = 0;
    *built = (planets){.system = *system, .bodies.count = count};
    TRY(ARENA_NEW(memory, built->bodies.items, count, err));
    body *bodies = built->bodies.items;
    for (size_t i = 0; i < count; i++) {
        bodies[i] = describe(&system->bodies.items[i]);
        roots += !bodies[i].record->parent;
    }
    if (roots != 1) {
        return INVALID(err, "/bodies", "exactly one body must have no parent, not %zu", roots);
    }
    for (size_t i = 0; i < count; i++) {
        TRY_UNDER(attach(built, &bodies[i], err), err, "/bodies/%zu", i);
    }
    for (size_t i = 0; i < count; i++) {
        TRY_UNDER(measure_depth(built, &bodies[i], err), err, "/bodies/%zu", i);

        const body_record *record = bodies[i].record;
        TRY(harmonics_build(record->zonal, record->harmonics, record->gm, record->radius,
                            &bodies[i].harmonics, memory, err));
    }
    TRY(planets_gather_moons(built, memory, err));
    return order_by_descent(built, memory, err);
}

status planets_find(const planets *all, const char *name, const body **found, error *err) {
    const body_record *record = system_find_body(&all->system, name);
    if (record) {
        *found = &all->bodies.items[record - all->system.bodies.items];
        return STATUS_OK;
    }
    suggestion best = {.word = name};
    for (size_t i = 0; i < all->bodies.count; i++) {
        suggestion_offer(&best, all->bodies.items[i].name);
    }
    return INVALID(err, "", "there is no body \"%.80s\"; the nearest name is \"%s\"", name,
                   best.nearest);
}

/* Whole turns are taken off exactly, before they can cost digits. */
quat body_rotation(const body *planet, double time) {
    double period = planet->record->rotation_period;
    double turns = period == 0 ? 0 : remainder(time, period) / period;
    double angle = radians(planet->record->initial_rotation_deg) + TAU * turns;
    return quat_multiply(planet->equator, quat_about(NORTH, angle));
}

const body *body_common_ancestor(const body *a, const body *b) {
    while (a != b) {
        if (a->depth > b->depth) {
            a = a->parent;
        } else {
            b = b->parent;
        }
    }
    return a;
}

/* A save never goes outside its kernels' span, but a search may look past the end, so there the
 * body goes on along a conic. A record that is corrupt gives NaN, which stops whatever depends on
 * it. */
state_vector body_state(const body *planet, double time) {
    const ephemeris *source = planet->follows;
    if (!source) {
        return conic_state_at(&planet->orbit, time);
    }
    double wanted = source->epoch + time;
    double covered = fmin(fmax(wanted, source->start), source->end);
    state_vector state;
    error ignored;
    if (kernel_state(source->kernels, source->target, source->centre, covered, &state, &ignored) !=
        STATUS_OK) {
        return (state_vector){NO_VECTOR, NO_VECTOR};
    }
    if (covered == wanted) {
        return state;
    }
    conic beyond = conic_from_state(planet->parent->gm, state, covered);
    return conic_state_at(&beyond, wanted);
}

static const body *moon_holding(const body *planet, state_vector *state, double time) {
    double radius = vec3_length(state->position);
    for (size_t i = 0; i < planet->moon_count; i++) {
        const body *moon = planet->moons[i];
        if (radius > moon->range.least - moon->soi && radius < moon->range.most + moon->soi) {
            state_vector relative = state_vector_subtract(*state, body_state(moon, time));
            if (vec3_length(relative.position) < moon->soi) {
                *state = relative;
                return moon;
            }
        }
    }
    return NULL;
}

const body *body_holding(const body *from, state_vector *state, double time) {
    for (; from->parent && vec3_length(state->position) > from->soi; from = from->parent) {
        *state = state_vector_add(*state, body_state(from, time));
    }
    for (const body *moon = from; moon; moon = moon_holding(from, state, time)) {
        from = moon;
    }
    return from;
}

/* Going by way of the common ancestor, and not the root, keeps the Sun's distance out of sums. */
state_vector body_state_from(const body *planet, const body *origin, double time) {
    const body *common = body_common_ancestor(planet, origin);
    state_vector sum = {{0, 0, 0}, {0, 0, 0}};
    for (; planet != common; planet = planet->parent) {
        sum = state_vector_add(sum, body_state(planet, time));
    }
    for (; origin != common; origin = origin->parent) {
        sum = state_vector_subtract(sum, body_state(origin, time));
    }
    return sum;
}

/* Sets places[i] to that of body i relative to its parent, for all but the root. Batches are small
 * because a thread of the HTTP server has only 100 KiB of stack. */
static void places_about_parents(const planets *all, double time, vec3 *places) {
    enum { BATCH = 32 };
    for (size_t first = 1; first < all->bodies.count; first += BATCH) {
        const body *const *moons = all->descent + first;
        const conic *orbits[BATCH];
        double times[BATCH];
        state_vector states[BATCH];
        size_t count = 0;
        for (; count < BATCH && first + count < all->bodies.count; count++) {
            orbits[count] = &moons[count]->orbit;
            times[count] = time;
        }
        conic_states_at(all->simd, count, orbits, times, states);
        for (size_t i = 0; i < count; i++) {
            places[moons[i] - all->bodies.items] =
                moons[i]->follows ? body_state(moons[i], time).position : states[i].position;
        }
    }
}

/* Sums run outwards from the origin, up to the root and then down to the rest, so that the Sun's
 * distance costs the origin's neighbours no digits. */
void planets_positions(const planets *all, const body *origin, double time, vec3 *positions) {
    const body *bodies = all->bodies.items;
    bool placed[MOST_BODIES];
    memset(placed, false, all->bodies.count * sizeof *placed);
    places_about_parents(all, time, positions);
    vec3 place = {0, 0, 0};
    for (const body *above = origin; above->parent; above = above->parent) {
        vec3 about_parent = positions[above - bodies];
        positions[above - bodies] = place;
        placed[above - bodies] = true;
        place = vec3_subtract(place, about_parent);
    }
    positions[all->descent[0] - bodies] = place;
    for (size_t i = 1; i < all->bodies.count; i++) {
        const body *moon = all->descent[i];
        if (!placed[moon - bodies]) {
            vec3 *own = &positions[moon - bodies];
            *own = vec3_add(*own, positions[moon->parent - bodies]);
        }
    }
}

static vec3 acceleration_from_ancestor(const body *planet, const body *ancestor, double time) {
    vec3 sum = {0, 0, 0};
    for (; planet != ancestor; planet = planet->parent) {
        vec3 position = body_state(planet, time).position;
        sum = vec3_add(sum, body_gravity(planet->parent, position));
    }
    return sum;
}

vec3 body_acceleration_from(const body *planet, const body *origin, double time) {
    const body *common = body_common_ancestor(planet, origin);
    return vec3_subtract(acceleration_from_ancestor(planet, common, time),
                         acceleration_from_ancestor(origin, common, time));
}

vec3 body_gravity(const body *planet, vec3 position) {
    double distance = vec3_length(position);
    double cube = distance * distance * distance;
    return cube > 0 ? vec3_scale(-planet->gm / cube, position) : (vec3){0, 0, 0};
}

state_vector body_to_fixed(const body *planet, state_vector inertial, double time) {
    inertial.velocity =
        vec3_subtract(inertial.velocity, vec3_cross(planet->spin, inertial.position));
    return rotated(quat_inverse(body_rotation(planet, time)), inertial);
}

state_vector body_from_fixed(const body *planet, state_vector fixed, double time) {
    state_vector inertial = rotated(body_rotation(planet, time), fixed);
    inertial.velocity = vec3_add(inertial.velocity, vec3_cross(planet->spin, inertial.position));
    return inertial;
}
