#include "schema/records/report.h"

#include <stdio.h>
#include <string.h>

enum { SINCE_SIZE = 128 };

/* In a URL, the '+' of a time zone or an exponent has become a space. */
static status parse_since(const char *text, moment *start, error *err) {
    char mended[SINCE_SIZE];
    char *space =
        snprintf(mended, sizeof mended, "%s", text) < SINCE_SIZE ? strrchr(mended, ' ') : NULL;
    if (space) {
        *space = '+';
        if (moment_parse(mended, start, &(error){0}) == STATUS_OK) {
            return STATUS_OK;
        }
    }
    return moment_parse(text, start, err);
}

/* Whoever types "1d" wants the last day, and whoever gives a bare number copied it from a reply. */
static status check_query(void *record, error *err) {
    report_query *query = record;
    query->start = (moment){NAN, MOMENT_FROM_EPOCH};
    if (!query->since) {
        return STATUS_OK;
    }
    TRY_UNDER(parse_since(query->since, &query->start, err), err, "/since");
    if (query->start.origin == MOMENT_FROM_EPOCH && strpbrk(query->since, "smhdwySHDWY")) {
        query->start = (moment){-fabs(query->start.seconds), MOMENT_FROM_NOW};
    }
    return STATUS_OK;
}

static const char *const FORMATS[] = {"json", "text", "html"};
static const value_type FORMAT = {CHOICE(FORMATS)};
static const field QUERY_FIELDS[] = {
    {FIELD(report_query, since, TEXT_TYPE,
           "A save time in seconds, a date, or how long ago, such as 1d or now-1d. If left out: "
           "where the last catch-up began, else the start of the log.")},
    {FIELD(report_query, horizon, DURATION_TYPE, "How far to look ahead."), .unit = "s",
     BETWEEN(0, TIME_LIMIT), DEFAULT(double, DEFAULT_HORIZON)},
    {FIELD(report_query, format, FORMAT, "HTML is one page that needs nothing else."),
     DEFAULT(report_format, REPORT_JSON)},
};
const value_type REPORT_QUERY = {RECORD(report_query, "query", QUERY_FIELDS, ""),
                                 .check = check_query};

#define COUNT(record, member, text) FIELD(record, member, INTEGER_TYPE, text), .required = true

static const char *const SEVERITIES[] = {"loss", "trouble", "notice", "routine"};
const value_type SEVERITY_CHOICE = {CHOICE(SEVERITIES)};

static const field ITEM_FIELDS[] = {
    {FIELD(report_item, summary, TEXT_TYPE, "A sentence, with names for ids."), .required = true},
    {FIELD(report_item, severity, SEVERITY_CHOICE, "How much it matters."), .required = true},
    {EMBED(report_item, event, EVENT_VIEW)},
    {COUNT(report_item, count, "How many like events it stands for.")},
    {FIELD(report_item, furthest, NUMBER_TYPE, "The time of the one furthest from the present."),
     .unit = "s", .required = true},
    {FIELD(report_item, wall_time, NUMBER_TYPE,
           "The Unix time at which a running clock comes to it, if it lies ahead."),
     .unit = "s"},
};
static const value_type ITEM = {
    RECORD(report_item, "report_item", ITEM_FIELDS,
           "Events that are alike, told by the one nearest to the present.")};

static const field TALLY_FIELDS[] = {
    {FIELD(report_tally, type, EVENT_CHOICE, "Ignore types that you do not know."),
     .required = true},
    {FIELD(report_tally, severity, SEVERITY_CHOICE, "How much they matter."), .required = true},
    {COUNT(report_tally, count, "All of them.")},
    {COUNT(report_tally, expendable, "Those about expendable vessels, which are only counted.")},
    {COUNT(report_tally, unlisted, "The others that no item tells of.")},
};
static const value_type TALLY = {
    RECORD(report_tally, "event_count", TALLY_FIELDS, "How many events there are of one type.")};

static const field DIGEST_FIELDS[] = {
    {COUNT(report_digest, events, "How many in all.")},
    {FIELD(report_digest, counts, TALLY, "The gravest first."), .form = FORM_LIST,
     .required = true},
    {FIELD(report_digest, items, ITEM, "The notable ones."), .form = FORM_LIST, .required = true},
};
static const value_type DIGEST = {
    RECORD(report_digest, "digest", DIGEST_FIELDS, "The events of a span of time, in brief.")};

static const char *const STOPS[] = {NULL, "work", "error"};
static const value_type STOP = {CHOICE(STOPS)};
static const field FORECAST_FIELDS[] = {
    {FIELD(report_forecast, horizon, NUMBER_TYPE, "How far ahead it was to look."), .unit = "s",
     .required = true},
    {FIELD(report_forecast, to, NUMBER_TYPE, "The save time that it reached."), .unit = "s",
     .required = true},
    {FIELD(report_forecast, stopped_by, STOP, "Why it stopped short, or null.")},
    {FIELD(report_forecast, error, TEXT_TYPE, "What the error was.")},
    {EMBED(report_forecast, digest, DIGEST)},
};
static const value_type FORECAST = {
    RECORD(report_forecast, "forecast", FORECAST_FIELDS, "What an advance would bring."),
    .writes_nulls = true};

