/* Values read as leniently as the game reads configs, which people write by hand. Nothing here
 * fails: what is unusable comes back as NaN. Any `node` may be null, and then has no values. */
#ifndef STORAGE_KSP_RATINGS_H
#define STORAGE_KSP_RATINGS_H

#include "storage/ksp/config.h"

/* The game states masses in tonnes, forces in kN and torques in kN·m. */
#define KILO 1000.0

/* Each returns the first such child, or null. */
const config_entry *rating_value(const config_entry *node, const char *name);
const config_entry *rating_node(const config_entry *node, const char *name);

/* Reads up to `most` numbers, parted by commas or spaces, from the start of `value`, which may be
 * null. Returns how many there were, and makes the rest NaN. */
size_t rating_list(const config_entry *value, double *numbers, size_t most);

/* Returns the slip of typing, such as "1,5", that would spoil `value` as one number, or null. */
const char *rating_slip(const config_entry *value);

/* Returns the first number of the value `name`, or `fallback` if there is no such value. */
double rating_number(const config_entry *node, const char *name, double fallback);

/* Returns whether the value `name` is `word`, in any letter case. */
bool rating_is(const config_entry *node, const char *name, const char *word);

/* Returns True or False, or `fallback` if the value is neither. */
bool rating_flag(const config_entry *node, const char *name, bool fallback);

/* Returns whether `value`, which may be null, has `word` among those that commas part. */
bool rating_lists(const config_entry *value, const char *word);

/* Returns whether both values are there, and have the same text. */
bool rating_same(const config_entry *a, const config_entry *b);

#endif
