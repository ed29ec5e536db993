#include "storage/sql/postgres/driver.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "schema/base/waiting.h"
#include "storage/sql/postgres/connection.h"

/* [s] After a link is lost in COMMIT, a server has this long to say what happened. */
static const double ENQUIRY_PATIENCE = 3;

enum { ENQUIRY_NANOSECONDS = 100 * 1000 * 1000, ENDING_SIZE = 256 };

#define IN_DOUBT "the change may or may not have been stored"

#define STANDING(at) sql_integer((at).key), sql_integer((at).fence), sql_integer((at).revision)
#define STANDING_PATTERN "%" PRId64 ", %" PRId64 ", %" PRId64

static link_use use_of(const pg_connection *connection) {
    return connection->term ? USE_WRITING : USE_READING;
}

static save_standing standing_of(const pg_connection *connection) {
    return connection->draft_key ? (save_standing){.key = connection->draft_key}
                                 : connection->term->standing;
}

static void return_link(pg_connection *connection) {
    cluster_return(connection->site, use_of(connection), connection->line);
    connection->line = NULL;
}

/* A link that fails has ended its transaction. */
static status watch(pg_connection *connection, status result) {
    if (result != STATUS_OK) {
        return_link(connection);
        connection->spoilt = true;
    }
    return result;
}

static status open_transaction(pg_connection *connection, const char *opening, pg_request entry,
                               pg_rows *rows, error *err) {
    connection->spoilt = true;
    TRY(cluster_borrow(connection->site, use_of(connection), &connection->line, err));
    connection->spoilt = false;
    TRY(watch(connection, link_send(connection->line, (pg_request){.text = opening}, NULL, err)));
    return watch(connection, link_send(connection->line, entry, rows, err));
}

static status begin_write(pg_connection *connection, error *err) {
    save_standing at = standing_of(connection);
    return open_transaction(connection, "BEGIN",
                            PG_REQUEST("SELECT begin_write($1, $2, $3)", STANDING(at)), NULL, err);
}

static status send_fenced(pg_link *line, save_standing at, pg_request request, pg_rows *rows,
                          error *err) {
    TRY(link_send(
        line, PG_REQUEST("SELECT set_config('vesseld.save', $1::text, true)", sql_integer(at.key)),
        NULL, err));
    TRY(link_send(line, request, rows, err));
    return link_ask(line, PG_REQUEST("SELECT check_fence($1, $2, $3)", STANDING(at)), NULL, err);
}

static status read_alone(pg_connection *connection, pg_request request, pg_rows *rows, error *err) {
    pg_link *line = NULL;
    TRY(cluster_borrow(connection->site, USE_WRITING, &line, err));
    status result = send_fenced(line, standing_of(connection), request, rows, err);
    cluster_return(connection->site, USE_WRITING, line);
    return result;
}

/* Work that is tried again after a commit in doubt must not seem to have been refused. */
static status require_unspoilt(const pg_connection *connection, error *err) {
    if (connection->term && connection->term->in_doubt) {
        return FAIL(err, STATUS_BUSY, "the link to the database was lost; " IN_DOUBT);
    }
    return connection->spoilt ? FAIL(err, STATUS_BUSY, "the database's transaction was lost")
                              : STATUS_OK;
}

status connection_run(pg_connection *connection, pg_request request, pg_rows *rows, error *err) {
    TRY(require_unspoilt(connection, err));
    if (!connection->line && !connection->term) {
        return FAIL(err, STATUS_STORAGE, "the save was read outside a transaction");
    }
    if (!connection->line && rows) {
        return read_alone(connection, request, rows, err);
    }
    TRY(connection->line ? STATUS_OK : begin_write(connection, err));
    return watch(connection, rows ? link_ask(connection->line, request, rows, err)
                                  : link_send(connection->line, request, NULL, err));
}

static void rollback(sql_connection *base) {
    pg_connection *connection = (pg_connection *)base;
    if (connection->line) {
        link_ask(connection->line, (pg_request){.text = "ROLLBACK"}, NULL, &(error){0});
        return_link(connection);
    }
    connection->spoilt = connection->draft_key != 0;
}

