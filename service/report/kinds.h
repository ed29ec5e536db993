/* How much each type of event matters, and what it is called. */
#ifndef SERVICE_REPORT_KINDS_H
#define SERVICE_REPORT_KINDS_H

#include "schema/base/units.h"
#include "schema/records/report.h"

severity kind_severity(event_kind kind);

/* Gives "1 launch" or "3 launches". */
quantity_text kind_count(event_kind kind, int64_t count);

#endif
