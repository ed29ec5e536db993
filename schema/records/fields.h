/* Fields: the models that a save adds to them, and what is asked and told about them. */
#ifndef SCHEMA_RECORDS_FIELDS_H
#define SCHEMA_RECORDS_FIELDS_H

#include "schema/codec/field.h"

typedef enum field_kind { KIND_UNSTATED, KIND_SCALAR, KIND_VECTOR, KIND_MATRIX } field_kind;
typedef enum field_axes { AXES_INERTIAL, AXES_FIXED } field_axes;
typedef enum model_type { MODEL_UNIFORM, MODEL_POINT, MODEL_DIPOLE } model_type;

typedef struct model_record {
    model_type type;
    const char *body; /* Null for the root. */
    field_axes frame;
    tensor value;  /* Of a uniform one. */
    vec3 position; /* Of the others. */
    double radius;
    double strength, falloff; /* Of a point. */
    vec3 moment;              /* Of a dipole. */
} model_record;

typedef LIST_OF(model_record) model_list;

typedef struct field_record {
    const char *name;
    field_kind kind; /* Unstated only for a built-in field. */
    const char *unit;
    model_list models;
} field_record;

typedef LIST_OF(field_record) field_list;

typedef struct field_view {
    field_record own;
    text_list built_in;
} field_view;

typedef struct sample_query {
    const char *body;
    vec3 position;
    moment time;
    field_axes frame;
} sample_query;

typedef struct field_sample {
    tensor value;
    const char *unit;
    field_axes frame;
    const char *body, *within;
    vec3 position;
    double time;
} field_sample;

extern const value_type FIELD_KIND, FIELD_MODEL, FIELD_RECORD, FIELD_VIEW, SAMPLE_QUERY,
    FIELD_SAMPLE;

/* Returns how many numbers a value of a stated `kind` has. */
size_t field_kind_count(field_kind kind);

#endif
