#include "schema/records/request.h"

#include "schema/records/limits.h"

static const field OBSERVER_FIELDS[] = {
    {FIELD(observer_request, lease, DURATION_TYPE,
           "Save time after which it lapses, unless it is put again; never if left out."),
     .unit = "s", BETWEEN(0.001, TIME_LIMIT)},
};
const value_type OBSERVER_REQUEST = {
    RECORD(observer_request, "observer", OBSERVER_FIELDS, "Makes a vessel an observer.")};

#define QUERY(record, table) RECORD(record, "query", table, "")

static const field PAGE_FIELDS[] = {
    {FIELD(page_query, limit, INTEGER_TYPE, "The most items in the reply."),
     BETWEEN(1, MOST_PAGE_ITEMS), DEFAULT(int64_t, 100)},
    {FIELD(page_query, cursor, ID_TYPE, "The `next` of the page before.")},
};
const value_type PAGE_QUERY = {QUERY(page_query, PAGE_FIELDS)};

static const field FRAME_FIELDS[] = {
    {FIELD(frame_query, frame, FRAME_CHOICE, "Inertial axes, or those that turn with the body."),
     DEFAULT(frame_kind, FRAME_INERTIAL)},
    {FIELD(frame_query, body, TEXT_TYPE, "Relative to this body, and not the vessel's own.")},
};
static const value_type FRAME_QUERY = {QUERY(frame_query, FRAME_FIELDS)};

static const field STATE_FIELDS[] = {
    {FIELD(state_query, time, MOMENT_TYPE, "Past or future; now if left out."), .unit = "s"},
    {EMBED(state_query, frame, FRAME_QUERY)},
};
const value_type STATE_QUERY = {QUERY(state_query, STATE_FIELDS)};

static const field STATES_FIELDS[] = {
    {EMBED(states_query, state, STATE_QUERY)},
    {EMBED(states_query, page, PAGE_QUERY)},
};
const value_type STATES_QUERY = {QUERY(states_query, STATES_FIELDS)};

static const field BODY_FIELDS[] = {
    {FIELD(body_query, time, MOMENT_TYPE, "Past or future; now if left out."), .unit = "s"},
    {FIELD(body_query, body, TEXT_TYPE, "Relative to this body, and not its parent.")},
};
const value_type BODY_QUERY = {QUERY(body_query, BODY_FIELDS)};

static status check_trajectory(void *record, error *err) {
    const trajectory_query *query = record;
    if (query->samples != NO_INTEGER && !isnan(query->step)) {
        return INVALID(err, "/step", "give `samples` or `step`, not both");
    }
    return STATUS_OK;
}

static const char *const FORMATS[] = {"json", "csv", "oem", "czml", "svg"};
static const value_type FORMAT = {CHOICE(FORMATS)};
static const field TRAJECTORY_FIELDS[] = {
    {FIELD(trajectory_query, from, MOMENT_TYPE, "Now if left out."), .unit = "s"},
    {FIELD(trajectory_query, to, MOMENT_TYPE, "If left out: one orbit later, else one day."),
     .unit = "s"},
    {FIELD(trajectory_query, samples, INTEGER_TYPE, "How many, both ends included; 100."),
     BETWEEN(2, MOST_SAMPLES)},
    {FIELD(trajectory_query, step, DURATION_TYPE, "Between samples; the last is at `to`."),
     .unit = "s", ABOVE(0, TIME_LIMIT)},
    {EMBED(trajectory_query, frame, FRAME_QUERY)},
    {FIELD(trajectory_query, fields, TEXT_TYPE,
           "What to add to each sample, with commas between: utc, surface, sunlight, mass, "
           "resources, or resources.NAME for one.")},
    {FIELD(trajectory_query, format, FORMAT,
           "CSV of the samples, a CCSDS OEM, CZML, or a picture."),
     DEFAULT(trajectory_format, FORMAT_JSON)},
};
const value_type TRAJECTORY_QUERY = {QUERY(trajectory_query, TRAJECTORY_FIELDS),
                                     .check = check_trajectory};

