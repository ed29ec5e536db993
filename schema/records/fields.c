#include "schema/records/fields.h"

#include "schema/records/limits.h"

static const char *const KINDS[] = {NULL, "scalar", "vector", "matrix"};
const value_type FIELD_KIND = {CHOICE(KINDS)};

size_t field_kind_count(field_kind kind) {
    static const size_t counts[] = {[KIND_SCALAR] = 1, [KIND_VECTOR] = 3, [KIND_MATRIX] = 9};
    return counts[kind];
}

static const char *const AXES_NAMES[] = {"inertial", "fixed"};
static const value_type AXES = {CHOICE(AXES_NAMES)};

static status check_model(void *record, error *err) {
    const model_record *model = record;
    if (model->frame == AXES_FIXED && !model->body) {
        return INVALID(err, "/body", "is required with the frame \"fixed\"");
    }
    return STATUS_OK;
}

#define PLACED .variants = (VARIANT(MODEL_POINT) | VARIANT(MODEL_DIPOLE))

static const char *const MODEL_NAMES[] = {"uniform", "point", "dipole"};
static const value_type MODEL_TYPE = {CHOICE(MODEL_NAMES)};
static const field MODEL_FIELDS[] = {
    {FIELD(model_record, type, MODEL_TYPE, "How it varies with place."), .required = true},
    {FIELD(model_record, body, TEXT_TYPE, "With which it moves; the root body if left out.")},
    {FIELD(model_record, frame, AXES, "Its axes: inertial, or fixed in the turning body."),
     DEFAULT(field_axes, AXES_INERTIAL)},
    {FIELD(model_record, value, TENSOR_TYPE, "Everywhere; of the field's kind."), .required = true,
     .variants = VARIANT(MODEL_UNIFORM)},
    {FIELD(model_record, position, VECTOR_TYPE, "From the body's centre."), ANY_DISTANCE,
     DEFAULT(vec3, 0, 0, 0), PLACED},
    {FIELD(model_record, radius, NUMBER_TYPE, "Within which it stops growing."), .unit = "m",
     BETWEEN(LEAST_LENGTH, MOST_DISTANCE), DEFAULT(double, 1), PLACED},
    {FIELD(model_record, strength, NUMBER_TYPE, "Its value at 1 m. A vector points outwards."),
     .required = true, .variants = VARIANT(MODEL_POINT)},
    {FIELD(model_record, falloff, NUMBER_TYPE, "The power of distance by which it is divided."),
     BETWEEN(0, 8), DEFAULT(double, 2), .variants = VARIANT(MODEL_POINT)},
    {FIELD(model_record, moment, VECTOR_TYPE, "A vector field is (3 (m·u) u - m) / r³."),
     .required = true, .variants = VARIANT(MODEL_DIPOLE)},
};
const value_type FIELD_MODEL = {
    RECORD(model_record, "field_model", MODEL_FIELDS, "One term of a field's sum."), .tagged = true,
    .check = check_model};

static const field OWN_FIELDS[] = {
    {FIELD(field_record, kind, FIELD_KIND, "Required unless the field is built in.")},
    {FIELD(field_record, unit, TEXT_TYPE, "For people.")},
    {FIELD(field_record, models, FIELD_MODEL, "The save's own, whose values add."),
     .form = FORM_LIST, .most_items = MOST_MODELS, .required = true},
};
const value_type FIELD_RECORD = {
    RECORD(field_record, "own_field", OWN_FIELDS, "What a save adds to a field.")};

static const field VIEW_FIELDS[] = {
    {FIELD_AT(field_view, own.name, "name", ID_TYPE, "Unique in the save."), .read_only = true},
    {EMBED(field_view, own, FIELD_RECORD)},
    {FIELD(field_view, built_in, TEXT_TYPE, "The models that the system gives it."),
     .form = FORM_LIST, .read_only = true},
};
const value_type FIELD_VIEW = {RECORD(field_view, "field", VIEW_FIELDS,
                                      "A quantity that has a value at each place and time.")};

static const field QUERY_FIELDS[] = {
    {FIELD(sample_query, body, TEXT_TYPE, "From which it is seen; the root body if left out.")},
    {FIELD(sample_query, position, VECTOR_TYPE, "x,y,z from the body's centre."), ANY_DISTANCE,
     .required = true},
    {FIELD(sample_query, time, MOMENT_TYPE, "Now if left out."), .unit = "s"},
    {FIELD(sample_query, frame, AXES, "The axes of the position and of the value."),
     DEFAULT(field_axes, AXES_INERTIAL)},
};
const value_type SAMPLE_QUERY = {RECORD(sample_query, "query", QUERY_FIELDS, "")};

static const field SAMPLE_FIELDS[] = {
    {FIELD(field_sample, value, TENSOR_TYPE, "A number, a vector, or a matrix by rows."),
     .required = true},
    {FIELD(field_sample, unit, TEXT_TYPE, "Of the value, if the field has one.")},
    {FIELD(field_sample, frame, AXES, "The axes of the position and of the value."),
     .required = true},
    {FIELD(field_sample, body, TEXT_TYPE, "From which it is seen."), .required = true},
    {FIELD(field_sample, position, VECTOR_TYPE, "From that body's centre."), .unit = "m",
     .required = true},
    {FIELD(field_sample, time, NUMBER_TYPE, "Since the epoch."), .unit = "s", .required = true},
    {FIELD(field_sample, within, TEXT_TYPE, "The body whose sphere of influence holds the point."),
     .required = true},
};
const value_type FIELD_SAMPLE = {
    RECORD(field_sample, "field_sample", SAMPLE_FIELDS, "A field's value at one place and time.")};
