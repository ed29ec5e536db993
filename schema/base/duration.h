/* Times and durations as people type them: "90m", "1d 6h", "now+30d", or a date. */
#ifndef SCHEMA_BASE_DURATION_H
#define SCHEMA_BASE_DURATION_H

#include "schema/base/arena.h"

/* Times lie within this many seconds of a save's epoch. */
#define TIME_LIMIT 1e13
#define SECONDS_PER_DAY 86400.0

typedef enum moment_origin { MOMENT_FROM_EPOCH, MOMENT_FROM_NOW, MOMENT_FROM_J2000 } moment_origin;

/* A time that may depend on the save's clock. `seconds` is NaN when it was left out. */
typedef struct moment {
    double seconds;
    moment_origin origin;
} moment;

/* What a moment is measured against. */
typedef struct timeline {
    double now;
    double epoch; /* TDB seconds past J2000, or NaN for a save that knows no dates. */
} timeline;

/* Reads a number of seconds, or terms with the units s m h d w y kd ky. A sign in front applies
 * to the whole. */
status duration_parse(const char *text, double *seconds, error *err);

/* Reads a duration since the epoch, "now" with an optional signed duration, or a UTC date. */
status moment_parse(const char *text, moment *result, error *err);

/* Gives the save time that `when` means, which is now if it was left out. Refuses one that is
 * past TIME_LIMIT. */
status moment_resolve(moment when, timeline clock, double *time, error *err);

/* Gives the UTC date of a save time, or null if there is none. */
status timeline_date(timeline clock, double time, const char **utc, arena *memory, error *err);

#endif
