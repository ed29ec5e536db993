/* vesseld eclipses: when a vessel is in shadow. */
#include "tools/cli/span_list.h"

static void add_eclipse(table *grid, const json_t *eclipse) {
    table_add(grid, member_time(eclipse, "start", "start_utc").text);
    table_add(grid, member_time(eclipse, "end", "end_utc").text);
    table_add(grid, units_duration(member_number(eclipse, "duration")).text);
    table_add(grid, member_text(eclipse, "body"));
    table_add(grid, member_text(eclipse, "star"));
}

static const listing ECLIPSE_LISTING = {
    (const char *const[]){"START", "END", "DURATION", "BODY", "STAR", NULL}, add_eclipse,
    "no eclipses\n"};

static status run(invocation *call, error *err) {
    return span_list_show(call, "eclipses", NULL, &ECLIPSE_LISTING, err);
}

const command ECLIPSES_COMMAND = {
    .name = "eclipses",
    .operands = "SAVE VESSEL",
    .summary = "List when a vessel is in shadow, past or predicted",
    .least_operands = 2,
    .most_operands = 2,
    .flags = SPAN_FLAGS,
    .reads_ksp = true,
    .details = "Each row is a passage through one body's shadow, or a night on the ground, cut to\n"
               "the span. It changes nothing in the save.\n",
    .examples = "  vesseld eclipses career tug\n"
                "  vesseld eclipses career tug --from 0 --to now+3d --json\n",
    .run = run,
};
