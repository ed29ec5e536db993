#include "tools/cli/session.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "storage/files.h"
#include "storage/folder/folder.h"
#include "tools/cli/client/archives.h"

#define FALLBACK_ID "save"

static bool is_path(const char *operand) {
    return strchr(operand, '/') || text_ends_with(operand, ".db") ||
           text_ends_with(operand, ".sfs") || text_equal(operand, ".") || text_equal(operand, "..");
}

static void set_id(session *save, const char *id) {
    snprintf(save->id, sizeof save->id, "%.*s", ID_MOST_BYTES, text_is_id(id) ? id : FALLBACK_ID);
}

/* Links are followed first, so that every name of a database leads to one lock, and to the id by
 * which a service that holds it knows it. */
static status resolve_path(session *save, char real[PATH_MAX], error *err) {
    if (!realpath(save->operand, real)) {
        TRY(path_format(real, err, "%s", save->operand));
    }
    char copy[PATH_MAX];
    TRY(path_format(copy, err, "%s", real));
    char *stem = basename(copy);
    if (text_ends_with(stem, ".db") || text_ends_with(stem, ".sfs")) {
        *strrchr(stem, '.') = '\0';
    }
    set_id(save, stem);
    return STATUS_OK;
}

static status open_database(session *save, error *err) {
    char real[PATH_MAX];
    char copy[PATH_MAX];
    TRY(resolve_path(save, real, err));
    TRY(path_format(copy, err, "%s", real));
    const char *folder = dirname(copy);
    if (access(folder, F_OK) != 0) {
        return error_from_system(err, "open the folder", folder);
    }
    client_def def = {.host = save->call->store.host};
    def.host.folder = folder;
    def.host.file = real;
    return client_open(&def, &save->link, err);
}

static status load_copy(session *save, error *err) {
    arena memory = {0};
    archive_record archive;
    text_list notes = {0};
    status result = archives_read(save->operand, &(ksp_options){0}, &archive, &notes, &memory, err);
    if (result == STATUS_OK) {
        if (archive.save.id) {
            set_id(save, archive.save.id);
        }
        result = archives_import(&save->link, &archive, save->operand, save->id, false, err);
    }
    save->link.wrote = false;
    arena_release(&memory);
    return result;
}

static status open_copy(session *save, save_access mode, error *err) {
    char real[PATH_MAX];
    bool is_new = mode == ACCESS_CREATE && !folder_holds_save(save->operand);
    if (mode != ACCESS_READ && !is_new) {
        TRY(folder_claim_take(&save->claim, save->operand, err));
    }
    TRY(resolve_path(save, real, err));
    TRY(scratch_store_open(&save->scratch, save->call->store.host, &save->link, err));
    return is_new ? STATUS_OK : load_copy(save, err);
}

static status open_save(session *save, save_access mode, error *err) {
    invocation *call = save->call;
    if (!is_path(save->operand)) {
        if (!text_is_id(save->operand)) {
            return MISUSE(call, err, "\"%.80s\" is not a save's id (" ID_RULE "), nor a path",
                          save->operand);
        }
        set_id(save, save->operand);
        return client_open(&call->store, &save->link, err);
    }
    if (call->store.server) {
        return MISUSE(call, err, "with --server, SAVE is an id and not a path");
    }
    if (mode != ACCESS_CREATE && access(save->operand, F_OK) != 0) {
        return error_from_system(err, "open", save->operand);
    }
    file_kind kind = file_classify(save->operand, FILE_DATABASE);
    if (kind == FILE_DATABASE) {
        return open_database(save, err);
    }
    if (kind != FILE_FOLDER && mode != ACCESS_READ) {
        return INVALID(err, "",
                       "a KSP file is never changed: make a save of it with "
                       "`vesseld import %s SAVE`, and use that",
                       save->operand);
    }
    return open_copy(save, mode, err);
}

static status write_back(session *save, error *err) {
    if (!save->claim.lock.held && folder_holds_save(save->operand)) {
        return FAIL(err, STATUS_CONFLICT, "another command has just made %s", save->operand);
    }
    arena memory = {0};
    archive_record archive;
    status result = archives_export(&save->link, save->id, &archive, &memory, err);
    if (result == STATUS_OK) {
        result = folder_write(save->operand, &archive, err);
    }
    arena_release(&memory);
    return result;
}

status session_run(invocation *call, const char *operand, save_access access, session_work *work,
                   const void *context, error *err) {
    session save = {.call = call, .operand = operand};
    status result = open_save(&save, access, err);
    if (result == STATUS_OK) {
        result = work(&save, context, err);
    }
    /* An advance that was interrupted fails, and what it did is kept all the same. */
    if (save.scratch.folder[0] && save.link.wrote) {
        status written = write_back(&save, err);
        if (written != STATUS_OK) {
            buffer_clear(&call->out);
            result = written;
        }
    }
    client_close(&save.link);
    folder_claim_release(&save.claim);
    scratch_store_remove(&save.scratch);
    return result;
}

status session_target(session *save, const char *route, const char **target, error *err) {
    *target = arena_format(&save->call->memory, "/v1/saves/%s%s", save->id, route);
    return ALLOCATED(*target, err);
}

status session_send(session *save, const char *method, const char *route, const buffer *body,
                    error *err) {
    const char *target = NULL;
    TRY(session_target(save, route, &target, err));
    return client_send(&save->link, method, target, body, err);
}
