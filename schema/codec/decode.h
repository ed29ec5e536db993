/* JSON to records. Whatever decodes has the types and ranges that its table states; a failure
 * carries a JSON Pointer to the value at fault. A key set to null counts as left out. */
#ifndef SCHEMA_CODEC_DECODE_H
#define SCHEMA_CODEC_DECODE_H

#include "schema/codec/field.h"

struct json_t;

/* Fills `record` from a parsed object. Its strings and lists go in `memory`. */
status decode_record(const value_type *type, struct json_t *json, void *record, arena *memory,
                     error *err);

/* The same from text, in any encoding that document_parse takes. */
status decode_document(const value_type *type, const char *bytes, size_t length, void *record,
                       arena *memory, error *err);

/* Fills one field of `record` from the text of its value. */
status decode_field_text(const field *entry, const char *bytes, size_t length, void *record,
                         arena *memory, error *err);

/* Replaces `record` by itself with a JSON merge patch applied. */
status decode_patch(const value_type *type, struct json_t *patch, void *record, arena *memory,
                    error *err);

#endif