static const field SPAN_FIELDS[] = {
    {FIELD(span_query, from, MOMENT_TYPE, "Now if left out."), .unit = "s"},
    {FIELD(span_query, to, MOMENT_TYPE, "If left out: one orbit later, else one day."),
     .unit = "s"},
    {EMBED(span_query, page, PAGE_QUERY)},
};
const value_type SPAN_QUERY = {QUERY(span_query, SPAN_FIELDS)};

static const field APPROACHES_FIELDS[] = {
    {FIELD(approaches_query, target, TEXT_TYPE, "A vessel's id, or else a body's name."),
     .required = true},
    {EMBED(approaches_query, span, SPAN_QUERY)},
};
const value_type APPROACHES_QUERY = {QUERY(approaches_query, APPROACHES_FIELDS)};

static const field EVENTS_FIELDS[] = {
    {FIELD(events_query, after, INTEGER_TYPE, "Only those with a later `seq`."), BETWEEN(0, 1e15),
     DEFAULT(int64_t, 0)},
    {FIELD(events_query, vessel, ID_TYPE, "Only this vessel's.")},
    {FIELD(events_query, type, EVENT_CHOICE, "Only this type.")},
    {EMBED(events_query, page, PAGE_QUERY)},
};
const value_type EVENTS_QUERY = {QUERY(events_query, EVENTS_FIELDS)};

static const field IMPORT_FIELDS[] = {
    {FIELD(import_query, replace, BOOLEAN_TYPE, "Whether a save of this id may be replaced."),
     DEFAULT(bool, false)},
};
const value_type IMPORT_QUERY = {QUERY(import_query, IMPORT_FIELDS)};

static const field IMPORTED_FIELDS[] = {
    {FIELD(import_reply, id, ID_TYPE, "The save's."), .required = true},
    {FIELD(import_reply, time, NUMBER_TYPE, "The save's."), .unit = "s", .required = true},
    {FIELD(import_reply, vessels, INTEGER_TYPE, "How many."), .required = true},
    {FIELD(import_reply, parts, INTEGER_TYPE, "How many, on all vessels."), .required = true},
    {FIELD(import_reply, designs, INTEGER_TYPE, "How many."), .required = true},
    {FIELD(import_reply, events, INTEGER_TYPE, "How many."), .required = true},
};
const value_type IMPORT_REPLY = {
    RECORD(import_reply, "imported", IMPORTED_FIELDS, "What an import brought in.")};

static const field HEALTH_FIELDS[] = {
    {FIELD(health_reply, status, TEXT_TYPE, "Always \"ok\"."), .required = true},
    {FIELD(health_reply, version, TEXT_TYPE, "Of vesseld."), .required = true},
};
const value_type HEALTH_REPLY = {RECORD(health_reply, "health", HEALTH_FIELDS, "A sign of life.")};

static const field PROBLEM_FIELDS[] = {
    {FIELD(problem_record, status, INTEGER_TYPE, "The HTTP status."), .required = true},
    {FIELD(problem_record, title, TEXT_TYPE, "The kind of problem."), .required = true},
    {FIELD(problem_record, detail, TEXT_TYPE, "The place and the cause."), .required = true},
    {FIELD(problem_record, code, TEXT_TYPE, "Stable, for programs."), .required = true},
    {FIELD(problem_record, pointer, TEXT_TYPE, "A JSON Pointer to the value at fault.")},
    {FIELD(problem_record, line, INTEGER_TYPE, "Where the body became unreadable.")},
    {FIELD(problem_record, column, INTEGER_TYPE, "Where the body became unreadable.")},
};
const value_type PROBLEM_RECORD = {
    RECORD(problem_record, "problem", PROBLEM_FIELDS, "An error, as RFC 9457 lays it out.")};
