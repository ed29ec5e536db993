#include "schema/codec/encode.h"

#include <string.h>

static void encode_numbers(json_writer *writer, const double *numbers, size_t count) {
    writer_begin_short_array(writer);
    for (size_t i = 0; i < count; i++) {
        writer_number(writer, numbers[i]);
    }
    writer_end_array(writer);
}

static void encode_matrix(json_writer *writer, const double *rows) {
    writer_begin_array(writer);
    for (size_t i = 0; i < 3; i++) {
        encode_numbers(writer, rows + 3 * i, 3);
    }
    writer_end_array(writer);
}

static void encode_tensor(json_writer *writer, const tensor *value) {
    if (value->count == 1) {
        writer_number(writer, value->values[0]);
    } else if (value->count == COUNT_OF(value->values)) {
        encode_matrix(writer, value->values);
    } else {
        encode_numbers(writer, value->values, value->count);
    }
}

static void encode_triangle(json_writer *writer, const uint32_t *corners) {
    encode_numbers(writer, (const double[]){corners[0], corners[1], corners[2]}, 3);
}

/* A record held by value has no null. One that was left out still lacks what it requires, and
 * written as it stands it would not read back. */
static bool is_left_out(const field *entry, const char *record) {
    if (entry->form != FORM_SINGLE || entry->type->kind != VALUE_RECORD) {
        return field_is_absent(entry, record);
    }
    const value_type *type = entry->type;
    const char *inner = record + entry->offset;
    for (const field *member = type->fields; member < type->fields + type->count; member++) {
        if (!entry->required && member->required && field_applies(member, type, inner) &&
            field_is_absent(member, inner)) {
            return true;
        }
    }
    return false;
}

static void encode_members(json_writer *writer, const value_type *type, const char *record) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (entry->form == FORM_EMBEDDED) {
            encode_members(writer, entry->type, record + entry->offset);
        } else if (field_applies(entry, type, record) &&
                   (type->writes_nulls || !is_left_out(entry, record))) {
            writer_plain_key(writer, entry->name);
            encode_field(writer, entry, record);
        }
    }
}

static void encode_record(json_writer *writer, const value_type *type, const void *record) {
    if (type->bare) {
        encode_field(writer, type->fields, record);
        return;
    }
    writer_begin_object(writer);
    encode_members(writer, type, record);
    writer_end_object(writer);
}

void encode_value(json_writer *writer, const value_type *type, const void *value) {
    if (!value || value_is_absent(type, value)) {
        writer_raw(writer, "null");
        return;
    }
    switch (type->kind) {
    case VALUE_NUMBER:
    case VALUE_DURATION:
    case VALUE_MOMENT:
        writer_number(writer, *(const double *)value);
        break;
    case VALUE_INTEGER:
        writer_number(writer, (double)*(const int64_t *)value);
        break;
    case VALUE_BOOLEAN:
        writer_boolean(writer, *(const bool *)value);
        break;
    case VALUE_CHOICE:
        writer_text(writer, type->choices[*(const int *)value]);
        break;
    case VALUE_TEXT:
    case VALUE_ID:
        writer_text(writer, *(const char *const *)value);
        break;
    case VALUE_OBJECT:
        writer_raw(writer, *(const char *const *)value);
        break;
    case VALUE_VECTOR:
    case VALUE_ROTATION:
        encode_numbers(writer, value, type->size / sizeof(double));
        break;
    case VALUE_MATRIX:
        encode_matrix(writer, value);
        break;
    case VALUE_TENSOR:
        encode_tensor(writer, value);
        break;
    case VALUE_TRIANGLE:
        encode_triangle(writer, value);
        break;
    case VALUE_RECORD:
        encode_record(writer, type, value);
        break;
    }
}

static void encode_list(json_writer *writer, const value_type *type, any_list list) {
    if (type->kind == VALUE_NUMBER) {
        writer_begin_short_array(writer);
    } else {
        writer_begin_array(writer);
    }
    for (size_t i = 0; i < list.count; i++) {
        encode_value(writer, type, (const char *)list.items + i * type->size);
    }
    writer_end_array(writer);
}

static void encode_map(json_writer *writer, const value_type *type, any_list list) {
    writer_begin_object(writer);
    for (size_t i = 0; i < list.count; i++) {
        const void *item = (const char *)list.items + i * type->size;
        writer_key(writer, *(const char *const *)item);
        encode_value(writer, type, item);
    }
    writer_end_object(writer);
}

static void encode_named(json_writer *writer, const value_type *type, any_named named) {
    if (named.name) {
        writer_text(writer, named.name);
    } else {
        encode_value(writer, type, named.record);
    }
}

void encode_field(json_writer *writer, const field *entry, const void *record) {
    const void *place = (const char *)record + entry->offset;
    const void *pointer = NULL;
    any_named named;
    any_list list;
    switch (entry->form) {
    case FORM_SINGLE:
    case FORM_EMBEDDED:
        encode_value(writer, entry->type, place);
        break;
    case FORM_OPTIONAL:
        memcpy(&pointer, place, sizeof pointer);
        encode_value(writer, entry->type, pointer);
        break;
    case FORM_NAMED:
        memcpy(&named, place, sizeof named);
        encode_named(writer, entry->type, named);
        break;
    case FORM_LIST:
        memcpy(&list, place, sizeof list);
        encode_list(writer, entry->type, list);
        break;
    case FORM_MAP:
        memcpy(&list, place, sizeof list);
        encode_map(writer, entry->type, list);
        break;
    }
}

status encode_document(buffer *out, const value_type *type, const void *record, bool indented,
                       error *err) {
    json_writer writer = {.out = out, .indented = indented};
    encode_value(&writer, type, record);
    buffer_append(out, "\n", 1);
    return buffer_check(out, err);
}

status encode_compare(const field *entry, const void *a, const void *b, bool *same, error *err) {
    buffer first = {0};
    buffer second = {0};
    encode_field(&(json_writer){.out = &first}, entry, a);
    encode_field(&(json_writer){.out = &second}, entry, b);
    *same = strcmp(buffer_text(&first), buffer_text(&second)) == 0;
    status result = buffer_check(first.failure != STATUS_OK ? &first : &second, err);
    buffer_release(&first);
    buffer_release(&second);
    return result;
}
