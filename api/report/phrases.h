/* The pieces of a report's lines. Each appends to `out`, and nothing if there is nothing to say. */
#ifndef API_REPORT_PHRASES_H
#define API_REPORT_PHRASES_H

#include "schema/base/buffer.h"
#include "schema/records/report.h"

/* "in 3d 4h", "2h ago" or "now", for a time `offset` [s] from the present. */
void phrase_offset(buffer *out, double offset);

/* A save time, with its date: `utc` if that is not null, else in `kerbol` the game's own. */
void phrase_time(buffer *out, const report_record *report, double time, const char *utc);

/* A Unix time, which may be NaN, to the minute. */
void phrase_wall_time(buffer *out, double calendar);

/* Counts the events from `gravest` to `mildest` that no item tells of. */
void phrase_unlisted(buffer *out, const report_digest *digest, severity gravest, severity mildest);

/* Counts the events of expendable vessels. */
void phrase_expendable(buffer *out, const report_digest *digest);

void phrase_fleet(buffer *out, const report_record *report);
void phrase_funds(buffer *out, const report_record *report);
void phrase_contracts(buffer *out, const report_record *report);
void phrase_crew(buffer *out, const report_record *report);
void phrase_clock(buffer *out, const report_record *report);

#endif
