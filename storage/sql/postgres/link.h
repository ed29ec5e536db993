/* One connection to PostgreSQL. libpq is used in libpq/ and nowhere else, and absent.c stands in
 * for that in a build without it. Statements are queued, and many share one round trip.
 *
 * Whatever may pass, such as a server that is restarting, gives STATUS_BUSY. No message holds any
 * part of the URL that could be a password. */
#ifndef STORAGE_SQL_POSTGRES_LINK_H
#define STORAGE_SQL_POSTGRES_LINK_H

#include <stdbool.h>

#include "schema/base/arena.h"
#include "storage/sql/value.h"

typedef struct pg_link pg_link;

/* A statement, with parameters $1, $2 and so on. It is compiled once a link, for the kinds of
 * values that it first comes with. */
typedef struct pg_request {
    const char *text;
    const sql_value *values;
    size_t count;
} pg_request;

#define PG_REQUEST(text, ...)                                                                      \
    ((pg_request){text, (const sql_value[]){__VA_ARGS__},                                          \
                  sizeof((const sql_value[]){__VA_ARGS__}) / sizeof(sql_value)})

/* A statement's answer. Whoever has one releases `memory`. */
typedef struct pg_rows {
    size_t count, width;
    sql_value *cells;
    arena memory;
} pg_rows;

static inline sql_value pg_cell(const pg_rows *rows, size_t row, size_t column) {
    return rows->cells[row * rows->width + column];
}

status link_open(const char *url, pg_link **opened, error *err);

/* After link_open has given STATUS_BUSY, tries again to learn why. Returns whether a server is
 * there, and was only starting, stopping or full. */
bool link_may_open_later(const char *url);

/* Rolls back what is not committed. Takes null. */
void link_close(pg_link *line);

/* Returns whether the server has not hung up. Nothing may be queued. */
bool link_is_alive(pg_link *line);

/* Runs statements that take no parameters. Nothing may be queued. */
status link_run_script(pg_link *line, const char *script, error *err);

/* Queues a statement. `rows`, unless null, is filled by the next link_finish. */
status link_send(pg_link *line, pg_request request, pg_rows *rows, error *err);

/* Waits for all that is queued. Outside BEGIN and COMMIT, that is one transaction. Any failure, of
 * this or of link_send, ends the transaction. */
status link_finish(pg_link *line, error *err);

static inline status link_ask(pg_link *line, pg_request request, pg_rows *rows, error *err) {
    TRY(link_send(line, request, rows, err));
    return link_finish(line, err);
}

typedef void notice_visitor(void *context, const char *payload);

/* Waits for notices to a link that has run LISTEN, or until the descriptor `alarm` can be read, and
 * goes through them. Returns whether the link is still alive. */
bool link_await_notices(pg_link *line, int alarm, notice_visitor *visit, void *context);

#endif
