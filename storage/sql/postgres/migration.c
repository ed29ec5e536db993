#include "storage/sql/postgres/migration.h"

#include <inttypes.h>

/* The advisory lock is "VSLD", in the form with two numbers, which nothing else here uses. */
static const char PROLOGUE[] =
    "BEGIN; SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0;"
    "SET LOCAL enable_seqscan = on; SET LOCAL search_path = vesseld;"
    "SELECT pg_advisory_xact_lock(x'56534c44'::int, 0);"
    "DO $$ BEGIN IF to_regnamespace('vesseld') IS NULL THEN CREATE SCHEMA vesseld; END IF; END $$;"
    "CREATE TABLE IF NOT EXISTS vesseld.migrations "
    "(number bigint PRIMARY KEY, made timestamptz NOT NULL DEFAULT now())";

static status read_number(pg_link *line, const char *text, int64_t *number, error *err) {
    pg_rows rows = {0};
    status result = link_ask(line, (pg_request){.text = text}, &rows, err);
    *number = rows.count > 0 ? pg_cell(&rows, 0, 0).integer : 0;
    arena_release(&rows.memory);
    return result;
}

static status count_done(pg_link *line, int64_t known, int64_t *done, error *err) {
    TRY(read_number(line, "SELECT to_regclass('vesseld.migrations')::oid::bigint", done, err));
    TRY(*done ? read_number(line, "SELECT max(number) FROM vesseld.migrations", done, err)
              : STATUS_OK);
    return *done <= known ? STATUS_OK
                          : FAIL(err, STATUS_CONFLICT,
                                 "the database is in format %" PRId64
                                 ", from a later vesseld; this one reads format %" PRId64,
                                 *done, known);
}

/* Whoever had the lock before may have done it all. */
static status run_missing(pg_link *line, const embedded_file *migrations, int64_t known,
                          error *err) {
    int64_t done = 0;
    TRY(link_run_script(line, PROLOGUE, err));
    TRY(count_done(line, known, &done, err));
    for (; done < known; done++) {
        TRY(link_run_script(line, migrations[done].text, err));
        TRY(link_ask(
            line, PG_REQUEST("INSERT INTO vesseld.migrations VALUES ($1)", sql_integer(done + 1)),
            NULL, err));
    }
    return link_run_script(line, "COMMIT", err);
}

status migration_run(pg_link *line, const embedded_file *migrations, error *err) {
    int64_t known = 0;
    int64_t done = 0;
    while (migrations[known].name) {
        known++;
    }
    TRY(count_done(line, known, &done, err));
    status result = done == known ? STATUS_OK : run_missing(line, migrations, known, err);
    return result == STATUS_OK || result == STATUS_CONFLICT
               ? result
               : FAIL(err, result, "the tables of format %" PRId64 " could not be made: %.500s",
                      known, err->detail);
}
