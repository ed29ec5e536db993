/* vesseld restore: brings back a backup of a KSP save. */
#include "tools/cli/ksp/restore.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"

static status run(invocation *call, error *err) {
    const char *name = call->operands[0];
    const char *wanted = call->operands[1];
    if (file_classify(name, FILE_DATABASE) != FILE_KSP_SAVE) {
        return INVALID(err, "", "%s: only a KSP save (.sfs) has backups to restore", name);
    }
    if (call->store.server) {
        return MISUSE(call, err, "a KSP save is restored where it lies, without --server");
    }
    if (!flag_value(call, "list")) {
        return ksp_restore(call, name, wanted, err);
    }
    return wanted ? MISUSE(call, err, "--list takes no BACKUP") : ksp_list_backups(call, name, err);
}

static const flag FLAGS[] = {
    {"list", NULL, "list the backups, newest first, and change nothing"},
    {0},
};

const command RESTORE_COMMAND = {
    .name = "restore",
    .operands = "SAVE [BACKUP]",
    .summary = "Bring back a backup of a KSP save",
    .least_operands = 1,
    .most_operands = 2,
    .flags = FLAGS,
    .details =
        "BACKUP is a number or a name from --list; by default, the newest. The present file\n"
        "becomes a backup itself, so a second restore undoes the first.\n",
    .examples = "  vesseld restore persistent.sfs\n"
                "  vesseld restore persistent.sfs --list\n"
                "  vesseld restore persistent.sfs 3\n",
    .run = run,
};
