/* vesseld import: a folder, a database or a KSP save becomes a save, and a craft a design. */
#include <string.h>

#include "schema/codec/decode.h"
#include "schema/codec/document.h"
#include "schema/codec/encode.h"
#include "schema/records/design_import.h"
#include "schema/records/limits.h"
#include "storage/files.h"
#include "storage/ksp/craft.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/ksp_options.h"
#include "tools/cli/session.h"

typedef void description(buffer *out, const json_t *reply);

static void describe_save(buffer *out, const json_t *reply) {
    buffer_append_text(out, "imported ");
    member_append(out, reply, "id");
    buffer_append_format(out, " at %s: %s, %s, %s, %s\n",
                         units_duration(member_number(reply, "time")).text,
                         units_count(member_number(reply, "vessels"), "vessel").text,
                         units_count(member_number(reply, "parts"), "part").text,
                         units_count(member_number(reply, "designs"), "design").text,
                         units_count(member_number(reply, "events"), "event").text);
}

static void describe_design(buffer *out, const json_t *reply) {
    const json_t *computed = json_object_get(reply, "computed");
    double parts = (double)json_array_size(json_object_get(reply, "parts"));
    double stages = (double)json_array_size(json_object_get(computed, "stages"));
    buffer_append_text(out, "imported the design ");
    member_append(out, reply, "id");
    buffer_append_format(out, ": %s, %s, %s\n", units_count(parts, "part").text,
                         units_mass(member_number(computed, "mass")).text,
                         units_count(stages, "stage").text);
}

static void tell(const invocation *call, text_list notes) {
    for (size_t i = 0; i < notes.count && !call->quiet; i++) {
        report_line("note: ", notes.items[i]);
    }
}

/* With --json the reply gains the import report, from the `meta` of what was read from a KSP file.
 * That is null for any other. */
static status show(session *save, description *describe, const char *meta, error *err) {
    if (!save->call->json || !meta) {
        return reply_show(save->call, &save->link, describe, err);
    }
    json_t *reply = NULL, *kept = NULL;
    TRY(client_tree(&save->link, &reply, err));
    TRY(document_parse(meta, strlen(meta), &kept, err));
    int failed =
        json_object_set(reply, "report", json_object_get(json_object_get(kept, "ksp"), "report"));
    json_decref(kept);
    TRY(ALLOCATED(!failed, err));
    writer_tree(&(json_writer){.out = &save->call->out}, reply);
    buffer_append_text(&save->call->out, "\n");
    return STATUS_OK;
}

static status send_save(session *save, const void *context, error *err) {
    const archive_record *archive = context;
    invocation *call = save->call;
    const char *source = call->operands[0];
    bool replace = flag_value(call, "replace") != NULL;
    status result = archives_import(&save->link, archive, source, save->id, replace, err);
    /* A missing kernel is a conflict too. */
    if (result == STATUS_CONFLICT && !replace &&
        session_send(save, "GET", "", NULL, &(error){0}) == STATUS_OK) {
        return FAIL(err, result, "the save %s exists already; --replace would replace it",
                    save->operand);
    }
    TRY(result);
    bool from_game = file_classify(source, FILE_KSP_SAVE) == FILE_KSP_SAVE;
    return show(save, describe_save, from_game ? archive->save.meta : NULL, err);
}

static status fetch_archive(session *source, const void *context, error *err) {
    archive_record *const *archive = context;
    return archives_export(&source->link, source->id, *archive, &source->call->memory, err);
}

/* It is read here, whichever store SAVE is in, and none of its events are posted. */
static status read_database(invocation *call, archive_record *archive, error *err) {
    client_def target = call->store;
    call->store.server = NULL;
    call->store.host.webhooks = (webhook_set){0};
    status result = session_run(call, call->operands[0], ACCESS_READ, fetch_archive, &archive, err);
    call->store = target;
    return result;
}

static status import_save(invocation *call, const ksp_options *options, error *err) {
    archive_record archive;
    text_list notes = {0};
    TRY(file_classify(call->operands[0], FILE_KSP_SAVE) == FILE_DATABASE
            ? read_database(call, &archive, err)
            : archives_read(call->operands[0], options, &archive, &notes, &call->memory, err));
    TRY(session_run(call, call->operands[1], ACCESS_CREATE, send_save, &archive, err));
    tell(call, notes);
    return STATUS_OK;
}

