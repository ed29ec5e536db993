#include "service/fields/models.h"

#include "physics/fields/sources.h"

/* A point as a model sees it. */
typedef struct viewpoint {
    quat axes;   /* From the model's to inertial axes. */
    vec3 offset; /* From the model's source, in its axes. */
} viewpoint;

static viewpoint view(const planets *all, const model_record *model, const body *origin,
                      vec3 position, double time) {
    const body *carrier = all->descent[0];
    if (model->body) {
        carrier =
            &all->bodies
                 .items[system_find_body(&all->system, model->body) - all->system.bodies.items];
    }
    viewpoint seen = {.axes = model->frame == AXES_FIXED ? body_rotation(carrier, time)
                                                         : QUAT_IDENTITY};
    if (model->type != MODEL_UNIFORM) {
        vec3 offset = vec3_subtract(position, body_state_from(carrier, origin, time).position);
        seen.offset = vec3_subtract(quat_unrotate(seen.axes, offset), model->position);
    }
    return seen;
}

static point_source point_of(const model_record *model) {
    return (point_source){model->strength, model->falloff, model->radius};
}

static dipole_source dipole_of(const model_record *model) {
    return (dipole_source){model->moment, model->radius};
}

static double scalar_of(const model_record *model, vec3 offset) {
    switch (model->type) {
    case MODEL_POINT:
        return point_scalar(point_of(model), offset);
    case MODEL_DIPOLE:
        return dipole_scalar(dipole_of(model), offset);
    default:
        return model->value.values[0];
    }
}

static vec3 vector_of(const model_record *model, vec3 offset) {
    switch (model->type) {
    case MODEL_POINT:
        return point_vector(point_of(model), offset);
    case MODEL_DIPOLE:
        return dipole_vector(dipole_of(model), offset);
    default:
        return tensor_vector(&model->value);
    }
}

static mat3 matrix_of(const model_record *model, vec3 offset) {
    switch (model->type) {
    case MODEL_POINT:
        return point_gradient(point_of(model), offset);
    case MODEL_DIPOLE:
        return dipole_gradient(dipole_of(model), offset);
    default:
        return model->value.count == field_kind_count(KIND_MATRIX) ? tensor_matrix(&model->value)
                                                                   : (mat3){0};
    }
}

double models_scalar(const planets *all, model_list own, const body *origin, vec3 position,
                     double time) {
    double sum = 0;
    for (size_t i = 0; i < own.count; i++) {
        sum += scalar_of(&own.items[i], view(all, &own.items[i], origin, position, time).offset);
    }
    return sum;
}

vec3 models_vector(const planets *all, model_list own, const body *origin, vec3 position,
                   double time) {
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < own.count; i++) {
        viewpoint seen = view(all, &own.items[i], origin, position, time);
        sum = vec3_add(sum, quat_rotate(seen.axes, vector_of(&own.items[i], seen.offset)));
    }
    return sum;
}

mat3 models_matrix(const planets *all, model_list own, const body *origin, vec3 position,
                   double time) {
    mat3 sum = {0};
    for (size_t i = 0; i < own.count; i++) {
        viewpoint seen = view(all, &own.items[i], origin, position, time);
        sum = mat3_add(sum, mat3_rotate(seen.axes, matrix_of(&own.items[i], seen.offset)));
    }
    return sum;
}

static status check_model(const planets *all, const model_record *model, field_kind kind,
                          error *err) {
    static const char *const shapes[] = {
        [KIND_SCALAR] = "a number", [KIND_VECTOR] = "[x, y, z]", [KIND_MATRIX] = "three rows"};
    const body *carrier = NULL;
    if (model->body) {
        TRY_UNDER(planets_find(all, model->body, &carrier, err), err, "/body");
    }
    if (model->type == MODEL_UNIFORM && model->value.count != field_kind_count(kind)) {
        return INVALID(err, "/value", "must be %s in a %s field", shapes[kind],
                       FIELD_KIND.choices[kind]);
    }
    return STATUS_OK;
}

status fields_check_models(const planets *all, model_list models, field_kind kind, error *err) {
    for (size_t i = 0; i < models.count; i++) {
        TRY_UNDER(check_model(all, &models.items[i], kind, err), err, "/%zu", i);
    }
    return STATUS_OK;
}
