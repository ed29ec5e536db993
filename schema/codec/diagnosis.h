/* Why a text is not JSON, in the words of whoever typed it. jansson tells only what it expected. */
#ifndef SCHEMA_CODEC_DIAGNOSIS_H
#define SCHEMA_CODEC_DIAGNOSIS_H

#include <jansson.h>

#include "schema/base/status.h"

/* Fills `err` with the cause and place of jansson's `failure` to read UTF-8 `text`. */
status diagnose_json(const char *text, size_t length, const json_error_t *failure, error *err);

/* Returns the index of the quote that closes the string opened at `open`, or one past the text. */
size_t json_string_end(const char *text, size_t length, size_t open);

#endif
