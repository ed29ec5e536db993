#include "service/fields/built_in.h"

#include <string.h>

#include "service/fields/models.h"

static tensor sample_gravity(const probe *at, model_list own) {
    vec3 local = fields_gravity(at->all, own, at->holder, at->position, at->time);
    vec3 fall = fields_gravity_between(at->all, at->holder, at->viewer, at->time);
    return tensor_from_vector(vec3_add(local, fall));
}

static tensor sample_gradient(const probe *at, model_list own) {
    model_list pulls = save_field_models(at->save, "gravity");
    return tensor_from_matrix(
        mat3_add(fields_gravity_gradient(at->all, pulls, at->holder, at->position, at->time),
                 models_matrix(at->all, own, at->holder, at->position, at->time)));
}

static tensor sample_density(const probe *at, model_list own) {
    return tensor_from_number(fields_air_density(at->all, own, at->holder, at->position, at->time));
}

static tensor sample_pressure(const probe *at, model_list own) {
    return tensor_from_number(
        fields_air_pressure(at->all, own, at->holder, at->position, at->time));
}

static tensor sample_sunlight(const probe *at, model_list own) {
    return tensor_from_number(fields_sunlight(at->all, own, at->holder, at->position, at->time));
}

static tensor sample_magnetic(const probe *at, model_list own) {
    return tensor_from_vector(fields_magnetic(at->all, own, at->holder, at->position, at->time));
}

const built_in_field BUILT_IN_FIELDS[] = {
    {"gravity", KIND_VECTOR, "m/s²", sample_gravity, {"point_masses", "zonal", "harmonics"}},
    {"gravity_gradient", KIND_MATRIX, "1/s²", sample_gradient, {"gravity"}},
    {"air_density", KIND_SCALAR, "kg/m³", sample_density, {"atmosphere"}},
    {"air_pressure", KIND_SCALAR, "Pa", sample_pressure, {"atmosphere"}},
    {"sunlight", KIND_SCALAR, "W/m²", sample_sunlight, {"stars"}},
    {"magnetic", KIND_VECTOR, "T", sample_magnetic, {"dipoles"}},
    {0},
};

const built_in_field *built_in_field_find(const char *name) {
    for (const built_in_field *row = BUILT_IN_FIELDS; row->name; row++) {
        if (strcmp(row->name, name) == 0) {
            return row;
        }
    }
    return NULL;
}

status fields_check_one(const planets *all, const field_record *own, error *err) {
    const built_in_field *row = built_in_field_find(own->name);
    if (!row && own->kind == KIND_UNSTATED) {
        return INVALID(err, "/kind", "is required, as \"%s\" is not a built-in field", own->name);
    }
    if (row && own->kind != KIND_UNSTATED && own->kind != row->kind) {
        return INVALID(err, "/kind", "the built-in field \"%s\" is a %s", row->name,
                       FIELD_KIND.choices[row->kind]);
    }
    if (row && own->unit && strcmp(own->unit, row->unit) != 0) {
        return INVALID(err, "/unit", "the built-in field \"%s\" is in %s", row->name, row->unit);
    }
    TRY_UNDER(fields_check_models(all, own->models, row ? row->kind : own->kind, err), err,
              "/models");
    return STATUS_OK;
}

status fields_check(const planets *all, const save_record *save, error *err) {
    for (size_t i = 0; i < save->fields.count; i++) {
        const field_record *own = &save->fields.items[i];
        TRY_UNDER(fields_check_one(all, own, err), err, "/fields/%s", own->name);
    }
    return STATUS_OK;
}
