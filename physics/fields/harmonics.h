/* The gravity of a body that is not a sphere, less that of its point mass, from fully normalised
 * spherical harmonics. Positions are from the body's centre, in the axes that turn with it.
 *
 * The solid harmonics come from Cunningham's recursion (1970), normalised. It is Cartesian, so the
 * poles are not special. The derivative of such a series is another, one degree higher, so the
 * series of the acceleration and of its gradient are made once and afterwards only summed. */
#ifndef PHYSICS_FIELDS_HARMONICS_H
#define PHYSICS_FIELDS_HARMONICS_H

#include <stddef.h>

#include "physics/math/matrix.h"

/* The highest degree and order in a series. */
typedef struct harmonic_extent {
    size_t degree, order;
} harmonic_extent;

/* One degree and order of the series of a vector. */
typedef struct harmonic_term {
    vec3 cosine, sine;
} harmonic_term;

/* The constants of the step that reaches one degree and order. */
typedef struct harmonic_step {
    double last, second_last;
} harmonic_step;

/* The caller gives each array harmonic_field_length() zeroed items. */
typedef struct harmonic_field {
    double gm;     /* [m³/s²] */
    double radius; /* [m] to which the coefficients refer */
    harmonic_extent extent;
    harmonic_step *steps;
    harmonic_term *acceleration;
    harmonic_term *gradient[3]; /* of the acceleration's x, y and z */
} harmonic_field;

size_t harmonic_field_length(harmonic_extent extent);

/* Readies a field with no terms. */
void harmonic_field_prepare(harmonic_field *gravity);

/* Adds the term with coefficients C and S of `degree` and `order`, within the field's extent. They
 * are normalised as in geodesy: to a mean square of 1, with no Condon-Shortley phase. */
void harmonic_field_add(harmonic_field *gravity, size_t degree, size_t order, double c, double s);

/* Returns the acceleration [m/s²] at `position` [m]. The series diverges inside the body, so from
 * half the radius inwards the result shrinks in proportion to the distance. */
vec3 harmonic_acceleration(const harmonic_field *gravity, vec3 position);

/* Returns its gradient [1/s²], which shrinks likewise. */
mat3 harmonic_gradient(const harmonic_field *gravity, vec3 position);

#endif
