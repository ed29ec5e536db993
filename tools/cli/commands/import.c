/* vesseld import: a save folder or a KSP save becomes a save. */
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/ksp_options.h"
#include "tools/cli/session.h"

static void describe(buffer *out, const json_t *reply) {
    buffer_append_text(out, "imported ");
    member_append(out, reply, "id");
    buffer_append_format(out, " at %s: %s, %s, %s, %s\n",
                         units_duration(member_number(reply, "time")).text,
                         units_count(member_number(reply, "vessels"), "vessel").text,
                         units_count(member_number(reply, "parts"), "part").text,
                         units_count(member_number(reply, "designs"), "design").text,
                         units_count(member_number(reply, "events"), "event").text);
}

static status import(session *save, const void *archive, error *err) {
    invocation *call = save->call;
    bool replace = flag_value(call, "replace") != NULL;
    status result =
        archives_import(&save->link, archive, call->operands[0], save->id, replace, err);
    /* A missing kernel is a conflict too. */
    if (result == STATUS_CONFLICT && !replace &&
        session_send(save, "GET", "", NULL, &(error){0}) == STATUS_OK) {
        return FAIL(err, result, "the save %s exists already; --replace would replace it",
                    save->operand);
    }
    TRY(result);
    return reply_show(call, &save->link, describe, err);
}

static status run(invocation *call, error *err) {
    archive_record archive;
    text_list notes = {0};
    ksp_options options;
    TRY(ksp_options_read(call, call->operands[0], &options, err));
    TRY(archives_read(call->operands[0], &options, &archive, &notes, &call->memory, err));
    TRY(session_run(call, call->operands[1], ACCESS_CREATE, import, &archive, err));
    for (size_t i = 0; i < notes.count && !call->quiet; i++) {
        report_line("note: ", notes.items[i]);
    }
    return STATUS_OK;
}

static const flag FLAGS[] = {
    {"replace", NULL, "replace SAVE if it exists"},
    {0},
};

const command IMPORT_COMMAND = {
    .name = "import",
    .operands = "SOURCE SAVE",
    .summary = "Make a save from a save folder or a KSP save",
    .least_operands = 2,
    .most_operands = 2,
    .flags = FLAGS,
    .reads_ksp = true,
    .details =
        "SOURCE is only read. Notes on what was not understood in a KSP save go to standard\n"
        "error.\n",
    .examples = "  vesseld import persistent.sfs career\n"
                "  vesseld import ./career-folder career --replace\n",
    .run = run,
};
