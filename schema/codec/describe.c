#include "schema/codec/describe.h"

#include <assert.h>
#include <stdio.h>

#include "schema/codec/encode.h"

#define ID_PATTERN "^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$"

enum { TEXT_SIZE = 400 };

/* Selects every variant of a record that has no tag. */
static const unsigned ALL_VARIANTS = ~0U;

static void number_member(json_writer *writer, const char *key, double value) {
    writer_key(writer, key);
    writer_number(writer, value);
}

static void write_reference(describer *schemas, const value_type *type) {
    size_t index = 0;
    while (index < schemas->count && schemas->records[index] != type) {
        index++;
    }
    if (index == schemas->count) {
        assert(schemas->count < DESCRIBE_MOST_RECORDS);
        schemas->records[schemas->count++] = type;
    }
    char reference[TEXT_SIZE];
    snprintf(reference, sizeof reference, "%s%s", schemas->prefix, type->name);
    writer_member(schemas->writer, "$ref", reference);
}

void describe_reference(describer *schemas, const value_type *type) {
    writer_begin_short_object(schemas->writer);
    write_reference(schemas, type);
    writer_end_object(schemas->writer);
}

static void write_number(json_writer *writer, const char *type, const range *bounds) {
    writer_key(writer, "type");
    writer_raw(writer, type);
    if (bounds && isfinite(bounds->least)) {
        number_member(writer, bounds->above_least ? "exclusiveMinimum" : "minimum", bounds->least);
    }
    if (bounds && bounds->most < NUMBER_LIMIT) {
        number_member(writer, "maximum", bounds->most);
    }
}

static void write_value(describer *schemas, const value_type *type, const range *bounds);
static void write_form(describer *schemas, const field *entry);

static void write_items(describer *schemas, const char *key, const value_type *type,
                        const range *bounds) {
    writer_key(schemas->writer, key);
    writer_begin_object(schemas->writer);
    write_value(schemas, type, bounds);
    writer_end_object(schemas->writer);
}

static void write_tuple(describer *schemas, const value_type *item, int count,
                        const range *bounds) {
    writer_member(schemas->writer, "type", "array");
    write_items(schemas, "items", item, bounds);
    number_member(schemas->writer, "minItems", count);
    number_member(schemas->writer, "maxItems", count);
}

static void write_choices(json_writer *writer, const value_type *type) {
    writer_member(writer, "type", "string");
    writer_key(writer, "enum");
    writer_begin_short_array(writer);
    for (size_t i = 0; i < type->count; i++) {
        if (type->choices[i]) {
            writer_text(writer, type->choices[i]);
        }
    }
    writer_end_array(writer);
}

static void write_shapes(describer *schemas, const range *bounds) {
    const value_type *const shapes[] = {&NUMBER_TYPE, &VECTOR_TYPE, &ROTATION_TYPE, &MATRIX_TYPE};
    writer_key(schemas->writer, "oneOf");
    writer_begin_array(schemas->writer);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        writer_begin_object(schemas->writer);
        write_value(schemas, shapes[i], bounds);
        writer_end_object(schemas->writer);
    }
    writer_end_array(schemas->writer);
}

/* Writes the keywords for one value into the open object. */
static void write_value(describer *schemas, const value_type *type, const range *bounds) {
    json_writer *writer = schemas->writer;
    switch (type->kind) {
    case VALUE_NUMBER:
        write_number(writer, "\"number\"", bounds);
        break;
    case VALUE_DURATION:
    case VALUE_MOMENT:
        write_number(writer, "[\"number\", \"string\"]", bounds);
        break;
    case VALUE_INTEGER:
        write_number(writer, "\"integer\"", bounds);
        break;
    case VALUE_BOOLEAN:
        writer_member(writer, "type", "boolean");
        break;
    case VALUE_CHOICE:
        write_choices(writer, type);
        break;
    case VALUE_TEXT:
        writer_member(writer, "type", "string");
        break;
    case VALUE_ID:
        writer_member(writer, "type", "string");
        writer_member(writer, "pattern", ID_PATTERN);
        break;
    case VALUE_OBJECT:
        writer_member(writer, "type", "object");
        break;
    case VALUE_VECTOR:
    case VALUE_ROTATION:
        write_tuple(schemas, &NUMBER_TYPE, type->kind == VALUE_VECTOR ? 3 : 4, bounds);
        break;
    case VALUE_MATRIX:
    case VALUE_TRIANGLE:
        write_tuple(schemas, type->kind == VALUE_MATRIX ? &VECTOR_TYPE : &INTEGER_TYPE, 3, bounds);
        break;
    case VALUE_TENSOR:
        write_shapes(schemas, bounds);
        break;
    case VALUE_RECORD:
        if (type->bare) {
            write_form(schemas, type->fields);
        } else {
            write_reference(schemas, type);
        }
        break;
    }
}

