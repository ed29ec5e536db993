#include "storage/sql/postgres/job_table.h"

#include <string.h>

#include "schema/base/text.h"
#include "schema/codec/decode.h"
#include "schema/codec/encode.h"

/* This bounds the jobs of saves that are idle or deleted, too. */
enum { MOST_JOBS_IN_ALL = 100000 };

enum { DOCUMENT, NUMBER, REQUEST };

static status decode_row(const pg_rows *rows, size_t row, job_record *record, arena *memory,
                         error *err) {
    const char *text = pg_cell(rows, row, DOCUMENT).text;
    return decode_document(&JOB_RECORD, text, strlen(text), record, memory, err);
}

status job_table_enter(cluster *site, job_application wanted, job_record *record, int64_t *number,
                       arena *memory, error *err) {
    const char *asked = wanted.key ? wanted.key->request : NULL;
    pg_request request = PG_REQUEST(
        "SELECT * FROM enter_job($1, $2, $3, $4, $5, $6 = 1, $7, $8)", sql_text(wanted.save),
        sql_text(wanted.key ? wanted.key->key : NULL), sql_text(asked),
        sql_integer(cluster_holder(site)), sql_real(wanted.lease), sql_integer(wanted.has_room),
        sql_integer(wanted.most_kept), sql_integer(MOST_JOBS_IN_ALL));
    pg_rows rows = {0};
    *record = (job_record){0};
    *number = 0;
    status result = cluster_ask(site, request, &rows, err);
    if (result == STATUS_OK && rows.count > 0) {
        *number = pg_cell(&rows, 0, NUMBER).integer;
        result = text_equal(pg_cell(&rows, 0, REQUEST).text, asked)
                     ? decode_row(&rows, 0, record, memory, err)
                     : receipt_refuse_reuse(err);
    }
    arena_release(&rows.memory);
    return result;
}

status job_table_report(cluster *site, int64_t number, const job_record *record, bool keeps_key,
                        double lease_seconds, job_verdict *verdict, error *err) {
    buffer text = {0};
    int64_t cancelling = 0;
    bool found = false;
    status result = encode_document(&text, &JOB_RECORD, record, false, err);
    if (result == STATUS_OK) {
        pg_request request =
            PG_REQUEST("SELECT * FROM report_job($1, $2::json, $3 = 1, $4)", sql_integer(number),
                       sql_text(text.bytes), sql_integer(keeps_key), sql_real(lease_seconds));
        result = cluster_ask_numbers(site, request, &cancelling, 1, &found, err);
    }
    buffer_release(&text);
    *verdict = !found ? VERDICT_LOST : cancelling ? VERDICT_CANCEL : VERDICT_GO_ON;
    return result;
}

static status decode_rows(const pg_rows *rows, job_list *jobs, arena *memory, error *err) {
    TRY(ARENA_NEW(memory, jobs->items, rows->count, err));
    for (jobs->count = 0; jobs->count < rows->count; jobs->count++) {
        TRY(decode_row(rows, jobs->count, &jobs->items[jobs->count], memory, err));
    }
    return STATUS_OK;
}

status job_table_read(cluster *site, const char *save, const char *id, job_list *jobs,
                      arena *memory, error *err) {
    pg_request request = PG_REQUEST("SELECT * FROM read_jobs($1, $2, $3)", sql_text(save),
                                    sql_text(id), sql_integer(cluster_holder(site)));
    pg_rows rows = {0};
    status result = cluster_ask(site, request, &rows, err);
    if (result == STATUS_OK) {
        result = decode_rows(&rows, jobs, memory, err);
    }
    arena_release(&rows.memory);
    return result;
}

status job_table_ask_to_stop(cluster *site, const char *save, const char *id, error *err) {
    return cluster_ask(site,
                       PG_REQUEST("UPDATE jobs SET cancelling = true "
                                  "WHERE save = $1 AND job_id(number) = $2 AND state = 'running'",
                                  sql_text(save), sql_text(id)),
                       NULL, err);
}

status job_table_drop_keys(cluster *site, const char *save, error *err) {
    return cluster_ask(site,
                       PG_REQUEST("UPDATE jobs SET key = NULL WHERE save = $1 AND key IS NOT NULL",
                                  sql_text(save)),
                       NULL, err);
}
