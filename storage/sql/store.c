#include "storage/sql/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "storage/files.h"
#include "storage/sql/query.h"
#include "storage/sql/row.h"

static const field SYSTEM_FIELDS[] = {{FIELD(system_record, name, ID_TYPE, "")},
                                      {META(system_record)}};
static const value_type SYSTEM_ROW = {RECORD(system_record, "system", SYSTEM_FIELDS, "")};

status store_open(const char *path, sql_access access, store **opened, error *err) {
    store *save = calloc(1, sizeof *save);
    TRY(ALLOCATED(save, err));
    save->path = strdup(path);
    save->reads_only = access == SQL_READ;
    status result = ALLOCATED(save->path, err);
    if (result == STATUS_OK) {
        result = sql_open(path, access, &save->connection, err);
    }
    if (result != STATUS_OK) {
        free(save->path);
        free(save);
        return result;
    }
    *opened = save;
    return STATUS_OK;
}

void store_close(store *save) {
    if (save) {
        sql_close(save->connection);
        name_map_release(&save->statements);
        memo_release(&save->saves);
        memo_release(&save->stubs);
        memo_release(&save->parts);
        store_forget_damage(save);
        free(save->path);
        free(save);
    }
}

const char *store_path(const store *save) {
    return save->path;
}

bool store_is_copy(const store *save) {
    return sql_is_copy(save->connection);
}

status store_verify(store *save, sql_fault_visitor *visit, void *context, error *err) {
    return sql_verify(save->connection, visit, context, err);
}

status store_begin(store *save, error *err) {
    store_vet_with(save, (vetting){0});
    int64_t version = 0;
    if (save->deferred) {
        return STATUS_OK;
    }
    save->events_added = 0;
    TRY(sql_begin(save->connection, err));
    TRY(save->reads_only ? sql_version(save->connection, &version, err) : STATUS_OK);
    memo_renew(&save->saves, version);
    memo_renew(&save->stubs, version);
    memo_renew(&save->parts, save->reads_only ? version : save->parts.version + 1);
    return STATUS_OK;
}

status store_commit(store *save, error *err) {
    return sql_commit(save->connection, err);
}

void store_rollback(store *save) {
    sql_rollback(save->connection);
}

uint64_t store_events_added(const store *save) {
    return save->events_added;
}

void store_defer(store *save) {
    save->deferred = DEFERRAL_PENDING;
}

bool store_end_deferral(store *save) {
    bool overtaken = save->deferred == DEFERRAL_OVERTAKEN;
    save->deferred = DEFERRAL_NONE;
    return overtaken;
}

static status fill_draft(store *draft, status (*fill)(store *, void *, error *), void *context,
                         error *err) {
    TRY(store_begin(draft, err));
    TRY(fill(draft, context, err));
    TRY(store_commit(draft, err));
    return sql_checkpoint(draft->connection, err);
}

/* A log left by a deleted save of the same name would be replayed into the new one. */
static status move_into_place(const char *draft, const char *path, error *err) {
    TRY(sql_remove(path, err));
    if (rename(draft, path) != 0) {
        return error_from_system(err, "create", path);
    }
    return file_sync_entry(path, err);
}

status store_create(const char *path, status (*fill)(store *save, void *context, error *err),
                    void *context, error *err) {
    char draft_path[PATH_MAX];
    TRY(path_format(draft_path, err, "%s.new", path));
    TRY(sql_remove(draft_path, err));
    store *draft = NULL;
    status result = store_open(draft_path, SQL_CREATE, &draft, err);
    if (result == STATUS_OK) {
        result = fill_draft(draft, fill, context, err);
    }
    store_close(draft);
    if (result == STATUS_OK) {
        result = move_into_place(draft_path, path, err);
    }
    sql_remove(draft_path, &(error){0});
    return result;
}

status store_clear(store *save, error *err) {
    /* Each table comes before those that it refers to. */
    static const char *const statements[] = {
        "DELETE FROM events",  "DELETE FROM segments",  "DELETE FROM loads",
        "DELETE FROM pipes",   "DELETE FROM edges",     "DELETE FROM parts",
        "DELETE FROM islands", "DELETE FROM vessels",   "DELETE FROM designs",
        "DELETE FROM catalog", "DELETE FROM bodies",    "DELETE FROM system",
        "DELETE FROM save",    "DELETE FROM outbox",    "DELETE FROM career",
        "DELETE FROM ledger",  "DELETE FROM contracts", "DELETE FROM alarms",
        "DELETE FROM crew",
    };
    memo_release(&save->parts);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        TRY(query_run(save, &(query){.text = statements[i]}, NULL, err));
    }
    return STATUS_OK;
}

static status require_row(const void *row, const char *table, error *err) {
    return row ? STATUS_OK : DAMAGED(err, "`%s` is empty", table);
}

status store_read_save(store *save, save_record *record, arena *memory, error *err) {
    const query select = {.text = "SELECT {columns} FROM save", &SAVE_STATE};
    save_record *row = NULL;
    TRY(query_recall(save, &save->saves, "", &select, &row, memory, err));
    TRY(require_row(row, "save", err));
    *record = *row;
    return STATUS_OK;
}

/* {updates} leaves out the first column, which in other tables is the key. */
status store_write_save(store *save, const save_record *record, error *err) {
    const query upsert = {.text = "INSERT INTO save (single, {columns}) VALUES (1, {values}) "
                                  "ON CONFLICT (single) DO UPDATE SET name = excluded.name, "
                                  "{updates}",
                          &SAVE_STATE};
    return query_run(save, &upsert, record, err);
}

status store_read_system(store *save, system_record *system, arena *memory, error *err) {
    const query select = {.text = "SELECT {columns} FROM system", &SYSTEM_ROW};
    const query bodies = {.text = "SELECT {columns} FROM bodies ORDER BY ordinal", &BODY_RECORD};
    system_record *row = NULL;
    TRY(query_first(save, &select, &row, memory, err));
    TRY(require_row(row, "system", err));
    *system = *row;
    return query_list(save, &bodies, &system->bodies, memory, err);
}

status store_write_system(store *save, const system_record *system, error *err) {
    const query insert = {.text = "INSERT INTO system (single, {columns}) VALUES (1, {values})",
                          &SYSTEM_ROW};
    TRY(query_run(save, &insert, system, err));
    for (size_t i = 0; i < system->bodies.count; i++) {
        const query body = {"INSERT INTO bodies (ordinal, {columns}) VALUES (?1, {values})",
                            &BODY_RECORD, WITH(sql_integer((int64_t)i))};
        TRY(query_run(save, &body, &system->bodies.items[i], err));
    }
    return STATUS_OK;
}
