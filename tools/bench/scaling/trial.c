/* The stages that any save can go through. */
#include "service/host/access.h"
#include "service/save/archive.h"
#include "storage/folder/folder.h"
#include "tools/bench/scaling/series.h"

status trial_post(trial *now, const char *target, error *err) {
    TRY(buffer_check(&now->text, err));
    TRY(scratch_request(now->saves, "POST", buffer_text(&now->text), err, "%s", target));
    buffer_clear(&now->text);
    return STATUS_OK;
}

void trial_separate(trial *now, size_t index) {
    buffer_append_text(&now->text, index > 0 ? "," : "");
}

status trial_create(trial *now, error *err) {
    buffer_append_text(&now->text, "{\"id\": \"s\", \"settings\": {\"sleep\": false}}");
    return trial_post(now, "/v1/saves", err);
}

status trial_advance(trial *now, const char *duration, error *err) {
    buffer_append_format(&now->text, "{\"by\": \"%s\"}", duration);
    return trial_post(now, SAVE "/advance", err);
}

status trial_report(trial *now, error *err) {
    return scratch_request(now->saves, "GET", NULL, err, SAVE "/report");
}

static status write_folder(world *live, void *path, error *err) {
    arena memory = {0};
    archive_record archive;
    status result = archive_of_world(live, &archive, &memory, err);
    if (result == STATUS_OK) {
        result = folder_write(path, &archive, err);
    }
    arena_release(&memory);
    return result;
}

status trial_export(trial *now, error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s/exported", now->folder));
    return host_read(now->saves, "s", write_folder, path, err);
}

status trial_import(trial *now, error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s/exported", now->folder));
    arena memory = {0};
    archive_record archive;
    status result = folder_read(path, &archive, &memory, err);
    if (result == STATUS_OK) {
        result = host_import(now->saves, "copy", &archive, false, &memory, err);
    }
    arena_release(&memory);
    return result;
}
