#include "tools/cli/command.h"

static status run(invocation *call, error *err) {
    return MISUSE(call, err, "report cannot be used yet");
}

const command REPORT_COMMAND = {.name = "report",
                                .operands = "SAVE",
                                .summary = "Say what happened, and what will go wrong next",
                                .least_operands = 1,
                                .most_operands = 1,
                                .details = "",
                                .examples = "",
                                .run = run};
