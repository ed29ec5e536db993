#include "tools/cli/session.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "storage/files.h"
#include "storage/folder/folder.h"
#include "storage/sql/postgres/cluster.h"
#include "tools/cli/client/archives.h"
#include "tools/cli/client/kept_outbox.h"
#include "tools/cli/client/signals.h"
#include "tools/cli/ksp/reading.h"

#define FALLBACK_ID "save"

bool session_is_path(const char *operand) {
    return strchr(operand, '/') || text_has_ending(operand, ".db") ||
           text_has_ending(operand, ".sfs") || text_equal(operand, ".") ||
           text_equal(operand, "..");
}

static void set_id(char id[ID_SIZE], const char *wanted) {
    snprintf(id, ID_SIZE, "%.*s", ID_MOST_BYTES, text_is_id(wanted) ? wanted : FALLBACK_ID);
}

void session_id_of_path(const char *path, char id[ID_SIZE]) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    char *stem = basename(copy);
    if (text_has_ending(stem, ".db") || text_has_ending(stem, ".sfs")) {
        *strrchr(stem, '.') = '\0';
    }
    set_id(id, stem);
}

/* Links are followed first, so that every name of a database leads to one lock, and to the id by
 * which a service that holds it knows it. */
static status resolve_path(session *save, char real[PATH_MAX], error *err) {
    if (!realpath(save->operand, real)) {
        TRY(path_format(real, err, "%s", save->operand));
    }
    session_id_of_path(real, save->id);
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
    client_def def = {.token = save->call->store.token, .host = save->call->store.host};
    def.host.data = folder;
    def.host.file = real;
    return client_open(&def, &save->link, err);
}

static status load_archive(session *save, const archive_record *archive, error *err) {
    if (archive->save.id) {
        set_id(save->id, archive->save.id);
    }
    status result = archives_import(&save->link, archive, save->operand, save->id, false, err);
    event_list log = archive->events;
    save->link.wrote = false;
    save->logged = log.count > 0 && log.items[log.count - 1].seq != NO_INTEGER
                       ? log.items[log.count - 1].seq
                       : (int64_t)log.count;
    return result;
}

static status load_copy(session *save, file_kind kind, error *err) {
    arena memory = {0};
    archive_record archive;
    text_list notes = {0};
    status result =
        kind == FILE_KSP_SAVE
            ? ksp_read_with_log(save->call, save->operand, &archive, err)
            : archives_read(save->operand, &(ksp_options){0}, &archive, &notes, &memory, err);
    if (result == STATUS_OK) {
        result = load_archive(save, &archive, err);
    }
    arena_release(&memory);
    return result;
}

static status open_scratch(session *save, error *err) {
    char real[PATH_MAX];
    TRY(resolve_path(save, real, err));
    return scratch_store_open(&save->scratch, save->call->store.host, &save->link, err);
}

static status open_copy(session *save, file_kind kind, save_access mode, error *err) {
    bool is_new = mode == ACCESS_CREATE && !folder_holds_save(save->operand);
    if (mode != ACCESS_READ && !is_new) {
        TRY(folder_claim_take(&save->claim, save->operand, err));
    }
    TRY(open_scratch(save, err));
    save->writes_back = mode != ACCESS_READ;
    return is_new ? STATUS_OK : load_copy(save, kind, err);
}

static status open_save(session *save, save_access mode, error *err) {
    invocation *call = save->call;
    if (!session_is_path(save->operand)) {
        if (!text_is_id(save->operand)) {
            return MISUSE(call, err, "\"%.80s\" is not a save's id (" ID_RULE "), nor a path",
                          save->operand);
        }
        set_id(save->id, save->operand);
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
    if (kind == FILE_KSP_CRAFT || (kind == FILE_KSP_SAVE && mode != ACCESS_READ)) {
        return INVALID(err, "", "%s: use `vesseld import %s SAVE`, and then that save",
                       kind == FILE_KSP_CRAFT
                           ? "a craft file is a design, not a save"
                           : "only advance, export and restore change a KSP save",
                       save->operand);
    }
    return open_copy(save, kind, mode, err);
}

/* A folder that is new has no place for webhooks' cursors yet, and no events to post. */
static status write_back(session *save, const char *outbox, event_list *log, error *err) {
    bool is_new = !save->claim.lock.held;
    if (is_new && folder_holds_save(save->operand)) {
        return FAIL(err, STATUS_CONFLICT, "another command has just made %s", save->operand);
    }
    invocation *call = save->call;
    archive_record archive;
    TRY(ALLOCATED(outbox, err));
    TRY(archives_export(&save->link, save->id, &archive, &call->memory, err));
    TRY(is_new ? STATUS_OK
               : kept_outbox_enrol(&call->store.host.webhooks, outbox, save->logged, err));
    TRY(folder_write(save->operand, &archive, err));
    *log = archive.events;
    return STATUS_OK;
}

static void put_away(session *save) {
    client_close(&save->link);
    folder_claim_release(&save->claim);
    scratch_store_remove(&save->scratch);
}

status session_run(invocation *call, const char *operand, save_access access, session_work *work,
                   const void *context, error *err) {
    session save = {.call = call, .operand = operand};
    status result = open_save(&save, access, err);
    if (result == STATUS_OK) {
        result = work(&save, context, err);
    }
    /* An advance that was interrupted fails, and what it did is kept all the same. */
    const char *outbox = arena_format(&call->memory, "%s/.vesseld-outbox-", operand);
    event_list log = {0};
    if (save.writes_back && save.link.wrote) {
        status written = write_back(&save, outbox, &log, err);
        if (written != STATUS_OK) {
            buffer_clear(&call->out);
            result = written;
        }
    }
    put_away(&save);
    if (log.count > 0) {
        kept_outbox_deliver(&call->store.host.webhooks, outbox, save.id, log);
    }
    return result;
}

status session_run_upkeep(invocation *call, const char *operand, save_access access,
                          session_work *work, const void *context, error *err) {
    const char *data = call->store.host.data;
    if (call->store.server || !data || !cluster_is_url(data)) {
        return session_run(call, operand, access, work, context, err);
    }
    sigset_t before = signals_hold();
    status result = session_run(call, operand, access, work, context, err);
    signals_restore(&before);
    return result;
}

status session_run_copy(invocation *call, const char *operand, const archive_record *archive,
                        session_work *work, const void *context, error *err) {
    session save = {.call = call, .operand = operand};
    status result = open_scratch(&save, err);
    if (result == STATUS_OK) {
        result = load_archive(&save, archive, err);
    }
    if (result == STATUS_OK) {
        result = work(&save, context, err);
    }
    put_away(&save);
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
