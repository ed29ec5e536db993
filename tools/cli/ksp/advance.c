/* The file is imported into a scratch store, advanced there like any save, and patched to match. */
#include "tools/cli/ksp/advance.h"

#include <string.h>

#include "schema/codec/decode.h"
#include "schema/codec/document.h"
#include "schema/codec/encode.h"
#include "tools/cli/advancing.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/client/kept_outbox.h"
#include "tools/cli/ksp/course.h"
#include "tools/cli/ksp/reading.h"
#include "tools/cli/ksp/rewrite.h"

/* [s] Each import finds the time of a stop anew, with other round-off. Creeping up to it by less
 * than this would cost a backup every night. */
static const double LEAST_PROGRESS = 0.01;

typedef struct advance_job {
    course plan;
    save_file source, output;
    save_file *target; /* The output, if that is another file. */
    double began;      /* [s] Unix time. */
    config_entry root;
    text_list notes; /* Of the import. */
    event_list log;
    int64_t logged;     /* The last `seq` before this run. */
    const char *outbox; /* How the webhooks' cursors are named, once the run is on disk. */
    advance_reply reply;
    rewrite patch;
    arena tree;
} advance_job;

static status choose_target(invocation *call, advance_job *job, error *err) {
    const char *output = flag_value(call, "output");
    job->target = &job->source;
    if (!output) {
        return STATUS_OK;
    }
    TRY(save_file_locate(&job->output, output, err));
    if (job->output.exists && file_classify(output, FILE_DATABASE) != FILE_KSP_SAVE) {
        return INVALID(err, "", "--output would replace %s, which is not a KSP save (.sfs)",
                       output);
    }
    job->target = strcmp(job->output.path, job->source.path) == 0 ? &job->source : &job->output;
    return STATUS_OK;
}

static status read_file(save_file *file, error *err) {
    TRY(save_file_read_text(file, err));
    return save_file_read_state(file, err);
}

/* The clock is read under the lock, so of two runs that overlap the second finds nothing to do. */
static status open_files(invocation *call, advance_job *job, error *err) {
    TRY(save_file_locate(&job->source, call->operands[0], err));
    TRY(save_file_require(&job->source, err));
    TRY(choose_target(call, job, err));
    TRY(job->plan.is_dry ? STATUS_OK : save_file_claim(job->target, err));
    TRY(read_file(&job->source, err));
    TRY(job->target == &job->source ? STATUS_OK : read_file(job->target, err));
    job->began = calendar_clock();
    if (job->plan.is_catch_up) {
        course_catch_up(&job->plan, job->began - save_file_counted_until(&job->source));
    }
    return STATUS_OK;
}

/* The caller releases `*tree`. */
static status tree_of(const value_type *type, const void *record, json_t **tree, error *err) {
    buffer text = {0};
    status result = encode_document(&text, type, record, false, err);
    if (result == STATUS_OK) {
        result = document_parse(text.bytes, text.length, tree, err);
    }
    buffer_release(&text);
    return result;
}

static status send_request(session *save, advance_job *job, error *err) {
    json_t *request = NULL, *outcome = NULL;
    TRY(tree_of(&ADVANCE_REQUEST, &job->plan.request, &request, err));
    json_object_del(request, "catch_up");
    status result = advancing_send(save, request, &outcome, err);
    if (result == STATUS_OK) {
        result = decode_record(&ADVANCE_REPLY, outcome, &job->reply, &save->call->memory, err);
    }
    json_decref(request);
    json_decref(outcome);
    return result;
}

static status advance_copy(session *save, const void *context, error *err) {
    advance_job *job = *(advance_job *const *)context;
    TRY(send_request(save, job, err));
    if (text_equal(job->reply.stopped_by, STOPPED_BY_SHUTDOWN)) {
        return FAIL(err, STATUS_BUSY, "interrupted; %s was not changed", job->target->name);
    }
    advance_reply *reply = &job->reply;
    if (reply->event && reply->events == 0 && reply->to - reply->from < LEAST_PROGRESS) {
        reply->to = reply->from;
    }
    return reply->to > reply->from ? rewrite_fetch(save, &job->patch, err) : STATUS_OK;
}

static status check_resources(const advance_job *job, error *err) {
    status result = job->patch.with_resources ? ksp_check_bookkeepers(&job->root, err) : STATUS_OK;
    if (result != STATUS_OK) {
        error_in(err, "%s", job->source.name);
    }
    return result;
}

/* Where no time has passed, nothing has happened, and the new text is the old. */
static status make_text(invocation *call, advance_job *job, error *err) {
    const save_file *source = &job->source;
    if (job->reply.to > job->reply.from) {
        TRY(rewrite_patch(call, &job->patch, &job->root, source->name, err));
        return log_extend(&job->log, job->patch.archive.events, &call->memory, err);
    }
    job->patch.changes = (ksp_changes){.from = job->reply.from, .to = job->reply.to};
    buffer_append(&job->patch.text, buffer_text(&source->text), source->text.length);
    return buffer_check(&job->patch.text, err);
}