static status take_snapshot(pg_connection *connection, pg_rows *rows, error *err) {
    pg_request entry =
        PG_REQUEST("SELECT revision, generation, set_config('vesseld.save', key::text, true) "
                   "FROM saves LEFT JOIN vesseld.system ON save_key = key WHERE id = $1",
                   sql_text(connection->id));
    TRY(open_transaction(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", entry, rows,
                         err));
    TRY(watch(connection, link_finish(connection->line, err)));
    return rows->count > 0 ? STATUS_OK
                           : FAIL(err, STATUS_NOT_FOUND, "there is no save \"%s\"", connection->id);
}

static status begin(sql_connection *base, sql_edition *seen, error *err) {
    pg_connection *connection = (pg_connection *)base;
    if (connection->draft_key) {
        return STATUS_OK;
    }
    rollback(base);
    if (connection->term) {
        return STATUS_OK;
    }
    pg_rows rows = {0};
    status result = take_snapshot(connection, &rows, err);
    if (result == STATUS_OK) {
        *seen = (sql_edition){pg_cell(&rows, 0, 0).integer, pg_cell(&rows, 0, 1).integer};
    } else {
        rollback(base);
    }
    arena_release(&rows.memory);
    return result;
}

/* Finds out whether the commit that would take the save to `revision` was stored, where 0 is its
 * deletion. `err` says how the link was lost. */
static status enquire(const pg_connection *connection, int64_t revision, error *err) {
    enum { REVISION, AUTHOR, COLUMNS };
    int64_t last[COLUMNS];
    save_standing at = standing_of(connection);
    pg_request request =
        PG_REQUEST("SELECT * FROM last_commit($1, $2)", sql_integer(at.key), sql_integer(at.fence));
    double deadline = waiting_now() + ENQUIRY_PATIENCE;
    status asked = STATUS_BUSY;
    while ((asked = cluster_ask_numbers(connection->site, request, last, COLUMNS, NULL,
                                        &(error){0})) != STATUS_OK &&
           waiting_now() < deadline) {
        nanosleep(&(struct timespec){.tv_nsec = ENQUIRY_NANOSECONDS}, NULL);
    }
    if (asked == STATUS_OK && revision == 0) {
        return last[REVISION] == 0 ? STATUS_OK : err->status;
    }
    if (asked == STATUS_OK && (last[REVISION] == at.revision || last[REVISION] == revision)) {
        bool stored =
            last[REVISION] == revision && last[AUTHOR] == cluster_holder(connection->site);
        return stored ? STATUS_OK : err->status;
    }
    connection->term->in_doubt = true;
    return FAIL(err, STATUS_BUSY, "%.500s; " IN_DOUBT, err->detail);
}

/* `ending` checks the fence under a row lock, and commits. It is one message, which the server has
 * whole before it starts, so no process that stalls or is cut off can keep that lock. */
static status conclude(pg_connection *connection, const char *ending, int64_t revision,
                       error *err) {
    pg_link *line = connection->line;
    TRY(watch(connection, link_finish(line, err)));
    status result = link_run_script(line, ending, err);
    bool is_lost =
        result != STATUS_OK && link_run_script(line, "ROLLBACK", &(error){0}) != STATUS_OK;
    return_link(connection);
    return is_lost ? enquire(connection, revision, err) : result;
}

static status seal(pg_connection *connection, error *err) {
    save_standing at = standing_of(connection);
    char ending[ENDING_SIZE];
    snprintf(ending, sizeof ending, "SELECT seal(" STANDING_PATTERN ", '%s', %" PRId64 "); COMMIT",
             at.key, at.fence, at.revision, connection->id, cluster_holder(connection->site));
    TRY(conclude(connection, ending, ++at.revision, err));
    connection->term->standing = at;
    return STATUS_OK;
}

static status commit(sql_connection *base, error *err) {
    pg_connection *connection = (pg_connection *)base;
    TRY(require_unspoilt(connection, err));
    if (!connection->term) {
        rollback(base);
    }
    return connection->line && !connection->draft_key ? seal(connection, err) : STATUS_OK;
}

