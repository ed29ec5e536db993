/* The sum of a save's own models, as each kind of value. Arguments are as in fields.h. */
#ifndef SERVICE_FIELDS_MODELS_H
#define SERVICE_FIELDS_MODELS_H

#include "service/fields/fields.h"

double models_scalar(const planets *all, model_list own, const body *origin, vec3 position,
                     double time);
vec3 models_vector(const planets *all, model_list own, const body *origin, vec3 position,
                   double time);

/* A point or a dipole gives the gradient of its vector, and a uniform vector gives nothing. So for
 * the models of a vector field, this is the gradient of models_vector. */
mat3 models_matrix(const planets *all, model_list own, const body *origin, vec3 position,
                   double time);

#endif
