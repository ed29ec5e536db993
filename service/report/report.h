/* Gathers a report. Its forecast is no estimate: it runs the very world that an advance would. */
#ifndef SERVICE_REPORT_REPORT_H
#define SERVICE_REPORT_REPORT_H

#include "schema/records/report.h"
#include "service/world/world.h"

/* `live` must be a reader's, for it is left in the future and may only be abandoned. The report
 * lasts until then. A forecast that cannot be finished says so, and is no failure. */
status report_gather(world *live, const report_query *query, report_record *report, arena *memory,
                     error *err);

#endif
