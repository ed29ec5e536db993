/* Starlight and shadows. A star shines as a point, and a shadow is a cylinder with a sharp edge. */
#ifndef PHYSICS_FIELDS_LIGHT_H
#define PHYSICS_FIELDS_LIGHT_H

#include "physics/math/vector.h"

/* Returns the flux [W/m²] at `distance` [m] from the centre of a star of `luminosity` [W] and
 * `radius` [m]. It rises no further inside the star, or within a metre of a smaller one. */
double light_flux(double luminosity, double radius, double distance);

/* Returns whether a sphere of `radius` [m] shades the point at `offset` from its centre, when the
 * star is at `star` from its centre. The shadow begins at the terminator and has no end. */
bool light_is_shaded(double radius, vec3 star, vec3 offset);

#endif
