#include "physics/fields/light.h"

static const double LEAST_DISTANCE = 1; /* m */

double light_flux(double luminosity, double radius, double distance) {
    double r = fmax(distance, fmax(radius, LEAST_DISTANCE));
    return luminosity / (2 * TAU * r * r);
}

bool light_is_shaded(double radius, vec3 star, vec3 offset) {
    vec3 aside = vec3_cross(offset, star);
    return vec3_dot(offset, star) < 0 &&
           vec3_dot(aside, aside) < radius * radius * vec3_dot(star, star);
}
