/* The built-in fields other than gravity: air, sunlight and magnetism. */
#include "physics/fields/light.h"
#include "physics/fields/sources.h"
#include "schema/records/limits.h"
#include "service/fields/models.h"

/* [T·m/A] μ₀/4π, to 1e-9. */
static const double MAGNETIC_CONSTANT = 1e-7;

double fields_air_density(const planets *all, model_list own, const body *origin, vec3 position,
                          double time) {
    double density = atmosphere_density(&origin->air, vec3_length(position) - origin->radius);
    return fmax(density + models_scalar(all, own, origin, position, time), 0);
}

double fields_air_pressure(const planets *all, model_list own, const body *origin, vec3 position,
                           double time) {
    double pressure = atmosphere_pressure(&origin->air, vec3_length(position) - origin->radius);
    return fmax(pressure + models_scalar(all, own, origin, position, time), 0);
}

static bool is_hidden(const planets *all, const vec3 *places, size_t star, vec3 position) {
    for (size_t i = 0; i < all->bodies.count; i++) {
        if (i != star &&
            light_is_shaded(all->bodies.items[i].radius, vec3_subtract(places[star], places[i]),
                            vec3_subtract(position, places[i]))) {
            return true;
        }
    }
    return false;
}

double fields_sunlight(const planets *all, model_list own, const body *origin, vec3 position,
                       double time) {
    vec3 places[MOST_BODIES];
    planets_positions(all, origin, time, places);
    double sum = models_scalar(all, own, origin, position, time);
    for (size_t i = 0; i < all->bodies.count; i++) {
        const body_record *star = all->bodies.items[i].record;
        if (!isnan(star->luminosity) && !is_hidden(all, places, i, position)) {
            sum += light_flux(star->luminosity, star->radius, vec3_distance(position, places[i]));
        }
    }
    return fmax(sum, 0);
}

vec3 fields_magnetic(const planets *all, model_list own, const body *origin, vec3 position,
                     double time) {
    vec3 sum = models_vector(all, own, origin, position, time);
    for (const body *above = origin; above; above = above->parent) {
        if (!vec3_is_finite(above->record->magnetic_moment)) {
            continue;
        }
        vec3 turned = quat_rotate(body_rotation(above, time), above->record->magnetic_moment);
        dipole_source dipole = {vec3_scale(MAGNETIC_CONSTANT, turned),
                                fmax(above->radius / 2, LEAST_LENGTH)};
        vec3 offset = vec3_subtract(position, body_state_from(above, origin, time).position);
        sum = vec3_add(sum, dipole_vector(dipole, offset));
    }
    return sum;
}
