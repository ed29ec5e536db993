/* The gravity of a whole system, seen from one of its bodies. That body falls too, so every other
 * body acts only by the difference between its pull at the point and its pull at the origin. */
#include "schema/records/limits.h"
#include "service/fields/models.h"

/* Zonal terms are the same at every longitude, which spares them the body's turn. */
static quat harmonic_axes(const body *planet, double time) {
    return planet->harmonics->extent.order == 0 ? planet->equator : body_rotation(planet, time);
}

static vec3 harmonic_pull(const body *planet, quat axes, vec3 offset) {
    return quat_rotate(axes, harmonic_acceleration(planet->harmonics, quat_unrotate(axes, offset)));
}

static vec3 harmonic_tide(const body *planet, vec3 place, vec3 position, double time) {
    quat axes = harmonic_axes(planet, time);
    return vec3_subtract(harmonic_pull(planet, axes, vec3_subtract(position, place)),
                         harmonic_pull(planet, axes, vec3_scale(-1, place)));
}

/* Returns the system's own part of fields_gravity, with its bodies at `places`. */
static vec3 system_gravity(const planets *all, const vec3 *places, const body *origin,
                           vec3 position, double time) {
    const body *bodies = all->bodies.items;
    vec3 central = gravity_pull(origin->gm, position), sum = {0, 0, 0};
    for (size_t i = 0; i < all->bodies.count; i++) {
        if (&bodies[i] != origin) {
            sum = vec3_add(sum, gravity_tide(bodies[i].gm, places[i], position));
        }
    }
    for (const body *above = origin; above; above = above->parent) {
        if (above->harmonics) {
            sum = vec3_add(sum, harmonic_tide(above, places[above - bodies], position, time));
        }
    }
    /* The greatest term comes last, so that the small ones are rounded once. */
    return vec3_add(sum, central);
}

vec3 fields_gravity(const planets *all, model_list own, const body *origin, vec3 position,
                    double time) {
    vec3 places[MOST_BODIES];
    planets_positions(all, origin, time, places);
    vec3 pull = system_gravity(all, places, origin, position, time);
    return own.count ? vec3_add(pull, models_vector(all, own, origin, position, time)) : pull;
}

mat3 fields_gravity_gradient(const planets *all, model_list own, const body *origin, vec3 position,
                             double time) {
    const body *bodies = all->bodies.items;
    vec3 places[MOST_BODIES];
    planets_positions(all, origin, time, places);
    mat3 sum = models_matrix(all, own, origin, position, time);
    for (size_t i = 0; i < all->bodies.count; i++) {
        sum = mat3_add(sum, gravity_gradient(bodies[i].gm, vec3_subtract(position, places[i])));
    }
    for (const body *above = origin; above; above = above->parent) {
        if (above->harmonics) {
            quat axes = harmonic_axes(above, time);
            vec3 offset = quat_unrotate(axes, vec3_subtract(position, places[above - bodies]));
            sum = mat3_add(sum, mat3_rotate(axes, harmonic_gradient(above->harmonics, offset)));
        }
    }
    return sum;
}

/* Returns the gravity of the centre of `planet` relative to one of its ancestors. Each step up is
 * the field at a moon's centre, to which the moon adds no pull of its own. */
static vec3 fall_towards(const planets *all, const body *planet, const body *ancestor,
                         double time) {
    vec3 sum = {0, 0, 0};
    for (; planet != ancestor; planet = planet->parent) {
        vec3 places[MOST_BODIES];
        planets_positions(all, planet->parent, time, places);
        vec3 place = places[planet - all->bodies.items];
        sum = vec3_add(sum, system_gravity(all, places, planet->parent, place, time));
    }
    return sum;
}

vec3 fields_gravity_between(const planets *all, const body *origin, const body *other,
                            double time) {
    const body *common = body_common_ancestor(origin, other);
    return vec3_subtract(fall_towards(all, origin, common, time),
                         fall_towards(all, other, common, time));
}
