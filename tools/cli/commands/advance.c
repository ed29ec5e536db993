/* vesseld advance: moves a save's time on, by hand or from cron. */
#include "tools/cli/ksp/advance.h"
#include "tools/cli/advancing.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/each_save.h"

static status advance(session *save, const void *request, error *err) {
    json_t *outcome = NULL;
    TRY(advancing_send(save, request, &outcome, err));
    status result = advancing_print(save->call, save->id, outcome, err);
    json_decref(outcome);
    return result;
}

static status advance_save(invocation *call, const char *operand, const void *request, error *err) {
    save_access access = flag_value(call, "dry-run") ? ACCESS_READ : ACCESS_WRITE;
    return session_run(call, operand, access, advance, request, err);
}

static status refuse_ksp_flags(invocation *call, error *err) {
    static const char *const NAMES[] = {"rate",     "max",    "output",    "keep",
                                        "gamedata", "system", "fly-nodes", "resources"};
    enum { CLOCK_NAMES = 2 };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (flag_value(call, NAMES[i])) {
            return MISUSE(call, err, "--%s is for a KSP save (.sfs)%s", NAMES[i],
                          i < CLOCK_NAMES ? "; any other has a clock, which `vesseld clock` sets"
                                          : "");
        }
    }
    return STATUS_OK;
}

static status run(invocation *call, error *err) {
    const char *operand = call->operands[0];
    if (!operand == !flag_value(call, "all")) {
        return MISUSE(call, err, "advance takes either SAVE or --all");
    }
    if (operand && file_classify(operand, FILE_DATABASE) == FILE_KSP_SAVE) {
        return ksp_advance(call, err);
    }
    TRY(refuse_ksp_flags(call, err));
    json_t *request = NULL;
    status result = advancing_request(call, &request, err);
    if (result == STATUS_OK) {
        result = operand ? advance_save(call, operand, request, err)
                         : each_save_run(call, advance_save, request, err);
    }
    json_decref(request);
    return result;
}

static const flag FLAGS[] = {
    {"by", "TIME", "this far: seconds, or text such as 90m or \"1d 6h\""},
    {"to", "TIME", "until this time since the epoch, or this date; never backwards"},
    {"budget", "TIME", "stop short after this much wall time"},
    {"catch-up", NULL, "as far as the wall time since the last run"},
    {"all", NULL, "every save in --data, side by side"},
    {"stop-on", "TYPES", "stop at the first of these events, as impact,alarm"},
    {"stop-before", "TYPES", "stop short of the first of these events; none lifts a default"},
    {"margin", "TIME", "how far short (5m)"},
    {"dry-run", NULL, "say what would happen, and change nothing"},
    {"rate", "N", "for a .sfs: save seconds to a wall second in --catch-up (1)"},
    {"max", "TIME", "for a .sfs: the most save time that --catch-up makes up"},
    {"output", "FILE", "for a .sfs: write here, and leave the file as it is"},
    {"keep", "N", "for a .sfs: how many backups (14)"},
    {0},
};

const command ADVANCE_COMMAND = {
    .name = "advance",
    .operands = "SAVE|--all",
    .summary = "Move a save's time on",
    .most_operands = 1,
    .flags = FLAGS,
    .reads_ksp = true,
    .details =
        "It works whether or not a service holds the save. The units of time are s m h d w y,\n"
        "and kd and ky for Kerbin's day and year.\n",
    .examples = "  vesseld advance career --by 6h\n"
                "  vesseld advance career --to \"1y 30d\" --budget 10s\n"
                "  vesseld advance persistent.sfs --by 30d --dry-run\n"
                "\nIn a crontab, every save whose clock runs:\n"
                "  0 3 * * * /path/to/vesseld advance --all --catch-up --stop-before impact\n",
    .run = run,
};
