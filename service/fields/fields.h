/* What surrounds a vessel: gravity, air, light and magnetism, from a system's bodies and a save's
 * own models.
 *
 * A `position` [m] is relative to `origin`, and it and the result are in inertial axes. What
 * applies is decided by `origin` and never by the position, so that an integrator meets no jump at
 * the edge of a sphere of influence. No value can fail or allocates, and each is finite everywhere.
 * Models must have passed fields_check. */
#ifndef SERVICE_FIELDS_FIELDS_H
#define SERVICE_FIELDS_FIELDS_H

#include "physics/fields/gravity.h"
#include "schema/records/save.h"
#include "service/bodies/planets.h"

/* Returns the acceleration [m/s²] relative to `origin`: every body's point mass and the harmonics
 * of `origin` and its ancestors, less what the other bodies give `origin` itself, plus `own`. */
vec3 fields_gravity(const planets *all, model_list own, const body *origin, vec3 position,
                    double time);

/* Returns the gradient [1/s²] of fields_gravity. So `own` are the models of `gravity` here too. */
mat3 fields_gravity_gradient(const planets *all, model_list own, const body *origin, vec3 position,
                             double time);

/* Returns the gravity [m/s²] that `origin` itself feels, less that which `other` feels: what to add
 * to fields_gravity to have it relative to `other`. */
vec3 fields_gravity_between(const planets *all, const body *origin, const body *other, double time);

/* Each returns the value, in kg/m³ or Pa, of the air of `origin` plus `own`, and at least 0. */
double fields_air_density(const planets *all, model_list own, const body *origin, vec3 position,
                          double time);
double fields_air_pressure(const planets *all, model_list own, const body *origin, vec3 position,
                           double time);

/* Returns the flux [W/m²] of every star that no body hides, plus `own`, and at least 0. It jumps at
 * a shadow's edge. */
double fields_sunlight(const planets *all, model_list own, const body *origin, vec3 position,
                       double time);

/* Returns the flux density [T] of the dipoles of `origin` and its ancestors, plus `own`. */
vec3 fields_magnetic(const planets *all, model_list own, const body *origin, vec3 position,
                     double time);

/* Refuses a field of the save that has no kind or the wrong one, or a model that names no body or
 * does not suit its field, with a pointer into the save. */
status fields_check(const planets *all, const save_record *save, error *err);

/* The same for copies of models of a field of `kind`, with a pointer into their list. */
status fields_check_models(const planets *all, model_list models, field_kind kind, error *err);

#endif