static const field BODY_FIELDS[] = {
    {FIELD(body_census, body, TEXT_TYPE, "Whose sphere of influence they are in."),
     .required = true},
    {COUNT(body_census, vessels, "How many.")},
    {COUNT(body_census, landed, "Those at rest on its ground or sea.")},
};
const value_type BODY_CENSUS = {
    RECORD(body_census, "body_census", BODY_FIELDS, "The vessels at one body.")};

static const field TOTAL_FIELDS[] = {
    {COUNT(fleet_census, vessels, "Without the two below. Those docked together are one.")},
    {COUNT(fleet_census, expendable, "Debris and the like.")},
    {COUNT(fleet_census, wrecks, "Those destroyed.")},
};
const value_type FLEET_TOTALS = {RECORD(fleet_census, "fleet_totals", TOTAL_FIELDS, "")};

static const field FLEET_FIELDS[] = {
    {EXTENDS(FLEET_TOTALS)},
    {FIELD(fleet_census, bodies, BODY_CENSUS, "Where `vessels` are, the busiest first."),
     .form = FORM_LIST, .required = true},
    {FIELD(fleet_census, set_aside, DAMAGE_RECORD, "Those known to be damaged, if there are any."),
     .form = FORM_LIST},
};
static const value_type FLEET = {
    RECORD(fleet_census, "fleet_census", FLEET_FIELDS, "How many vessels there are, and where.")};

static const field FUNDS_FIELDS[] = {
    {FIELD(report_funds, then, NUMBER_TYPE, "At `since`, or when the ledger began if later."),
     .required = true},
    {FIELD(report_funds, now, NUMBER_TYPE, "At `time`."), .required = true},
};
static const value_type FUNDS = {
    RECORD(report_funds, "funds_change", FUNDS_FIELDS, "The balance at both ends of the past.")};

static const field CONTRACT_FIELDS[] = {
    {COUNT(contract_census, active, "Accepted and open.")},
    {COUNT(contract_census, offered, "Not yet accepted.")},
    {COUNT(contract_census, completed, "Ever.")},
    {COUNT(contract_census, failed, "Ever.")},
};
const value_type CONTRACT_CENSUS = {
    RECORD(contract_census, "contract_census", CONTRACT_FIELDS, "Contracts, counted by status.")};

static const field CREW_FIELDS[] = {
    {COUNT(crew_census, aboard, "In a vessel.")},
    {COUNT(crew_census, available, "In none.")},
    {COUNT(crew_census, lost, "Ever.")},
};
const value_type CREW_CENSUS = {
    RECORD(crew_census, "crew_census", CREW_FIELDS, "Crew, counted by status.")};

static const field REPORT_FIELDS[] = {
    {FIELD(report_record, save, ID_TYPE, "The save's id."), .required = true},
    {FIELD(report_record, name, TEXT_TYPE, "The save's name.")},
    {FIELD(report_record, system, TEXT_TYPE, "The name of its system.")},
    {FIELD(report_record, headline, TEXT_TYPE, "The whole in one line."), .required = true},
    {FIELD(report_record, time, NUMBER_TYPE, "The save's time."), .unit = "s", .required = true},
    {UTC_FIELD(report_record)},
    {FIELD(report_record, since, NUMBER_TYPE, "Where `past` begins; null for the whole log."),
     .unit = "s"},
    {FIELD(report_record, clock, CLOCK_RECORD, "The save's clock.")},
    {FIELD(report_record, past, DIGEST, "What happened. Items go by severity, then time.")},
    {FIELD(report_record, forecast, FORECAST,
           "What comes next. Losses and trouble go by time, and notices follow.")},
    {FIELD(report_record, deadlines, ITEM,
           "The contracts still open where the forecast ends, each as its failure; soonest first."),
     .form = FORM_LIST, .required = true},
    {COUNT(report_record, more_deadlines, "How many later ones are left out.")},
    {FIELD(report_record, fleet, FLEET, "At `time`.")},
    {FIELD(report_record, funds, FUNDS, "Null if the save has none."), .form = FORM_OPTIONAL},
    {FIELD(report_record, contracts, CONTRACT_CENSUS, "At `time`.")},
    {FIELD(report_record, crew, CREW_CENSUS, "At `time`.")},
};
const value_type REPORT_RECORD = {
    RECORD(report_record, "report", REPORT_FIELDS, "What happened, and what will go wrong next."),
    .writes_nulls = true};
