/* An archive to a save folder: every file is staged, and then swap.h puts them in place. */
#include "storage/folder/folder.h"

#include <sys/stat.h>
#include <unistd.h>

#include "schema/codec/encode.h"
#include "storage/folder/layout.h"
#include "storage/folder/swap.h"

/* Writes `text` to the file `stem` + `suffix`, and empties it for the next. */
static status flush(buffer *text, const char *folder, const char *stem, const char *suffix,
                    error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s/%s%s", folder, stem, suffix));
    TRY(file_create(path, text, err));
    buffer_clear(text);
    return STATUS_OK;
}

static void append_field(buffer *text, const field *entry, const void *record) {
    encode_field(&(json_writer){.out = text, .indented = true}, entry, record);
    buffer_append_text(text, "\n");
}

static status make_folder(char path[PATH_MAX], const char *parent, const char *name, error *err) {
    TRY(path_format(path, err, "%s/%s", parent, name));
    return mkdir(path, 0777) == 0 ? STATUS_OK : error_from_system(err, "create the folder", path);
}

/* An id becomes a file's name, so nothing else may pass for one. */
static status check_id(const char *kind, const char *id, error *err) {
    if (!id || !text_is_id(id)) {
        return INVALID(err, "", "a %s's id must be " ID_RULE ", not \"%.80s\"", kind, id ? id : "");
    }
    return STATUS_OK;
}

static status write_designs(const char *root, const archive_record *archive, buffer *text,
                            error *err) {
    char folder[PATH_MAX];
    TRY(make_folder(folder, root, DESIGNS_FOLDER_NAME, err));
    for (size_t i = 0; i < archive->designs.count; i++) {
        const design_record *design = &archive->designs.items[i];
        TRY(check_id("design", design->id, err));
        TRY(encode_document(text, &STORED_DESIGN, design, true, err));
        TRY(flush(text, folder, design->id, JSON_SUFFIX, err));
    }
    return STATUS_OK;
}

static status write_vessel(const char *parent, const archived_vessel *entry, buffer *text,
                           error *err) {
    char folder[PATH_MAX];
    TRY(check_id("vessel", entry->vessel.id, err));
    TRY(make_folder(folder, parent, entry->vessel.id, err));
    TRY(encode_document(text, &VESSEL_FILE, &entry->vessel, true, err));
    TRY(flush(text, folder, VESSEL_FILE_NAME, "", err));
    for (size_t i = 0; i < STRUCTURE_RECORD.count; i++) {
        append_field(text, &STRUCTURE_RECORD.fields[i], &entry->structure);
        TRY(flush(text, folder, STRUCTURE_RECORD.fields[i].name, JSON_SUFFIX, err));
    }
    return STATUS_OK;
}

static status write_fields(const char *root, const archive_record *archive, buffer *text,
                           error *err) {
    static const char *const names[] = {FIELD_FILE_NAMES};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const field *entry = layout_archive_field(names[i]);
        if (!field_is_absent(entry, archive)) {
            append_field(text, entry, archive);
            TRY(flush(text, root, names[i], "", err));
        }
    }
    return STATUS_OK;
}

static status write_entries(const char *root, const archive_record *archive, buffer *text,
                            error *err) {
    TRY(encode_document(text, &STORED_SAVE, &archive->save, true, err));
    TRY(flush(text, root, SAVE_FILE_NAME, "", err));
    TRY(write_fields(root, archive, text, err));
    for (size_t i = 0; i < archive->events.count; i++) {
        TRY(encode_document(text, &EVENT_RECORD, &archive->events.items[i], false, err));
    }
    TRY(flush(text, root, EVENTS_FILE_NAME, "", err));
    TRY(write_designs(root, archive, text, err));
    char vessels[PATH_MAX];
    TRY(make_folder(vessels, root, VESSELS_FOLDER_NAME, err));
    for (size_t i = 0; i < archive->vessels.count; i++) {
        TRY(write_vessel(vessels, &archive->vessels.items[i], text, err));
    }
    return STATUS_OK;
}

static status check_target(const char *path, error *err) {
    char save[PATH_MAX];
    TRY(path_format(save, err, "%s/" SAVE_FILE_NAME, path));
    if (path_exists(save)) {
        return STATUS_OK;
    }
    arena memory = {0};
    text_list names;
    status result = folder_list(path, &names, &memory, err);
    if (result == STATUS_OK && names.count > 0) {
        result = FAIL(err, STATUS_CONFLICT,
                      "%s is not empty, and is not a save folder: it has no " SAVE_FILE_NAME, path);
    }
    arena_release(&memory);
    return result;
}

/* The folder may hold the last good copy of a vessel that the archive had to leave out. */
static status check_omissions(const char *path, damage_list left_out, error *err) {
    for (size_t i = 0; i < left_out.count; i++) {
        char file[PATH_MAX];
        const char *id = left_out.items[i].id;
        TRY(path_format(file, err, "%s/" VESSELS_FOLDER_NAME "/%s/" VESSEL_FILE_NAME, path, id));
        if (path_exists(file)) {
            return FAIL(err, STATUS_CONFLICT,
                        "%s was not changed, since it would lose the vessel %s; mend or delete "
                        "that, or export to another folder",
                        path, id);
        }
    }
    return STATUS_OK;
}

static status stage(const char *path, const archive_record *archive, error *err) {
    char staging[PATH_MAX];
    TRY(swap_begin(path, staging, err));
    buffer text = {0};
    status result = write_entries(staging, archive, &text, err);
    buffer_release(&text);
    return result;
}

static status write_locked(const char *path, int folder, const archive_record *archive,
                           error *err) {
    TRY(swap_settle(path, err));
    TRY(check_target(path, err));
    TRY(check_omissions(path, archive->left_out, err));
    status result = stage(path, archive, err);
    if (result == STATUS_OK) {
        result = swap_commit(path, folder, err);
    }
    /* After a failure this clears away what was staged, and the first error is the one to tell. */
    error later;
    status settled = swap_settle(path, result == STATUS_OK ? err : &later);
    return result == STATUS_OK ? settled : result;
}

status folder_write(const char *path, const archive_record *archive, error *err) {
    int folder = -1;
    TRY(folder_create(path, err));
    TRY(folder_lock(path, true, &folder, err));
    status result = write_locked(path, folder, archive, err);
    close(folder);
    return result;
}
