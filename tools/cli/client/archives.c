#include "tools/cli/client/archives.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "schema/codec/decode.h"
#include "schema/codec/encode.h"
#include "schema/records/limits.h"
#include "storage/files.h"
#include "storage/folder/folder.h"
#include "tools/cli/command.h"

static const struct {
    const char *ending;
    file_kind kind;
} ENDINGS[] = {{".db", FILE_DATABASE}, {".sfs", FILE_KSP_SAVE}, {".craft", FILE_KSP_CRAFT}};

file_kind file_classify(const char *path, file_kind other_file) {
    struct stat facts;
    bool exists = stat(path, &facts) == 0;
    const char *ending = strrchr(path, '.');
    if (exists && S_ISDIR(facts.st_mode)) {
        return FILE_FOLDER;
    }
    for (size_t i = 0; ending && i < COUNT_OF(ENDINGS); i++) {
        if (strcasecmp(ending, ENDINGS[i].ending) == 0) {
            return ENDINGS[i].kind;
        }
    }
    return exists ? other_file : FILE_FOLDER;
}

static status read_ksp_save(const char *path, const ksp_options *options, archive_record *archive,
                            text_list *notes, arena *memory, error *err) {
    buffer text = {0};
    status result = file_read(path, MOST_IMPORT_BYTES, &text, err);
    if (result == STATUS_OK) {
        result = ksp_import((config_span){buffer_text(&text), text.length}, options, archive, notes,
                            memory, err);
        if (result != STATUS_OK) {
            error_in(err, "%s", path);
        }
    }
    buffer_release(&text);
    return result;
}

status archives_read(const char *path, const ksp_options *options, archive_record *archive,
                     text_list *notes, arena *memory, error *err) {
    switch (file_classify(path, FILE_KSP_SAVE)) {
    case FILE_FOLDER:
        return folder_read(path, archive, memory, err);
    case FILE_KSP_SAVE:
        return read_ksp_save(path, options, archive, notes, memory, err);
    case FILE_KSP_CRAFT:
        return INVALID(err, "", "%s is a craft, and not a save: `vesseld import` adds it to one",
                       path);
    default:
        return INVALID(err, "", "%s is a database, not a folder or a KSP save", path);
    }
}

status archives_import(client *link, const archive_record *archive, const char *path,
                       const char *id, bool replace, error *err) {
    char target[PATH_MAX];
    TRY(path_format(target, err, "/v1/saves/%s/import%s", id, replace ? "?replace=true" : ""));
    buffer body = {0};
    status result = encode_document(&body, &ARCHIVE_RECORD, archive, false, err);
    if (result == STATUS_OK) {
        result = client_send(link, "POST", target, &body, err);
    }
    if (result == STATUS_INVALID || result == STATUS_UNREADABLE || result == STATUS_TOO_LARGE) {
        error_in(err, "%s", path);
    }
    buffer_release(&body);
    return result;
}

status archives_export(client *link, const char *id, archive_record *archive, arena *memory,
                       error *err) {
    char target[PATH_MAX];
    TRY(path_format(target, err, "/v1/saves/%s/export", id));
    TRY(client_send(link, "GET", target, NULL, err));
    const buffer *body = &link->reply.body;
    TRY(decode_document(&ARCHIVE_RECORD, buffer_text(body), body->length, archive, memory, err));
    for (size_t i = 0; i < archive->left_out.count; i++) {
        const damage_record *each = &archive->left_out.items[i];
        const char *line =
            arena_format(memory, "the vessel %s is left out: %s", each->id, each->damage);
        TRY(ALLOCATED(line, err));
        report_line("warning: ", line);
    }
    return STATUS_OK;
}
