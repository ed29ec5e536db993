/* vesseld check: verifies a save, or all of them, and changes nothing. */
#include "tools/cli/arguments.h"
#include "tools/cli/display/problems.h"
#include "tools/cli/each_save.h"
#include "tools/cli/session.h"

static void describe(buffer *out, const json_t *found) {
    if (problems_count(found) == 0) {
        member_append(out, found, "save");
        buffer_append_format(out, " is sound: %s checked\n",
                             units_count(member_number(found, "vessels"), "vessel").text);
    }
}

static status check(session *save, const void *context, error *err) {
    (void)context;
    json_t *found = NULL;
    TRY(session_send(save, "GET", "/check", NULL, err));
    TRY(client_tree(&save->link, &found, err));
    TRY(reply_show(save->call, &save->link, describe, err));
    problems_report("", found);
    return problems_count(found) == 0 ? STATUS_OK
                                      : FAIL(err, STATUS_STORAGE, "the check found %s",
                                             units_count(problems_count(found), "problem").text);
}

static status check_save(invocation *call, const char *operand, const void *context, error *err) {
    return session_run(call, operand, ACCESS_READ, check, context, err);
}

static status run(invocation *call, error *err) {
    const char *operand = call->operands[0];
    if (!operand == !flag_value(call, "all")) {
        return MISUSE(call, err, "check takes either SAVE or --all");
    }
    return operand ? check_save(call, operand, NULL, err)
                   : each_save_run(call, check_save, NULL, err);
}

static const flag FLAGS[] = {
    {"all", NULL, "every save in --data, side by side"},
    {0},
};

const command CHECK_COMMAND = {
    .name = "check",
    .operands = "SAVE|--all",
    .summary = "Verify a save, and name whatever is wrong with it",
    .most_operands = 1,
    .flags = FLAGS,
    .reads_ksp = true,
    .details = "It changes nothing, and works while the save is in use. Each problem is a line on\n"
               "standard error, and any makes the exit code 1.\n",
    .examples = "  vesseld check career\n"
                "  vesseld check ./career-folder\n"
                "  vesseld check --all --quiet\n",
    .run = run,
};
