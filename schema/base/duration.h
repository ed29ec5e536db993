/* Times and durations as people type them: "90m", "1d 6h", "now+30d". */
#ifndef SCHEMA_BASE_DURATION_H
#define SCHEMA_BASE_DURATION_H

#include "schema/base/status.h"

/* Times lie within this many seconds of a save's epoch. */
#define TIME_LIMIT 1e13
#define SECONDS_PER_DAY 86400.0

typedef enum moment_origin { MOMENT_FROM_EPOCH, MOMENT_FROM_NOW } moment_origin;

/* A time that may depend on the save's clock. `seconds` is NaN when it was left out. */
typedef struct moment {
    double seconds;
    moment_origin origin;
} moment;

/* Reads a number of seconds, or terms with the units s m h d w y kd ky. A sign in front applies
 * to the whole. */
status duration_parse(const char *text, double *seconds, error *err);

/* Reads a duration since the epoch, or "now" with an optional signed duration. */
status moment_parse(const char *text, moment *result, error *err);

/* Gives the save time that `when` means, which is `now` if it was left out. Refuses one that is
 * past TIME_LIMIT. */
status moment_resolve(moment when, double now, double *time, error *err);

#endif