/* The missing parts get a line each, because an error has room for only a few. */
static status read_craft(session *save, const ksp_options *options, buffer *text, ksp_craft *craft,
                         error *err) {
    invocation *call = save->call;
    const buffer *reply = &save->link.reply.body;
    save_record target;
    TRY(session_send(save, "GET", "", NULL, err));
    TRY(decode_document(&SAVE_RECORD, buffer_text(reply), reply->length, &target, &call->memory,
                        err));
    TRY(file_read(call->operands[0], MOST_IMPORT_BYTES, text, err));
    status result = ksp_import_craft((config_span){buffer_text(text), text->length}, options,
                                     &target, craft, &call->memory, err);
    if (result != STATUS_OK) {
        tell(call, craft->notes);
        for (size_t i = 0; i < craft->missing.count; i++) {
            report_line("missing part: ", craft->missing.items[i]);
        }
        error_in(err, "%s", call->operands[0]);
    }
    return result;
}

static status post_craft(session *save, const ksp_craft *craft, buffer *body, error *err) {
    invocation *call = save->call;
    design_import given = {craft->design, craft->resources};
    given.design.id = flag_value(call, "id") ? flag_value(call, "id") : given.design.id;
    TRY(encode_document(body, &DESIGN_IMPORT, &given, false, err));
    const char *route =
        flag_value(call, "replace") ? "/import/design?replace=true" : "/import/design";
    status result = session_send(save, "POST", route, body, err);
    if (result == STATUS_CONFLICT && text_equal(err->pointer, "/design/id")) {
        return FAIL(err, result,
                    "%s has a design %s already; give --replace, or another name with --id",
                    save->operand, given.design.id);
    }
    if (result == STATUS_INVALID || result == STATUS_TOO_LARGE || result == STATUS_TOO_COSTLY) {
        error_in(err, "%s", call->operands[0]);
    }
    return result;
}

static status send_craft(session *save, const void *options, error *err) {
    buffer text = {0}, body = {0};
    ksp_craft craft = {0};
    status result = read_craft(save, options, &text, &craft, err);
    if (result == STATUS_OK) {
        result = post_craft(save, &craft, &body, err);
    }
    buffer_release(&text);
    buffer_release(&body);
    TRY(result);
    tell(save->call, craft.notes);
    return show(save, describe_design, craft.design.meta, err);
}

static status run(invocation *call, error *err) {
    const char *id = flag_value(call, "id");
    bool is_craft = file_classify(call->operands[0], FILE_KSP_SAVE) == FILE_KSP_CRAFT;
    if (id && !(is_craft && text_is_id(id))) {
        return MISUSE(call, err, "--id: %s",
                      is_craft ? "must be " ID_RULE : "is only for a .craft");
    }
    ksp_options options;
    TRY(ksp_options_read(call, call->operands[0], &options, err));
    return is_craft ? session_run(call, call->operands[1], ACCESS_WRITE, send_craft, &options, err)
                    : import_save(call, &options, err);
}

static const flag FLAGS[] = {
    {"replace", NULL, "replace SAVE, or a craft's design, if it exists"},
    {"id", "ID", "of a craft's design (made from the ship's name)"},
    {0},
};

const command IMPORT_COMMAND = {
    .name = "import",
    .operands = "SOURCE SAVE",
    .summary = "Make a save from a folder, database or KSP save, or add a craft",
    .least_operands = 2,
    .most_operands = 2,
    .flags = FLAGS,
    .reads_ksp = true,
    .details =
        "SOURCE is only read. A .craft becomes a design in SAVE, which must exist, and needs\n"
        "the game's GameData. Notes on what was not understood in a KSP file go to standard\n"
        "error, and with --json also into the reply's `report`.\n",
    .examples = "  vesseld import persistent.sfs career\n"
                "  vesseld import Lander.craft career --gamedata ~/KSP/GameData\n"
                "  vesseld import ./career-folder career --replace\n"
                "  vesseld import career.db career --data postgres://db/space\n",
    .run = run,
};
