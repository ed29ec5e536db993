#include "storage/sql/store.h"

#include <stdlib.h>

#include "storage/sql/query.h"
#include "storage/sql/row.h"
#include "storage/sql/sqlite/files.h"

static const field SYSTEM_FIELDS[] = {{FIELD(system_record, name, ID_TYPE, "")},
                                      {META(system_record)}};
static const value_type SYSTEM_ROW = {RECORD(system_record, "system", SYSTEM_FIELDS, "")};

status store_adopt(sql_connection *connection, sql_access access, store **opened, error *err) {
    store *save = calloc(1, sizeof *save);
    if (!save) {
        sql_close(connection);
    }
    TRY(ALLOCATED(save, err));
    save->connection = connection;
    save->reads_only = access == SQL_READ;
    *opened = save;
    return STATUS_OK;
}

status store_open(const char *path, sql_access access, store **opened, error *err) {
    sql_connection *connection = NULL;
    TRY(sqlite_open(path, access, &connection, err));
    return store_adopt(connection, access, opened, err);
}

status store_open_reader(const store *save, store **opened, error *err) {
    sql_connection *connection = NULL;
    TRY(save->connection->driver->open_reader(save->connection, &connection, err));
    return store_adopt(connection, SQL_READ, opened, err);
}

static void forget_records(store *save) {
    memo_release(&save->saves);
    memo_release(&save->stubs);
    memo_release(&save->passengers);
    memo_release(&save->parts);
}

void store_close(store *save) {
    if (save) {
        sql_close(save->connection);
        name_map_release(&save->statements);
        forget_records(save);
        store_forget_damage(save);
        free(save);
    }
}

bool store_is_copy(const store *save) {
    return save->connection->is_copy;
}

status store_verify(store *save, sql_fault_visitor *visit, void *context, error *err) {
    return save->connection->driver->verify(save->connection, visit, context, err);
}

status store_begin(store *save, error *err) {
    store_vet_with(save, (vetting){0});
    sql_edition seen = {0};
    if (save->deferred) {
        return STATUS_OK;
    }
    save->events_added = 0;
    TRY(save->connection->driver->begin(save->connection, &seen, err));
    if (seen.generation != save->generation) {
        forget_records(save);
        save->generation = seen.generation;
    }
    memo_renew(&save->saves, seen.commit);
    memo_renew(&save->stubs, seen.commit);
    memo_renew(&save->passengers, seen.commit);
    memo_renew(&save->parts, save->reads_only ? seen.commit : save->parts.version + 1);
    return STATUS_OK;
}

status store_commit(store *save, error *err) {
    return save->connection->driver->commit(save->connection, err);
}

void store_rollback(store *save) {
    save->connection->driver->rollback(save->connection);
}

int64_t store_generation(const store *save) {
    return save->generation;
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
    const query upsert = {
        .text = "INSERT INTO save (single, {columns}) VALUES (1, {values}) "
                "ON CONFLICT ({key_prefix}single) DO UPDATE SET name = excluded.name, "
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
