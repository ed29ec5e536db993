/* How far a KSP save may be advanced. Real saves are often made mid-descent, with crew aboard and
 * manoeuvres pending, so unlike other saves they stop short of trouble unless told not to. */
#ifndef TOOLS_CLI_KSP_COURSE_H
#define TOOLS_CLI_KSP_COURSE_H

#include "schema/records/advance.h"
#include "schema/records/archive.h"
#include "tools/cli/command.h"

/* What turns wall time into save time in a catch-up. */
typedef struct pace_record {
    double rate, max;
} pace_record;

typedef struct course {
    advance_request request; /* For a scratch copy, so never a dry run or a catch-up. */
    pace_record pace;
    bool is_catch_up, is_dry;
    double skipped, calendar_behind; /* As in an advance_reply. */
} course;

/* Reads the flags, and fills in the default stops. */
status course_read(invocation *call, course *plan, error *err);

/* Sets the length of a catch-up from the wall time [s] that has passed, which may be negative. */
void course_catch_up(course *plan, double passed);

/* If the course stops before atmospheres, and a vessel that matters is in one already, fills
 * `reply` with a stop at once. Otherwise leaves its `stopped_by` null. */
status course_check_air(const course *plan, const archive_record *archive, advance_reply *reply,
                        arena *memory, error *err);

#endif
