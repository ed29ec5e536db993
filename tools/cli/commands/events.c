/* vesseld events: the log of what has happened. */
#include "schema/records/request.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/flags.h"
#include "tools/cli/session.h"

static void add_event(table *grid, const json_t *event) {
    table_add(grid, units_count(member_number(event, "seq"), NULL).text);
    table_add(grid, member_time(event, "time", "utc").text);
    table_add(grid, member_text(event, "type"));
    table_add(grid, member_text(event, "vessel"));
    table_add(grid, member_text(event, "message"));
}

const listing EVENT_LISTING = {
    (const char *const[]){">SEQ", "TIME", "TYPE", "VESSEL", "MESSAGE", NULL}, add_event,
    "no events\n"};

static status list(session *save, const void *route, error *err) {
    const char *target = NULL;
    TRY(session_target(save, route, &target, err));
    return pages_show(save->call, &save->link, target, &EVENT_LISTING, err);
}

static status run(invocation *call, error *err) {
    events_query query;
    const char *route = NULL;
    TRY(flags_decode(call, &EVENTS_QUERY, &query, err));
    TRY(flags_route(call, &EVENTS_QUERY, "/events", &route, err));
    return session_run(call, call->operands[0], ACCESS_READ, list, route, err);
}

static const flag FLAGS[] = {
    {"after", "SEQ", "only those later in the log than this"},
    {"vessel", "ID", "only this vessel's"},
    {"type", "TYPE", "only this type, such as soi_change or impact"},
    {0},
};

const command EVENTS_COMMAND = {
    .name = "events",
    .operands = "SAVE",
    .summary = "List what has happened in a save",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .reads_ksp = true,
    .details = "The oldest comes first.\n",
    .examples = "  vesseld events career\n"
                "  vesseld events career --vessel tug --type soi_change\n"
                "  vesseld events career --after 120 --json\n",
    .run = run,
};
