/* Values made up from field tables, so that a mutator reaches every field and variant, and those
 * that are added later, with no seed that names them. */
#ifndef TESTS_FUZZ_INVENT_H
#define TESTS_FUZZ_INVENT_H

#include <jansson.h>

#include "tests/fuzz/fuzz.h"

/* A target that links mutate_json.c defines this. It describes the member `key` of an input, with
 * a null `type` if there is none. */
field fuzz_describe_member(const char *key);

/* Returns an id or a name that the seeds or the saves are likely to have. */
const char *invent_name(unsigned *seed);

/* Returns a field of the record `type` or of one embedded in it, mostly of the variant that
 * `record` is. `record` may be null. */
const field *invent_field(const value_type *type, const json_t *record, unsigned *seed);

/* Returns a new value that `entry` is likely to take. */
json_t *invent_value(const field *entry, unsigned *seed);

#endif
