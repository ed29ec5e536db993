/* vesseld restore: brings back a backup of a database or of a KSP save. */
#include <stdlib.h>
#include <string.h>

#include "schema/codec/encode.h"
#include "service/host/upkeep.h"
#include "storage/files.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/ksp/restore.h"
#include "tools/cli/session.h"

static void add_backup(table *grid, const json_t *backup) {
    char number[QUANTITY_TEXT_SIZE];
    snprintf(number, sizeof number, "%.0f", member_number(backup, "number"));
    table_add(grid, number);
    table_add(grid, member_text(backup, "name"));
    table_add(grid, units_count(member_number(backup, "bytes"), NULL).text);
}

static const listing BACKUP_LISTING = {(const char *const[]){">NUMBER", "NAME", ">BYTES", NULL},
                                       add_backup, "no backups\n"};

static status list(session *save, const void *context, error *err) {
    (void)context;
    const char *target = NULL;
    TRY(session_target(save, "/backups", &target, err));
    return pages_show(save->call, &save->link, target, &BACKUP_LISTING, err);
}

typedef struct search {
    const char *name;
    int64_t *number;
} search;

static void match_backup(json_t *backup, void *context) {
    const search *wanted = context;
    if (text_equal(member_text(backup, "name"), wanted->name)) {
        *wanted->number = (int64_t)member_number(backup, "number");
    }
}

/* A request knows a backup only by its number, so a file from elsewhere first becomes one. */
static status find_number(session *save, const char *wanted, restore_request *request, error *err) {
    const char *target = NULL;
    backup_record brought;
    if (wanted[0] && !wanted[strspn(wanted, "0123456789")]) {
        request->backup = strtoll(wanted, NULL, 10);
        return STATUS_OK;
    }
    if (save->link.saves && path_exists(wanted)) {
        TRY(host_adopt_backup(save->link.saves, save->id, wanted, request->force, &brought,
                              &save->call->memory, err));
        request->backup = brought.number;
        return STATUS_OK;
    }
    TRY(session_target(save, "/backups", &target, err));
    TRY(pages_visit(&save->link, target, match_backup, &(search){wanted, &request->backup}, err));
    return request->backup != NO_INTEGER
               ? STATUS_OK
               : FAIL(err, STATUS_NOT_FOUND, "there is no backup \"%.200s\"; --list shows them",
                      wanted);
}

static void describe(buffer *out, const json_t *reply) {
    const json_t *restored = json_object_get(reply, "restored");
    const json_t *kept = json_object_get(reply, "kept");
    buffer_append_text(out, "restored ");
    member_append(out, json_object_get(restored, "check"), "save");
    buffer_append_text(out, " from ");
    member_append(out, restored, "name");
    if (kept) {
        buffer_append_text(out, "; what it replaced is kept as ");
        member_append(out, kept, "name");
    }
    buffer_append_text(out, "\n");
}

static status restore(session *save, const void *wanted, error *err) {
    restore_request request = {NO_INTEGER, flag_value(save->call, "force") != NULL};
    buffer body = {0};
    TRY(wanted ? find_number(save, wanted, &request, err) : STATUS_OK);
    status result = encode_document(&body, &RESTORE_REQUEST, &request, false, err);
    if (result == STATUS_OK) {
        result = session_send(save, "POST", "/restore", &body, err);
    }
    buffer_release(&body);
    TRY(result);
    return reply_show(save->call, &save->link, describe, err);
}

static status restore_ksp(invocation *call, const char *name, const char *wanted, error *err) {
    if (call->store.server || flag_value(call, "force")) {
        return MISUSE(call, err,
                      "a KSP save is restored where it lies, without --server or --force");
    }
    return flag_value(call, "list") ? ksp_list_backups(call, name, err)
                                    : ksp_restore(call, name, wanted, err);
}

static status run(invocation *call, error *err) {
    const char *name = call->operands[0];
    const char *wanted = call->operands[1];
    file_kind kind = file_classify(name, FILE_DATABASE);
    if (wanted && flag_value(call, "list")) {
        return MISUSE(call, err, "--list takes no BACKUP");
    }
    if (kind == FILE_KSP_SAVE) {
        return restore_ksp(call, name, wanted, err);
    }
    if (kind != FILE_DATABASE && session_is_path(name)) {
        return INVALID(err, "",
                       "%s: only a database or a KSP save is restored; "
                       "`vesseld export BACKUP FOLDER` writes a folder",
                       name);
    }
    return flag_value(call, "list")
               ? session_run(call, name, ACCESS_CREATE, list, NULL, err)
               : session_run_upkeep(call, name, ACCESS_CREATE, restore, wanted, err);
}

static const flag FLAGS[] = {
    {"list", NULL, "list the backups, newest first, and change nothing"},
    {"force", NULL, "take a database with problems, so long as its file is whole"},
    {0},
};

const command RESTORE_COMMAND = {
    .name = "restore",
    .operands = "SAVE [BACKUP]",
    .summary = "Bring back a backup of a save, or of a KSP save",
    .least_operands = 1,
    .most_operands = 2,
    .flags = FLAGS,
    .details =
        "BACKUP is a number or a name from --list; by default, the newest. For a database it may\n"
        "also be a file that `vesseld backup` wrote, and it is checked first. The present save\n"
        "becomes a backup itself, so a second restore undoes the first.\n",
    .examples = "  vesseld restore career --list\n"
                "  vesseld restore career /mnt/backups/career-monday.db\n"
                "  vesseld restore persistent.sfs 3\n",
    .run = run,
};
