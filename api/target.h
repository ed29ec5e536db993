/* A request's target: its path against a route's pattern, and its query against a field table. */
#ifndef API_TARGET_H
#define API_TARGET_H

#include "schema/codec/field.h"

enum { TARGET_MOST_PARAMETERS = 3 };

/* Part of a target, still percent-encoded. */
typedef struct span {
    const char *start;
    size_t length;
} span;

/* Returns whether the path of `target` fits `pattern`, in which each {name} is one segment, and
 * gives those segments. The path is split before it is decoded, so %2F never divides it. */
bool target_matches(const char *target, const char *pattern,
                    span parameters[TARGET_MOST_PARAMETERS]);

/* Returns the last byte of the path of `target`, less any closing slash. */
char target_last_byte(const char *target);

/* Undoes percent-encoding. Refuses a bad escape, a NUL, and what is not UTF-8. */
status target_decode(span encoded, const char **text, arena *memory, error *err);

/* Reads the query string of `target` into a record of `type`, which may be null if the route takes
 * none. An error points to the parameter, as "/name". */
status target_read_query(const char *target, const value_type *type, void **record, arena *memory,
                         error *err);

#endif
