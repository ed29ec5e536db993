#include "schema/records/advance.h"

#include "schema/records/limits.h"

static status check_advance(void *record, error *err) {
    const advance_request *request = record;
    if (!isnan(request->by) + !isnan(request->to.seconds) + request->catch_up != 1) {
        return INVALID(err, "", "an advance needs exactly one of `by`, `to` and `catch_up`");
    }
    return STATUS_OK;
}

static const field REQUEST_FIELDS[] = {
    {FIELD(advance_request, by, DURATION_TYPE, "How far."), .unit = "s", BETWEEN(0, TIME_LIMIT)},
    {FIELD(advance_request, to, MOMENT_TYPE, "Until when; never backwards."), .unit = "s"},
    {FIELD(advance_request, catch_up, BOOLEAN_TYPE, "As far as the save's clock says."),
     DEFAULT(bool, false)},
    STOP_FIELDS(advance_request, .fallback = NULL),
    {FIELD(advance_request, budget, DURATION_TYPE,
           "Of wall time; at most 30 s over HTTP, but for a job."),
     .unit = "s", ABOVE(0, TIME_LIMIT)},
    {FIELD(advance_request, dry_run, BOOLEAN_TYPE, "Say what would happen, and change nothing."),
     DEFAULT(bool, false)},
};
const value_type ADVANCE_REQUEST = {
    RECORD(advance_request, "advance", REQUEST_FIELDS, "Moves a save's time on."),
    .check = check_advance};

static const field REPLY_FIELDS[] = {
    {FIELD(advance_reply, from, NUMBER_TYPE, "The time before."), .unit = "s", .required = true},
    {FIELD(advance_reply, to, NUMBER_TYPE, "The time now."), .unit = "s", .required = true},
    {FIELD(advance_reply, target, NUMBER_TYPE, "The time that was asked for."), .unit = "s",
     .required = true},
    {FIELD(advance_reply, stopped_by, TEXT_TYPE,
           "Null, the type of `event`, budget, shutdown, cancelled or clock_stopped.")},
    {FIELD(advance_reply, event, EVENT_VIEW, "The one that it stopped at, or short of."),
     .form = FORM_OPTIONAL},
    {FIELD(advance_reply, events, INTEGER_TYPE, "How many it logged."), .required = true},
    {UTC_FIELD(advance_reply)},
    {FIELD(advance_reply, dry_run, BOOLEAN_TYPE, "Whether nothing was kept."),
     DEFAULT(bool, false)},
    {FIELD(advance_reply, preview, EVENT_VIEW, "The first 100 events of a dry run."),
     .form = FORM_LIST},
    {FIELD(advance_reply, skipped, NUMBER_TYPE,
           "Save time that a catch-up gave up, at `max_catch_up` or an event."),
     .unit = "s"},
    {FIELD(advance_reply, calendar_behind, NUMBER_TYPE,
           "How far the wall clock is behind the last catch-up, if it has gone back."),
     .unit = "s"},
};
const value_type ADVANCE_REPLY = {
    RECORD(advance_reply, "advanced", REPLY_FIELDS, "What an advance did."), .writes_nulls = true};
