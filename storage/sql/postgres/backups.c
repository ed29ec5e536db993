/* A link carries only text, so the chunks travel in base 64. */
#include "storage/sql/postgres/backups.h"

#include <inttypes.h>
#include <nettle/base64.h>
#include <stdio.h>
#include <string.h>

#include "storage/sql/sqlite/backups.h"

enum { CHUNK_BYTES = 256 * 1024 };

#define DESCRIPTION "SELECT number, floor(extract(epoch FROM made))::bigint, reason, bytes FROM "
enum { NUMBER, MADE, REASON, BYTES };

static status describe(const pg_rows *rows, size_t row, backup_record *backup, arena *memory,
                       error *err) {
    char name[PATH_MAX];
    int64_t number = pg_cell(rows, row, NUMBER).integer;
    TRY(sqlite_backups_name(number, (time_t)pg_cell(rows, row, MADE).integer,
                            pg_cell(rows, row, REASON).text, name, err));
    *backup = (backup_record){number, arena_format(memory, "%s", name),
                              .bytes = pg_cell(rows, row, BYTES).integer};
    return ALLOCATED(backup->name, err);
}

static status describe_all(const pg_rows *rows, backup_records *backups, arena *memory,
                           error *err) {
    TRY(ARENA_NEW(memory, backups->items, rows->count, err));
    for (; backups->count < rows->count; backups->count++) {
        TRY(describe(rows, backups->count, &backups->items[backups->count], memory, err));
    }
    return STATUS_OK;
}

status postgres_backups_list(cluster *site, const char *id, backup_records *backups, arena *memory,
                             error *err) {
    pg_rows rows = {0};
    *backups = (backup_records){0};
    status result = cluster_ask(
        site, PG_REQUEST(DESCRIPTION "backups WHERE save = $1 ORDER BY number DESC", sql_text(id)),
        &rows, err);
    if (result == STATUS_OK) {
        result = describe_all(&rows, backups, memory, err);
    }
    arena_release(&rows.memory);
    return result;
}

/* A file on its way to or from the database. */
typedef struct transfer {
    const char *id, *path;
    FILE *file;
    int64_t key, bytes; /* So far. */
    pg_rows rows;       /* Its memory holds the chunk too. */
} transfer;

static status send_chunks(pg_link *line, transfer *work, error *err) {
    uint8_t *chunk = NULL;
    char *text = NULL;
    TRY(ARENA_NEW(&work->rows.memory, chunk, CHUNK_BYTES, err));
    TRY(ARENA_NEW(&work->rows.memory, text, BASE64_ENCODE_RAW_LENGTH((size_t)CHUNK_BYTES) + 1,
                  err));
    while (!feof(work->file)) {
        size_t length = fread(chunk, 1, CHUNK_BYTES, work->file);
        TRY(ferror(work->file) ? error_from_system(err, "read", work->path) : STATUS_OK);
        base64_encode_raw(text, length, chunk);
        text[BASE64_ENCODE_RAW_LENGTH(length)] = '\0';
        pg_request request =
            PG_REQUEST("INSERT INTO backup_chunks VALUES ($1, $2, decode($3, 'base64'))",
                       sql_integer(work->key), sql_integer(work->bytes), sql_text(text));
        TRY(length > 0 ? link_ask(line, request, NULL, err) : STATUS_OK);
        work->bytes += (int64_t)length;
    }
    return STATUS_OK;
}

/* The number and the COMMIT go out together, so that no frozen process can hold up the next. */
static status send_file(pg_link *line, transfer *work, const char *reason, error *err) {
    TRY(link_ask(line, (pg_request){.text = "BEGIN"}, NULL, err));
    TRY(send_chunks(line, work, err));
    TRY(link_send(line,
                  PG_REQUEST(DESCRIPTION "number_backup($1, $2, $3, $4)", sql_integer(work->key),
                             sql_text(work->id), sql_text(reason), sql_integer(work->bytes)),
                  &work->rows, err));
    status result = link_ask(line, (pg_request){.text = "COMMIT"}, NULL, err);
    return result == STATUS_OK || link_is_alive(line)
               ? result
               : FAIL(err, result, "%.500s; the backup may or may not have been kept", err->detail);
}

static status upload(cluster *site, transfer *work, const char *reason, error *err) {
    pg_link *line = NULL;
    TRY(cluster_ask_numbers(site, (pg_request){.text = "SELECT nextval('keys')"}, &work->key, 1,
                            NULL, err));
    TRY(cluster_borrow(site, USE_WRITING, &line, err));
    status result = send_file(line, work, reason, err);
    if (result != STATUS_OK && link_is_alive(line)) {
        link_ask(line, (pg_request){.text = "ROLLBACK"}, NULL, &(error){0});
    }
    cluster_return(site, USE_WRITING, line);
    return result;
}

status postgres_backups_add(cluster *site, const char *id, const char *path, const char *reason,
                            backup_record *added, arena *memory, error *err) {
    transfer work = {id, path, .file = fopen(path, "rbe")};
    if (!work.file) {
        return error_from_system(err, "open", path);
    }
    status result = upload(site, &work, reason, err);
    fclose(work.file);
    if (result == STATUS_OK) {
        result = describe(&work.rows, 0, added, memory, err);
    }
    arena_release(&work.rows.memory);
    return result;
}

static status fetch_chunk(cluster *site, transfer *work, int64_t number, error *err) {
    TRY(cluster_ask(site,
                    PG_REQUEST("SELECT encode(content, 'base64') FROM backup_chunks WHERE backup = "
                               "(SELECT key FROM backups WHERE save = $1 AND number = $2) "
                               "AND start = $3",
                               sql_text(work->id), sql_integer(number), sql_integer(work->bytes)),
                    &work->rows, err));
    const char *text = work->rows.count > 0 ? pg_cell(&work->rows, 0, 0).text : "";
    size_t length = BASE64_DECODE_LENGTH(strlen(text));
    uint8_t *chunk = NULL;
    struct base64_decode_ctx decoder;
    TRY(ARENA_NEW(&work->rows.memory, chunk, length, err));
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &length, chunk, strlen(text), text) || length == 0) {
        return FAIL(err, STATUS_CONFLICT,
                    "the backup is damaged, so nothing was changed: it ends at byte %" PRId64,
                    work->bytes);
    }
    work->bytes += (int64_t)length;
    return fwrite(chunk, 1, length, work->file) == length
               ? STATUS_OK
               : error_from_system(err, "write", work->path);
}

status postgres_backups_fetch(cluster *site, const char *id, const backup_record *backup,
                              const char *path, error *err) {
    transfer work = {id, path, .file = fopen(path, "wbxe")};
    if (!work.file) {
        return error_from_system(err, "create", path);
    }
    status result = STATUS_OK;
    while (result == STATUS_OK && work.bytes < backup->bytes) {
        result = fetch_chunk(site, &work, backup->number, err);
        arena_release(&work.rows.memory);
        work.rows = (pg_rows){0};
    }
    bool closed = fclose(work.file) == 0;
    return closed || result != STATUS_OK ? result : error_from_system(err, "write", path);
}
