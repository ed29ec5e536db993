/* vesseld approaches: when a vessel comes closest to another, or to a body. */
#include "tools/cli/span_list.h"

static void add_approach(table *grid, const json_t *approach) {
    table_add(grid, member_time(approach, "time", "utc").text);
    table_add(grid, units_distance(member_number(approach, "distance")).text);
    table_add(grid, units_speed(member_number(approach, "speed")).text);
}

static const listing APPROACH_LISTING = {(const char *const[]){"TIME", ">DISTANCE", ">SPEED", NULL},
                                         add_approach, "no approaches\n"};

static status run(invocation *call, error *err) {
    return span_list_show(call, "approaches", call->operands[2], &APPROACH_LISTING, err);
}

const command APPROACHES_COMMAND = {
    .name = "approaches",
    .operands = "SAVE VESSEL TARGET",
    .summary = "List a vessel's closest approaches, past or predicted",
    .least_operands = 3,
    .most_operands = 3,
    .flags = SPAN_FLAGS,
    .reads_ksp = true,
    .details = "TARGET is a vessel's id, or else a body's name. Each row is a time at which the\n"
               "distance between their centres stops falling. It changes nothing in the save.\n",
    .examples = "  vesseld approaches career tug station --to now+1d\n"
                "  vesseld approaches career tug Mun --to now+30d --json\n",
    .run = run,
};
