/* A save knows its vessels by their places in the imported file, so every export patches those
 * same bytes. The first keeps them in the sidecar for the rest. */
#include "tools/cli/ksp/export.h"

#include "schema/records/limits.h"
#include "tools/cli/ksp/reading.h"
#include "tools/cli/ksp/rewrite.h"

#define ORIGIN_NAME "imported.sfs"

typedef struct export_job {
    rewrite patch;
    save_file file;
    char origin[KSP_HASH_SIZE];
    buffer kept_origin;
    const char *save_id;
    arena tree;
} export_job;

static status fetch(session *save, const void *context, error *err) {
    export_job *job = *(export_job *const *)context;
    TRY(ALLOCATED(job->save_id = arena_format(&save->call->memory, "%s", save->id), err));
    return rewrite_fetch(save, &job->patch, err);
}

static status find_origin(export_job *job, const char *kept_path, const buffer **text, error *err) {
    const save_file *file = &job->file;
    const run_record *last = &file->state.last;
    *text = &file->text;
    if (!file->exists) {
        return FAIL(err, STATUS_NOT_FOUND,
                    "there is no %s: an export patches the file that was imported, or a copy of it",
                    file->name);
    }
    if (text_equal(file->hash, job->origin)) {
        return STATUS_OK;
    }
    if (!text_equal(file->hash, last->sha256) || !text_equal(last->origin, job->origin) ||
        !text_equal(last->save, job->save_id)) {
        return FAIL(err, STATUS_CONFLICT,
                    "%s has changed since the import, or is another file, and writing it would "
                    "lose that; import it again",
                    file->name);
    }
    *text = &job->kept_origin;
    return file_read(kept_path, MOST_IMPORT_BYTES, &job->kept_origin, err);
}

/* The save's log takes the place of what earlier exports of it added. */
static status merge_logs(export_job *job, event_list *log, error *err) {
    event_list fresh = job->patch.archive.events;
    double from = job->patch.changes.from;
    for (; fresh.count > 0 && fresh.items->time < from; fresh.count--) {
        fresh.items++;
    }
    TRY(save_file_read_log(&job->file, from, log, err));
    return log_extend(log, fresh, job->file.memory, err);
}

static status write_file(invocation *call, export_job *job, error *err) {
    save_file *file = &job->file;
    const ksp_changes *changes = &job->patch.changes;
    char kept_path[PATH_MAX];
    const buffer *origin = NULL;
    config_entry root;
    event_list log;
    TRY(path_format(kept_path, err, "%s/" ORIGIN_NAME, file->folder));
    TRY(find_origin(job, kept_path, &origin, err));
    bool is_first = origin == &file->text;
    const char *name = is_first ? file->name : kept_path;
    TRY(ksp_parse_named(origin, name, &root, &job->tree, err));
    TRY(rewrite_patch(call, &job->patch, &root, name, err));
    TRY(merge_logs(job, &log, err));
    TRY(is_first ? file_replace(kept_path, origin, &file->facts, err) : STATUS_OK);
    run_record run = {.counted_until = calendar_clock(),
                      .from = is_first ? changes->from : file->state.last.to,
                      .to = changes->to,
                      .origin = job->origin,
                      .save = job->save_id};
    return rewrite_commit(&job->patch, file, run, &log, err);
}

static void report(invocation *call, const export_job *job) {
    json_writer writer = {.out = &call->out};
    if (!call->json) {
        rewrite_describe(&job->patch, &job->file, &call->out);
        rewrite_warn(call, &job->patch);
        return;
    }
    writer_begin_object(&writer);
    writer_member(&writer, "id", job->save_id);
    writer_key(&writer, "time");
    writer_number(&writer, job->patch.changes.to);
    rewrite_encode(&job->patch, &job->file, &writer);
    writer_end_object(&writer);
    buffer_append_text(&call->out, "\n");
}

static status export(invocation *call, export_job *job, error *err) {
    TRY(rewrite_read_flags(call, &job->patch, err));
    TRY(save_file_locate(&job->file, call->operands[1], err));
    TRY(save_file_claim(&job->file, err));
    TRY(save_file_read_text(&job->file, err));
    TRY(save_file_read_state(&job->file, err));
    TRY(session_run(call, call->operands[0], ACCESS_READ, fetch, &job, err));
    TRY(ksp_origin(&job->patch.archive.save, job->origin, err));
    TRY(write_file(call, job, err));
    report(call, job);
    return STATUS_OK;
}

status ksp_export(invocation *call, error *err) {
    export_job job = {.file.memory = &call->memory};
    status result = export(call, &job, err);
    save_file_close(&job.file);
    buffer_release(&job.patch.text);
    buffer_release(&job.kept_origin);
    arena_release(&job.tree);
    return result;
}
