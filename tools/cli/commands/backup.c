/* vesseld backup: a checked copy of a save, which may be in use. */
#include <libgen.h>
#include <unistd.h>

#include "schema/codec/encode.h"
#include "service/host/upkeep.h"
#include "storage/files.h"
#include "storage/sql/sqlite/files.h"
#include "tools/cli/display/problems.h"
#include "tools/cli/session.h"

static void describe(buffer *out, const json_t *backup) {
    const json_t *found = json_object_get(backup, "check");
    buffer_append_text(out, "backed up ");
    member_append(out, found, "save");
    buffer_append_text(out, " as ");
    member_append(out, backup, "name");
    buffer_append_format(out, ": %s, %s\n",
                         units_count(member_number(found, "vessels"), "vessel").text,
                         units_count(member_number(backup, "bytes"), "byte").text);
}

/* No request may name a file, so this is asked of the host itself. It needs no owner. */
static status copy_to(session *save, const char *destination, error *err) {
    backup_record backup;
    buffer *reply = &save->link.reply.body;
    TRY(host_backup(save->link.saves, save->id, destination, &backup, &save->call->memory, err));
    buffer_clear(reply);
    return encode_document(reply, &BACKUP_RECORD, &backup, false, err);
}

static status back_up(session *save, const void *destination, error *err) {
    json_t *backup = NULL;
    if (!destination && save->scratch.folder[0]) {
        return MISUSE(save->call, err, "only a database has backups of its own; give DEST");
    }
    TRY(destination ? copy_to(save, destination, err)
                    : session_send(save, "POST", "/backups", NULL, err));
    TRY(client_tree(&save->link, &backup, err));
    problems_report("warning: ", json_object_get(backup, "check"));
    return reply_show(save->call, &save->link, describe, err);
}

/* SQLite would say only that it cannot open a database, which sounds like harm to the save. */
static status check_destination(const char *destination, error *err) {
    char copy[PATH_MAX];
    if (path_exists(destination)) {
        return FAIL(err, STATUS_CONFLICT, "%s exists, and a backup replaces nothing", destination);
    }
    if (sqlite_is_companion(destination) || text_ends_with(destination, ".new") ||
        text_ends_with(destination, ".lock")) {
        return INVALID(err, "", "%s would pass for a save's working file; end it in .db",
                       destination);
    }
    TRY(path_format(copy, err, "%s", destination));
    const char *folder = dirname(copy);
    return access(folder, W_OK) == 0 ? STATUS_OK : error_from_system(err, "write to", folder);
}

static status run(invocation *call, error *err) {
    const char *destination = call->operands[1];
    if (destination && call->store.server) {
        return MISUSE(call, err,
                      "with --server the backup stays beside the save, so there is no "
                      "DEST; `vesseld export` fetches a save");
    }
    TRY(destination ? check_destination(destination, err) : STATUS_OK);
    return session_run_upkeep(call, call->operands[0], ACCESS_READ, back_up, destination, err);
}

const command BACKUP_COMMAND = {
    .name = "backup",
    .operands = "SAVE [DEST]",
    .summary = "Make a checked copy of a save, even while it is in use",
    .least_operands = 1,
    .most_operands = 2,
    .reads_ksp = true,
    .details =
        "The copy is a database, and appears whole or not at all. DEST is a file that does not\n"
        "exist yet; without it the copy joins those that `vesseld restore --list` shows.\n",
    .examples = "  vesseld backup career\n"
                "  vesseld backup career /mnt/backups/career-monday.db\n",
    .run = run,
};
