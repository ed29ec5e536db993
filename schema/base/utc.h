/* Calendar dates in UTC, to and from the uniform time that ephemerides use: TDB seconds past J2000.
 * ERFA supplies the calendar, the leap seconds and TDB - TT. Any thread may call these. */
#ifndef SCHEMA_BASE_UTC_H
#define SCHEMA_BASE_UTC_H

#include <stdbool.h>

#include "schema/base/status.h"

enum { UTC_TEXT_SIZE = 40 };

/* Returns whether `text` begins as a date does, with four digits, a hyphen and a digit. No number
 * or duration does. */
bool utc_looks_like_date(const char *text);

/* Reads an RFC 3339 date and time, or a bare date, which means midnight UTC. A time without a zone
 * is refused as ambiguous, and so is a second 60 that was not a leap second. */
status utc_parse(const char *text, double *seconds, error *err);

/* Writes the time as in "2017-01-01T00:00:00.25Z": to the microsecond, without trailing zeros.
 * Over 272 years from J2000 a double is coarser than that, and only the digits that it holds are
 * written. Returns false, with an empty text, outside the years 0001 to 9999. */
bool utc_format(double seconds, char text[UTC_TEXT_SIZE]);

/* Returns the time at which a clock on Earth has counted `elapsed` [s] since `start`. It is within
 * 4 ms of their sum. */
double utc_after(double start, double elapsed);

#endif
