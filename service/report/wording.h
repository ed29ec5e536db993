/* Events as sentences. An event's message is a clause about its vessel, in the past tense and with
 * ids; a sentence has a subject, names, and the right tense. */
#ifndef SERVICE_REPORT_WORDING_H
#define SERVICE_REPORT_WORDING_H

#include "schema/records/report.h"
#include "service/world/world.h"

typedef enum tense { TENSE_PAST, TENSE_FUTURE } tense;

/* Gives each item its `summary`. */
status wording_summarize(world *live, report_items items, tense when, arena *memory, error *err);

/* Gives a report that is otherwise complete its `headline`. */
status wording_headline(report_record *report, arena *memory, error *err);

#endif
