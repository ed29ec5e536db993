#include "schema/codec/scalar.h"

#include <string.h>

#include "schema/base/number.h"
#include "schema/base/slips.h"
#include "schema/base/text.h"
#include "schema/codec/writer.h"

/* A free object must stay within a document's depth when it lies deep in an archive. */
enum { MOST_OBJECT_DEPTH = 32 };

status scalar_mismatch(const char *wanted, const json_t *json, error *err) {
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_INTEGER] = "a number",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "true",      [JSON_FALSE] = "false",
        [JSON_NULL] = "null",
    };
    if (json_is_string(json)) {
        return INVALID(err, "", "must be %s, not the text \"%.80s\"", wanted,
                       json_string_value(json));
    }
    return INVALID(err, "", "must be %s, not %s", wanted, found[json_typeof(json)]);
}

static status check_range(const field *entry, double value, error *err) {
    range bounds = field_range(entry);
    const char *rule = "at most";
    double bound = bounds.most;
    if (value < bounds.least || (value == bounds.least && bounds.above_least)) {
        rule = bounds.above_least ? "above" : "at least";
        bound = bounds.least;
    } else if (value <= bounds.most) {
        return STATUS_OK;
    }
    return INVALID(err, "", "must be %s %s%s%s, not %s", rule, number_format(bound).text,
                   entry->unit ? " " : "", entry->unit ? entry->unit : "",
                   number_format(value).text);
}

static status refuse_as_number(const char *wanted, const json_t *json, error *err) {
    const char *text = json_string_value(json);
    if (!text) {
        return scalar_mismatch(wanted, json, err);
    }
    double value = 0;
    size_t length = text_trim(&text);
    bool numeric = length > 0 && number_parse(text, &value) == length && isfinite(value);
    const char *slip = numeric ? SLIP_QUOTED_NUMBER : slip_in_quantity(text);
    return INVALID(err, "", "must be %s, not the text \"%.80s\"%s%s", wanted,
                   json_string_value(json), SLIP_CLAUSE(slip));
}

/* Adding zero turns -0.0 into 0.0, as storage would. */
static status read_number(const field *entry, const json_t *json, double *value, error *err) {
    if (!json_is_number(json)) {
        return refuse_as_number("a number", json, err);
    }
    *value = json_number_value(json) + 0.0;
    return check_range(entry, *value, err);
}

static status read_integer(const field *entry, const json_t *json, int64_t *value, error *err) {
    double number = 0;
    TRY(read_number(entry, json, &number, err));
    if (number != floor(number)) {
        return INVALID(err, "", "must be a whole number, not %s", number_format(number).text);
    }
    *value = (int64_t)number;
    return STATUS_OK;
}

static status read_time(const field *entry, const json_t *json, double *seconds, error *err) {
    if (json_is_number(json)) {
        return read_number(entry, json, seconds, err);
    }
    if (!json_is_string(json)) {
        return scalar_mismatch("seconds, or text such as \"1d 6h\"", json, err);
    }
    if (entry->type->kind == VALUE_MOMENT) {
        TRY(moment_parse(json_string_value(json), (moment *)seconds, err));
    } else {
        TRY(duration_parse(json_string_value(json), seconds, err));
    }
    return check_range(entry, *seconds, err);
}

static status check_tuple(const json_t *json, size_t count, const char *wanted, error *err) {
    if (!json_is_array(json)) {
        return scalar_mismatch(wanted, json, err);
    }
    if (json_array_size(json) != count) {
        bool split = json_array_size(json) > count && json_is_number(json_array_get(json, 0));
        return INVALID(err, "", "must be %s, but has %zu items%s", wanted, json_array_size(json),
                       split ? "; it may have " SLIP_DECIMAL_COMMA : "");
    }
    return STATUS_OK;
}

static status read_numbers(const field *entry, const json_t *json, double *values, size_t count,
                           error *err) {
    TRY(check_tuple(json, count, count == 3 ? "[x, y, z]" : "a quaternion [x, y, z, w]", err));
    for (size_t i = 0; i < count; i++) {
        TRY_UNDER(read_number(entry, json_array_get(json, i), &values[i], err), err, "/%zu", i);
    }
    return STATUS_OK;
}

static status read_rotation(const field *entry, const json_t *json, void *value, error *err) {
    quat *rotation = value;
    TRY(read_numbers(entry, json, value, 4, err));
    if (fabs(quat_length(*rotation) - 1) > ROTATION_TOLERANCE) {
        return INVALID(err, "", "must be a unit quaternion [x, y, z, w], but its length is %g",
                       quat_length(*rotation));
    }
    *rotation = quat_normalise(*rotation);
    return STATUS_OK;
}

static status read_matrix(const field *entry, const json_t *json, double *values, error *err) {
    TRY(check_tuple(json, 3, "three rows", err));
    for (size_t i = 0; i < 3; i++) {
        TRY_UNDER(read_numbers(entry, json_array_get(json, i), values + 3 * i, 3, err), err, "/%zu",
                  i);
    }
    return STATUS_OK;
}

