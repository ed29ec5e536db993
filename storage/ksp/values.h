/* ConfigNode values as numbers and text. The game writes NaN and Infinity as it would any number,
 * so they are read as such; what is no number at all means a damaged file, and is refused. */
#ifndef STORAGE_KSP_VALUES_H
#define STORAGE_KSP_VALUES_H

#include "storage/ksp/config.h"

/* A string literal as a span. */
#define CONFIG_WORD(literal) ((config_span){literal, sizeof(literal) - 1})

/* Reads the `count` numbers, parted by commas, of the value `name` in `node`. They are NaN if there
 * is no such value. */
status config_numbers(const config_entry *node, const char *name, double *numbers, size_t count,
                      error *err);

/* Returns the slip of typing, if any, that keeps `span` from being `count` numbers. */
const char *config_slip(config_span span, size_t count);

/* Reads one number, and refuses a node that lacks it. */
status config_required_number(const config_entry *node, const char *name, double *number,
                              error *err);

/* Returns whether `node` has the value `name`, and it is `text`. */
bool config_value_is(const config_entry *node, const char *name, const char *text);

/* Returns the first node whose value `name` is `wanted`, among `first`, which may be null, and
 * those that config_next finds after it. Null if there is none. */
const config_entry *config_find_named(const config_entry *first, const char *wanted);

/* Copies the text of `value`, with U+FFFD for each byte that is not UTF-8. Null gives null. */
status config_text(const config_entry *value, const char **text, arena *memory, error *err);

#endif
