/* vesseld report: what happened, and what will go wrong next. The route does the writing. */
#include "schema/records/report.h"
#include "tools/cli/arguments.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"
#include "tools/cli/session.h"

static status fetch(session *save, const void *route, error *err) {
    invocation *call = save->call;
    status result = session_send(save, "GET", route, NULL, err);
    if (result != STATUS_OK) {
        flags_blame(call, err);
        return result;
    }
    return output_deliver(call, &save->link.reply.body, err);
}

/* Returns the route, with a format unless --format gives one. */
static const char *choose_route(const invocation *call, const char *output) {
    if (flag_value(call, "format")) {
        return "/report";
    }
    if (call->json || text_has_ending(output, ".json")) {
        return "/report?format=json";
    }
    bool is_page = text_has_ending(output, ".html") || text_has_ending(output, ".htm");
    return is_page ? "/report?format=html" : "/report?format=text";
}

static status run(invocation *call, error *err) {
    const char *output = flag_value(call, "output") ? flag_value(call, "output") : "";
    const char *route = NULL;
    report_query query;
    TRY(flags_decode(call, &REPORT_QUERY, &query, err));
    if (call->json && query.format != REPORT_JSON) {
        return MISUSE(call, err, "--json and --format ask for different things");
    }
    TRY(output_check(call, "a report", err));
    TRY(flags_route(call, &REPORT_QUERY, choose_route(call, output), &route, err));
    return session_run(call, call->operands[0], ACCESS_READ, fetch, route, err);
}

static const flag FLAGS[] = {
    {"since", "TIME", "how long ago, such as 1d; a date; or a save time in seconds"},
    {"horizon", "TIME", "how far to look ahead (30d)"},
    {"format", "FORMAT", "text (the default), json, or html: one page that needs nothing else"},
    {"output", "FILE", "write it there; a name that ends in .html or .json sets the format"},
    {0},
};

const command REPORT_COMMAND = {
    .name = "report",
    .operands = "SAVE",
    .summary = "Say what happened, and what will go wrong next",
    .least_operands = 1,
    .most_operands = 1,
    .flags = FLAGS,
    .reads_ksp = true,
    .details =
        "Without --since it starts where the last catch-up began, or else at the start of\n"
        "the log. The forecast is what an advance would do. It changes nothing in the save.\n",
    .examples = "  vesseld report career\n"
                "  vesseld report career --since 1d --horizon 1y\n"
                "  vesseld report persistent.sfs --output report.html\n",
    .run = run,
};
