/* json_loadb, made safe against running out of memory. */
#ifndef SCHEMA_CODEC_TREE_LOAD_H
#define SCHEMA_CODEC_TREE_LOAD_H

#include <jansson.h>

#include "schema/base/status.h"

/* Fails only with STATUS_NO_MEMORY. Text that is not JSON gives a null `*tree`, and `cause`. */
status tree_load(const char *text, size_t length, size_t flags, json_t **tree, json_error_t *cause,
                 error *err);

#endif
