/* Records to JSON, with keys in the order of their field table. */
#ifndef SCHEMA_CODEC_ENCODE_H
#define SCHEMA_CODEC_ENCODE_H

#include "schema/codec/field.h"
#include "schema/codec/writer.h"

/* Writes one value of `type`, or null if it was left out. */
void encode_value(json_writer *writer, const value_type *type, const void *value);

/* Writes the value that the field has in `record`, without its key. */
void encode_field(json_writer *writer, const field *entry, const void *record);

/* Tells whether the field is written alike in the two records. */
status encode_compare(const field *entry, const void *a, const void *b, bool *same, error *err);

/* Appends `record` to `out` as a whole document, which ends in a line break. */
status encode_document(buffer *out, const value_type *type, const void *record, bool indented,
                       error *err);

#endif