static void write_form(describer *schemas, const field *entry) {
    json_writer *writer = schemas->writer;
    if (entry->form == FORM_LIST || entry->form == FORM_MAP) {
        bool list = entry->form == FORM_LIST;
        writer_member(writer, "type", list ? "array" : "object");
        write_items(schemas, list ? "items" : "additionalProperties", entry->type, entry->range);
        if (entry->most_items > 0) {
            number_member(writer, list ? "maxItems" : "maxProperties", (double)entry->most_items);
        }
    } else if (entry->form == FORM_NAMED) {
        writer_key(writer, "oneOf");
        writer_begin_array(writer);
        writer_raw(writer, "{\"type\": \"string\"}");
        describe_reference(schemas, entry->type);
        writer_end_array(writer);
    } else {
        write_value(schemas, entry->type, entry->range);
    }
}

static void write_field(describer *schemas, const field *entry, bool nullable) {
    json_writer *writer = schemas->writer;
    char description[TEXT_SIZE];
    snprintf(description, sizeof description, entry->unit ? "%s [%s]" : "%s", entry->description,
             entry->unit);
    writer_begin_short_object(writer);
    writer_member(writer, "description", description);
    if (nullable) {
        writer_key(writer, "anyOf");
        writer_begin_array(writer);
        writer_raw(writer, "{\"type\": \"null\"}");
        writer_begin_object(writer);
        write_form(schemas, entry);
        writer_end_object(writer);
        writer_end_array(writer);
    } else {
        write_form(schemas, entry);
    }
    if (entry->fallback && !value_is_absent(entry->type, entry->fallback)) {
        writer_key(writer, "default");
        encode_value(writer, entry->type, entry->fallback);
    }
    if (entry->read_only) {
        writer_key(writer, "readOnly");
        writer_boolean(writer, true);
    }
    writer_end_object(writer);
}

void describe_field(describer *schemas, const field *entry) {
    write_field(schemas, entry, false);
}

static bool in_variant(const field *entry, unsigned variant) {
    return entry->variants == 0 || (entry->variants & variant) != 0;
}

/* A tag is left to the caller, which knows its value. */
static void write_properties(describer *schemas, const value_type *type, unsigned variant) {
    for (size_t i = type->tagged; i < type->count; i++) {
        const field *entry = &type->fields[i];
        if (entry->form == FORM_EMBEDDED) {
            write_properties(schemas, entry->type, variant);
        } else if (in_variant(entry, variant)) {
            writer_key(schemas->writer, entry->name);
            write_field(schemas, entry, type->writes_nulls && !entry->required);
        }
    }
}

static void write_required(json_writer *writer, const value_type *type, unsigned variant) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (entry->form == FORM_EMBEDDED) {
            write_required(writer, entry->type, variant);
        } else if (entry->required && in_variant(entry, variant)) {
            writer_text(writer, entry->name);
        }
    }
}

/* Other keys stay allowed, because later releases may add to a reply. */
static void write_object(describer *schemas, const value_type *type, size_t tag) {
    json_writer *writer = schemas->writer;
    unsigned variant = type->tagged ? VARIANT(tag) : ALL_VARIANTS;
    writer_member(writer, "type", "object");
    writer_key(writer, "properties");
    writer_begin_object(writer);
    if (type->tagged) {
        writer_key(writer, type->fields->name);
        writer_begin_short_object(writer);
        writer_member(writer, "const", type->fields->type->choices[tag]);
        writer_end_object(writer);
    }
    write_properties(schemas, type, variant);
    writer_end_object(writer);
    writer_key(writer, "required");
    writer_begin_short_array(writer);
    write_required(writer, type, variant);
    writer_end_array(writer);
}

static void write_definition(describer *schemas, const value_type *type) {
    json_writer *writer = schemas->writer;
    writer_begin_object(writer);
    writer_member(writer, "description", type->description);
    if (type->tagged) {
        writer_key(writer, "anyOf");
        writer_begin_array(writer);
        for (size_t tag = 0; tag < type->fields->type->count; tag++) {
            writer_begin_object(writer);
            write_object(schemas, type, tag);
            writer_end_object(writer);
        }
        writer_end_array(writer);
    } else {
        write_object(schemas, type, 0);
    }
    writer_end_object(writer);
}

void describe_definitions(describer *schemas) {
    writer_begin_object(schemas->writer);
    for (size_t i = 0; i < schemas->count; i++) { /* The count grows as references are met. */
        writer_key(schemas->writer, schemas->records[i]->name);
        write_definition(schemas, schemas->records[i]);
    }
    writer_end_object(schemas->writer);
}

status describe_document(buffer *out, const value_type *type, error *err) {
    json_writer writer = {.out = out, .indented = true};
    describer schemas = {.writer = &writer, .prefix = "#/$defs/"};
    writer_begin_object(&writer);
    writer_member(&writer, "$schema", "https://json-schema.org/draft/2020-12/schema");
    writer_member(&writer, "title", type->name);
    write_reference(&schemas, type);
    writer_key(&writer, "$defs");
    describe_definitions(&schemas);
    writer_end_object(&writer);
    buffer_append(out, "\n", 1);
    return buffer_check(out, err);
}
