/* The leaves of decoding: one JSON value to one C value, within its field's range. */
#ifndef SCHEMA_CODEC_SCALAR_H
#define SCHEMA_CODEC_SCALAR_H

#include <jansson.h>

#include "schema/codec/field.h"

/* Reads `json` into `value`, which is of the field's type and is no record. */
status scalar_decode(const field *entry, json_t *json, void *value, arena *memory, error *err);

/* Refuses `json` because it is not what `wanted` describes, and says what it is. */
status scalar_mismatch(const char *wanted, const json_t *json, error *err);

#endif
