/* Edits to a ConfigNode text, gathered in any order and applied in one pass. Every byte that no
 * edit covers is copied, so the byte order mark, line ends, indentation and comments stay. */
#ifndef STORAGE_KSP_WRITING_PATCH_H
#define STORAGE_KSP_WRITING_PATCH_H

#include "schema/base/buffer.h"
#include "storage/ksp/config.h"

typedef struct patch_edit {
    config_span old;
    const char *text;
} patch_edit;

/* Start one as (config_patch){.source = ..., .memory = ...}. */
typedef struct config_patch {
    config_span source;
    LIST_OF(patch_edit) edits;
    arena *memory;
} config_patch;

/* Sets a value. The format has no escapes, so text that would change its structure is refused. */
status patch_text(config_patch *patch, const config_entry *value, const char *text, error *err);

/* Sets a value to a finite number, in a form that reads back exactly. One that is that number
 * already keeps its spelling. */
status patch_number(config_patch *patch, const config_entry *value, double number, error *err);

/* Removes a value or a node, and with it the lines that it has to itself. */
status patch_remove(config_patch *patch, const config_entry *entry, error *err);

/* Appends the edited text to `out`. Edits that overlap are refused. */
status patch_apply(config_patch *patch, buffer *out, error *err);

#endif