static status simulate(invocation *call, advance_job *job, error *err) {
    const save_file *source = &job->source;
    archive_record archive;
    TRY(ksp_parse_named(&source->text, source->name, &job->root, &job->tree, err));
    TRY(ksp_read_archive(call, source, &job->root, &archive, &job->notes, err));
    TRY(check_resources(job, err));
    TRY(save_file_read_log(source, archive.save.time.seconds, &job->log, err));
    job->logged = job->log.count > 0 ? job->log.items[job->log.count - 1].seq : 0;
    TRY(course_check_air(&job->plan, &archive, &job->reply, &call->memory, err));
    if (!job->reply.stopped_by) {
        TRY(session_run_copy(call, source->name, &archive, advance_copy, &job, err));
    }
    return make_text(call, job, err);
}

static status commit(invocation *call, advance_job *job, error *err) {
    run_record run = {.counted_until = job->began, .from = job->reply.from, .to = job->reply.to};
    const char *outbox = arena_format(&call->memory, "%s/outbox-", job->target->folder);
    TRY(ALLOCATED(outbox, err));
    TRY(kept_outbox_enrol(&call->store.host.webhooks, outbox, job->logged, err));
    TRY(rewrite_commit(&job->patch, job->target, run, &job->log, err));
    job->outbox = outbox;
    return STATUS_OK;
}

static void complete_reply(advance_job *job) {
    advance_reply *reply = &job->reply;
    reply->skipped = job->plan.skipped + (reply->target - reply->to);
    reply->calendar_behind = job->plan.calendar_behind;
    reply->dry_run = job->plan.is_dry;
    if (job->plan.is_dry) {
        reply->preview = job->patch.archive.events;
        reply->preview.count = reply->preview.count < MOST_PREVIEWED_EVENTS ? reply->preview.count
                                                                            : MOST_PREVIEWED_EVENTS;
    }
}

/* A catch-up that went as planned prints nothing, so that cron sends no mail. */
static status describe(invocation *call, const advance_job *job, const save_file *written,
                       error *err) {
    json_t *outcome = NULL;
    TRY(tree_of(&ADVANCE_REPLY, &job->reply, &outcome, err));
    status result = advancing_print(call, job->source.name, outcome, err);
    json_decref(outcome);
    bool is_heard = call->out.length > 0 && !call->quiet;
    for (size_t i = 0; is_heard && i < job->notes.count; i++) {
        report_line("note: ", job->notes.items[i]);
    }
    if (is_heard) {
        rewrite_describe(&job->patch, written, &call->out);
    }
    rewrite_warn(call, &job->patch);
    return result;
}

static void encode(invocation *call, const advance_job *job, const save_file *written) {
    json_writer writer = {.out = &call->out};
    writer_begin_object(&writer);
    for (size_t i = 0; i < ADVANCE_REPLY.count; i++) {
        writer_key(&writer, ADVANCE_REPLY.fields[i].name);
        encode_field(&writer, &ADVANCE_REPLY.fields[i], &job->reply);
    }
    rewrite_encode(&job->patch, written, &writer);
    writer_key(&writer, "notes");
    writer_begin_array(&writer);
    for (size_t i = 0; i < job->notes.count; i++) {
        writer_text(&writer, job->notes.items[i]);
    }
    writer_end_array(&writer);
    writer_end_object(&writer);
    buffer_append_text(&call->out, "\n");
}

static status advance(invocation *call, advance_job *job, error *err) {
    if (call->store.server) {
        return MISUSE(call, err, "with --server, SAVE is an id and not a path");
    }
    TRY(course_read(call, &job->plan, err));
    TRY(rewrite_read_flags(call, &job->patch, err));
    TRY(open_files(call, job, err));
    TRY(simulate(call, job, err));
    TRY(job->plan.is_dry ? STATUS_OK : commit(call, job, err));
    complete_reply(job);
    const save_file *written = job->plan.is_dry ? NULL : job->target;
    if (!call->json) {
        return describe(call, job, written, err);
    }
    encode(call, job, written);
    return STATUS_OK;
}

status ksp_advance(invocation *call, error *err) {
    advance_job job = {.source.memory = &call->memory, .output.memory = &call->memory};
    status result = advance(call, &job, err);
    save_file_close(&job.source);
    save_file_close(&job.output);
    if (job.outbox) {
        char id[ID_SIZE];
        session_id_of_path(job.target->path, id);
        kept_outbox_deliver(&call->store.host.webhooks, job.outbox, id, job.log);
    }
    buffer_release(&job.patch.text);
    arena_release(&job.tree);
    return result;
}