status postgres_publish(sql_connection *base, error *err) {
    pg_connection *connection = (pg_connection *)base;
    TRY(require_unspoilt(connection, err));
    TRY(seal(connection, err));
    connection->draft_key = 0;
    return STATUS_OK;
}

status postgres_erase(lease *term, error *err) {
    pg_connection connection = {.site = term->site, .term = term};
    save_standing at = term->standing;
    char ending[ENDING_SIZE];
    snprintf(ending, sizeof ending, "SELECT erase(" STANDING_PATTERN "); COMMIT", at.key, at.fence,
             at.revision);
    TRY(begin_write(&connection, err));
    TRY(conclude(&connection, ending, 0, err));
    term->standing = (save_standing){0};
    return STATUS_OK;
}

/* The id goes into the text of a statement, where a valid one needs no escape. */
static status open_handle(pg_connection handle, const char *id, sql_connection **opened,
                          error *err) {
    TRY(text_is_id(id) ? STATUS_OK : FAIL(err, STATUS_NOT_FOUND, "an id is " ID_RULE));
    pg_connection *connection = malloc(sizeof *connection);
    TRY(ALLOCATED(connection, err));
    *connection = handle;
    connection->base.driver = &POSTGRES_DRIVER;
    snprintf(connection->id, sizeof connection->id, "%s", id);
    *opened = &connection->base;
    return STATUS_OK;
}

status postgres_open_reader(cluster *site, const char *id, sql_connection **opened, error *err) {
    return open_handle((pg_connection){.site = site}, id, opened, err);
}

status postgres_open_writer(lease *term, sql_connection **opened, error *err) {
    pg_connection handle = {.site = term->site, .term = term};
    if (!term->standing.key) {
        TRY(cluster_ask_numbers(term->site, (pg_request){.text = "SELECT nextval('keys')"},
                                &handle.draft_key, 1, NULL, err));
    }
    return open_handle(handle, term->save, opened, err);
}

static status open_reader(const sql_connection *base, sql_connection **opened, error *err) {
    const pg_connection *connection = (const pg_connection *)base;
    return postgres_open_reader(connection->site, connection->id, opened, err);
}

static void close_connection(sql_connection *base) {
    rollback(base);
    statements_free((pg_connection *)base);
    free(base);
}

/* A column cannot be dropped without its table's view. Statements then find the table itself, with
 * the rows of every save. */
static status verify(sql_connection *base, sql_fault_visitor *visit, void *context, error *err) {
    static const char LOST_VIEWS[] =
        "SELECT format('the view `vesseld_chosen.%s`, which keeps saves apart, is missing', "
        "relname) "
        "FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attname = 'save_key' "
        "WHERE relnamespace = to_regnamespace('vesseld') AND relkind = 'r' "
        "AND to_regclass(format('vesseld_chosen.%I', relname)) IS NULL ORDER BY relname";
    pg_rows rows = {0};
    status result =
        connection_run((pg_connection *)base, (pg_request){.text = LOST_VIEWS}, &rows, err);
    for (size_t i = 0; i < rows.count && result == STATUS_OK; i++) {
        result = visit(context, NULL, pg_cell(&rows, i, 0).text, err);
    }
    arena_release(&rows.memory);
    return result;
}

const sql_driver POSTGRES_DRIVER = {
    .key_prefix = "save_key, ",
    .row_order = "id",
    .names_in_table =
        "SELECT attname::text FROM pg_attribute WHERE attrelid = to_regclass('vesseld.' || ?1) "
        "UNION ALL SELECT relname::text FROM pg_index JOIN pg_class ON pg_class.oid = indexrelid "
        "WHERE indrelid = to_regclass('vesseld.' || ?1)",
    .open_reader = open_reader,
    .close = close_connection,
    .begin = begin,
    .commit = commit,
    .rollback = rollback,
    .prepare = statement_prepare,
    .bind = statement_bind,
    .step = statement_step,
    .column = statement_column,
    .reset = statement_reset,
    .verify = verify,
};
