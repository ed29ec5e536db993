#include "tools/cli/ksp/reading.h"

#include "service/world/chronology.h"
#include "tools/cli/ksp_options.h"

status ksp_parse_named(const buffer *text, const char *name, config_entry *root, arena *memory,
                       error *err) {
    status result = config_parse(buffer_text(text), text->length, root, memory, err);
    if (result != STATUS_OK) {
        error_in(err, "%s", name);
    }
    return result;
}

status ksp_read_archive(invocation *call, const save_file *file, const config_entry *root,
                        archive_record *archive, text_list *notes, error *err) {
    ksp_options options;
    TRY(ksp_options_read(call, file->name, &options, err));
    status result = ksp_import_document(root, &options, archive, notes, &call->memory, err);
    if (result != STATUS_OK) {
        error_in(err, "%s", file->name);
    }
    return result;
}

static status check_order(event_list log, double now, error *err) {
    double latest = -INFINITY;
    for (size_t i = 0; i < log.count; i++) {
        TRY_UNDER(chronology_check(now, log.items[i].time, &latest, err), err, "/events/%zu", i);
    }
    return STATUS_OK;
}

static status add_past(save_file *file, archive_record *archive, error *err) {
    double now = archive->save.time.seconds;
    event_list log;
    TRY(save_file_read_state(file, err));
    TRY(save_file_read_log(file, now, &log, err));
    TRY(log_extend(&log, archive->events, file->memory, err));
    TRY(check_order(log, now, err));
    archive->events = log;
    archive->save.clock.last_from = file->state.last.from <= now ? file->state.last.from : NAN;
    return STATUS_OK;
}

static status read_with_log(invocation *call, save_file *file, archive_record *archive, arena *tree,
                            error *err) {
    config_entry root;
    text_list notes;
    TRY(save_file_require(file, err));
    TRY(save_file_read_text(file, err));
    TRY(ksp_parse_named(&file->text, file->name, &root, tree, err));
    TRY(ksp_read_archive(call, file, &root, archive, &notes, err));
    /* The save itself is sound, and still worth showing. */
    error damage;
    char text[ERROR_TEXT_SIZE];
    if (add_past(file, archive, &damage) != STATUS_OK) {
        report_line("warning: earlier runs are not shown: ", error_describe(&damage, text));
    }
    return STATUS_OK;
}

status ksp_read_with_log(invocation *call, const char *name, archive_record *archive, error *err) {
    save_file file = {.memory = &call->memory};
    arena tree = {0};
    status result = save_file_locate(&file, name, err);
    if (result == STATUS_OK) {
        result = read_with_log(call, &file, archive, &tree, err);
    }
    arena_release(&tree);
    save_file_close(&file);
    return result;
}
