/* Where a save stands: its fleet, funds, contracts and crew. */
#ifndef SERVICE_REPORT_STANDING_H
#define SERVICE_REPORT_STANDING_H

#include "schema/records/report.h"
#include "service/world/world.h"

/* Fills those members of a report that has its `since`. The world must not yet have been run. */
status standing_take(world *live, report_record *report, arena *memory, error *err);

/* Fills the deadlines of a report that has its forecast, from the world as that left it. */
status standing_list_deadlines(world *live, report_record *report, arena *memory, error *err);

#endif
