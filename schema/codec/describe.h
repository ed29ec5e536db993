/* Field tables to JSON Schema (draft 2020-12), for the schema files and for OpenAPI. */
#ifndef SCHEMA_CODEC_DESCRIBE_H
#define SCHEMA_CODEC_DESCRIBE_H

#include "schema/codec/field.h"
#include "schema/codec/writer.h"

enum { DESCRIBE_MOST_RECORDS = 256 };

/* Remembers the records that have been referred to, so that each is defined once. */
typedef struct describer {
    json_writer *writer;
    const char *prefix; /* What a record's name follows in a reference, such as "#/$defs/". */
    const value_type *records[DESCRIBE_MOST_RECORDS];
    size_t count;
} describer;

/* Writes a schema that refers to the record `type`. */
void describe_reference(describer *schemas, const value_type *type);

/* Writes the schema of one field's value. */
void describe_field(describer *schemas, const field *entry);

/* Writes an object that defines every record referred to, directly or not. */
void describe_definitions(describer *schemas);

/* Appends a whole schema document for the record `type`. */
status describe_document(buffer *out, const value_type *type, error *err);

#endif
