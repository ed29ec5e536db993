#include "tools/cli/command.h"

static status run(invocation *call, error *err) {
    return MISUSE(call, err, "restore cannot be used yet");
}

const command RESTORE_COMMAND = {.name = "restore",
                                 .operands = "SAVE",
                                 .summary = "Bring back a backup",
                                 .least_operands = 1,
                                 .most_operands = 1,
                                 .details = "",
                                 .examples = "",
                                 .run = run};
