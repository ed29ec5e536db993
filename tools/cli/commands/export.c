/* vesseld export: a save becomes a folder of JSON files, or goes back to its KSP file. */
#include "tools/cli/ksp/export.h"
#include "schema/base/terminal.h"
#include "schema/base/units.h"
#include "storage/folder/folder.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/session.h"

static status export(session *save, const void *context, error *err) {
    invocation *call = save->call;
    const char *destination = context;
    archive_record archive;
    TRY(folder_refuse_later(destination, err));
    TRY(archives_export(&save->link, save->id, &archive, &call->memory, err));
    TRY(folder_write(destination, &archive, err));
    if (call->json) {
        buffer_append(&call->out, save->link.reply.body.bytes, save->link.reply.body.length);
        return STATUS_OK;
    }
    buffer_append_format(&call->out, "exported %s to ", save->id);
    terminal_append(&call->out, destination, TERMINAL_ANY_WIDTH);
    buffer_append_format(&call->out, ": %s, %s, %s\n",
                         units_count((double)archive.vessels.count, "vessel").text,
                         units_count((double)archive.designs.count, "design").text,
                         units_count((double)archive.events.count, "event").text);
    return STATUS_OK;
}

static status run(invocation *call, error *err) {
    const char *destination = call->operands[1];
    file_kind kind = file_classify(destination, FILE_DATABASE);
    if (kind == FILE_KSP_SAVE) {
        return ksp_export(call, err);
    }
    if (kind != FILE_FOLDER) {
        return INVALID(err, "",
                       "%s: export writes a save folder or a KSP save (.sfs); "
                       "`vesseld backup` writes a database",
                       destination);
    }
    if (flag_value(call, "keep")) {
        return MISUSE(call, err, "--keep is for a KSP save (.sfs)");
    }
    folder_claim claim = {0};
    status result =
        folder_holds_save(destination) ? folder_claim_take(&claim, destination, err) : STATUS_OK;
    if (result == STATUS_OK) {
        result = session_run(call, call->operands[0], ACCESS_READ, export, destination, err);
    }
    folder_claim_release(&claim);
    return result;
}

static const flag FLAGS[] = {
    {"keep", "N", "for a .sfs: how many backups (14)"},
    {0},
};

const command EXPORT_COMMAND = {
    .name = "export",
    .operands = "SAVE DEST",
    .summary = "Write a save as a folder of JSON files, or back to its KSP file",
    .least_operands = 2,
    .most_operands = 2,
    .flags = FLAGS,
    .reads_ksp = true,
    .details =
        "A folder must be missing, empty or a save folder. Other files in it, such as .git, are\n"
        "left alone. A .sfs must be the file that SAVE was imported from, or a copy of it, and\n"
        "not have been changed since by anything but an export of SAVE. It is backed up first.\n",
    .examples =
        "  vesseld export career ./career-folder\n"
        "  vesseld export persistent.sfs ./career-folder\n"
        "  vesseld import persistent.sfs kerbals && vesseld export kerbals persistent.sfs\n",
    .run = run,
};