static status read_tensor(const field *entry, const json_t *json, tensor *value, error *err) {
    static const char wanted[] = "a number, an array of 3 or 4 numbers, or three rows";
    if (json_is_string(json)) {
        return refuse_as_number(wanted, json, err);
    }
    if (json_is_number(json)) {
        value->count = 1;
        return read_number(entry, json, value->values, err);
    }
    if (json_is_array(json_array_get(json, 0))) {
        value->count = 9;
        return read_matrix(entry, json, value->values, err);
    }
    value->count = json_array_size(json) == 4 ? 4 : 3;
    TRY(check_tuple(json, value->count, wanted, err));
    return read_numbers(entry, json, value->values, value->count, err);
}

static status read_triangle(const json_t *json, uint32_t *corners, error *err) {
    const field index = {.type = &INTEGER_TYPE, BETWEEN(0, UINT32_MAX)};
    TRY(check_tuple(json, 3, "three vertex indices", err));
    for (size_t i = 0; i < 3; i++) {
        int64_t corner = 0;
        TRY_UNDER(read_integer(&index, json_array_get(json, i), &corner, err), err, "/%zu", i);
        corners[i] = (uint32_t)corner;
    }
    return STATUS_OK;
}

static status read_choice(const value_type *type, const json_t *json, int *value, error *err) {
    int found = json_is_string(json) ? choice_find(type, json_string_value(json)) : -1;
    if (found >= 0) {
        *value = found;
        return STATUS_OK;
    }
    buffer wanted = {0};
    for (size_t i = 0; i < type->count; i++) {
        if (type->choices[i]) {
            buffer_append_format(&wanted, "%s %s", wanted.length ? "," : "one of",
                                 type->choices[i]);
        }
    }
    status result = scalar_mismatch(buffer_text(&wanted), json, err);
    buffer_release(&wanted);
    return result;
}

static status read_text(const value_type *type, const json_t *json, const char **value,
                        arena *memory, error *err) {
    if (!json_is_string(json)) {
        return scalar_mismatch("text", json, err);
    }
    const char *text = json_string_value(json);
    size_t length = type->kind == VALUE_ID ? text_trim(&text) : json_string_length(json);
    TRY(ALLOCATED(*value = arena_text(memory, text, length), err));
    return type->kind != VALUE_ID || text_is_id(*value)
               ? STATUS_OK
               : scalar_mismatch("an id (" ID_RULE ")", json, err);
}

static bool nests_within(json_t *json, int levels) {
    if (!json_is_object(json) && !json_is_array(json)) {
        return true;
    }
    bool within = levels > 0;
    for (size_t i = 0; within && i < json_array_size(json); i++) {
        within = nests_within(json_array_get(json, i), levels - 1);
    }
    for (void *at = json_object_iter(json); within && at; at = json_object_iter_next(json, at)) {
        within = nests_within(json_object_iter_value(at), levels - 1);
    }
    return within;
}

static status read_object(json_t *json, const char **value, arena *memory, error *err) {
    if (!json_is_object(json)) {
        return scalar_mismatch("an object", json, err);
    }
    if (!nests_within(json, MOST_OBJECT_DEPTH)) {
        return INVALID(err, "", "is nested past the limit of %d levels", MOST_OBJECT_DEPTH);
    }
    buffer text = {0};
    writer_tree(&(json_writer){.out = &text}, json);
    *value = text.failure == STATUS_OK ? arena_text(memory, text.bytes, text.length) : NULL;
    buffer_release(&text);
    return ALLOCATED(*value, err);
}

static status read_boolean(const json_t *json, bool *value, error *err) {
    *value = json_is_true(json);
    return json_is_boolean(json) ? STATUS_OK : scalar_mismatch("true or false", json, err);
}

status scalar_decode(const field *entry, json_t *json, void *value, arena *memory, error *err) {
    switch (entry->type->kind) {
    case VALUE_NUMBER:
        return read_number(entry, json, value, err);
    case VALUE_DURATION:
    case VALUE_MOMENT:
        return read_time(entry, json, value, err);
    case VALUE_INTEGER:
        return read_integer(entry, json, value, err);
    case VALUE_BOOLEAN:
        return read_boolean(json, value, err);
    case VALUE_CHOICE:
        return read_choice(entry->type, json, value, err);
    case VALUE_TEXT:
    case VALUE_ID:
        return read_text(entry->type, json, value, memory, err);
    case VALUE_VECTOR:
        return read_numbers(entry, json, value, 3, err);
    case VALUE_ROTATION:
        return read_rotation(entry, json, value, err);
    case VALUE_MATRIX:
        return read_matrix(entry, json, value, err);
    case VALUE_TENSOR:
        return read_tensor(entry, json, value, err);
    case VALUE_TRIANGLE:
        return read_triangle(json, value, err);
    default:
        return read_object(json, value, memory, err);
    }
}
