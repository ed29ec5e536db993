/* JSON text to a tree: the one place that deals with encodings, and bounds depth and memory. */
#ifndef SCHEMA_CODEC_DOCUMENT_H
#define SCHEMA_CODEC_DOCUMENT_H

#include <jansson.h>

#include "schema/base/status.h"

enum { DOCUMENT_MOST_DEPTH = 64 };

/* Parses UTF-8 or UTF-16, with a byte order mark or without. Refuses a repeated key. A failure
 * gives the line and column. The caller frees `*tree` with json_decref. */
status document_parse(const char *bytes, size_t length, json_t **tree, error *err);

/* The same for text from the network: it also refuses one whose tree would be out of all proportion
 * to it. What a save has once taken in must not be read back this way. */
status document_parse_sparingly(const char *bytes, size_t length, json_t **tree, error *err);

/* Applies a JSON merge patch (RFC 7396) to the object `target`. */
status document_merge(json_t *target, json_t *patch, error *err);

#endif
