/* A link is in libpq's pipeline mode, but for the length of a script. */
#include <poll.h>
#include <stdlib.h>

#include "schema/base/name_map.h"
#include "storage/sql/postgres/libpq/native.h"

enum { MOST_QUEUED = 512, BINARY_RESULTS = 1 };

struct pg_link {
    PGconn *connection;
    name_map compiled; /* The server's name for each text. */
    arena names;
    pg_rows *queued[MOST_QUEUED]; /* Where each answer goes, or null. */
    size_t queued_count;
};

status link_open(const char *url, pg_link **opened, error *err) {
    pg_link *line = calloc(1, sizeof *line);
    TRY(ALLOCATED(line, err));
    status result = native_connect(url, &line->connection, err);
    if (result != STATUS_OK) {
        link_close(line);
        return result;
    }
    PQenterPipelineMode(line->connection);
    *opened = line;
    return STATUS_OK;
}

static void forget_statements(pg_link *line) {
    name_map_release(&line->compiled);
    arena_release(&line->names);
}

void link_close(pg_link *line) {
    if (line) {
        PQfinish(line->connection);
        forget_statements(line);
        free(line);
    }
}

/* A server says nothing to an idle connection but that it is closing it. */
bool link_is_alive(pg_link *line) {
    struct pollfd socket = {PQsocket(line->connection), .events = POLLIN};
    return PQstatus(line->connection) == CONNECTION_OK && poll(&socket, 1, 0) == 0;
}

static status check(const pg_link *line, const PGresult *answer, error *err) {
    ExecStatusType outcome = PQresultStatus(answer);
    bool good =
        outcome == PGRES_COMMAND_OK || outcome == PGRES_TUPLES_OK || outcome == PGRES_PIPELINE_SYNC;
    return good ? STATUS_OK : native_failure(line->connection, answer, err);
}

status link_run_script(pg_link *line, const char *script, error *err) {
    PQexitPipelineMode(line->connection);
    PGresult *answer = PQexec(line->connection, script);
    status result = check(line, answer, err);
    PQclear(answer);
    PQenterPipelineMode(line->connection);
    return result;
}

/* The answer to a statement is followed by a null, and that to the final sync is not. */
static status take_answer(pg_link *line, pg_rows *rows, bool is_last, error *err) {
    PGresult *answer = PQgetResult(line->connection);
    status result = check(line, answer, err);
    if (result == STATUS_OK && rows) {
        result = rows_read(answer, rows, err);
    }
    PQclear(answer);
    if (!is_last && PQstatus(line->connection) == CONNECTION_OK) {
        PQclear(PQgetResult(line->connection));
    }
    return result;
}

/* The first failure is the cause: the server passes over all that follows it. */
static status drain(pg_link *line, error *err) {
    size_t count = line->queued_count;
    line->queued_count = 0;
    if (!PQpipelineSync(line->connection)) {
        return native_failure(line->connection, NULL, err);
    }
    status result = STATUS_OK;
    error later;
    for (size_t i = 0; i <= count; i++) {
        if (result != STATUS_OK && PQstatus(line->connection) != CONNECTION_OK) {
            break;
        }
        status taken = take_answer(line, i < count ? line->queued[i] : NULL, i == count,
                                   result == STATUS_OK ? err : &later);
        result = result == STATUS_OK ? taken : result;
    }
    return result;
}

/* There is no telling which statements were compiled, so all are dropped. A link that cannot be put
 * right is shut, and the next to look finds it dead. */
static status recover(pg_link *line, status result) {
    forget_statements(line);
    if (link_run_script(line, "ROLLBACK; DEALLOCATE ALL", &(error){0}) != STATUS_OK) {
        PQfinish(line->connection);
        line->connection = NULL;
    }
    return result;
}

status link_finish(pg_link *line, error *err) {
    status result = drain(line, err);
    return result == STATUS_OK ? STATUS_OK : recover(line, result);
}

static status note_sent(pg_link *line, int sent, pg_rows *rows, error *err) {
    if (!sent) {
        return native_failure(line->connection, NULL, err);
    }
    line->queued[line->queued_count++] = rows;
    return STATUS_OK;
}

static status compile(pg_link *line, pg_request request, const Oid *types, char **name,
                      error *err) {
    const char *text = arena_text(&line->names, request.text, strlen(request.text));
    *name = arena_format(&line->names, "s%zu", line->compiled.count);
    TRY(ALLOCATED(text && *name, err));
    TRY(name_map_put(&line->compiled, text, *name, err));
    return note_sent(line, PQsendPrepare(line->connection, *name, text, (int)request.count, types),
                     NULL, err);
}

static status enqueue(pg_link *line, pg_request request, pg_rows *rows, arena *scratch,
                      error *err) {
    parameters values;
    char *name = name_map_get(&line->compiled, request.text);
    TRY(line->queued_count + 2 > MOST_QUEUED ? drain(line, err) : STATUS_OK);
    TRY(parameters_make(request, &values, scratch, err));
    TRY(name ? STATUS_OK : compile(line, request, values.types, &name, err));
    int sent = PQsendQueryPrepared(line->connection, name, (int)request.count, values.texts, NULL,
                                   NULL, BINARY_RESULTS);
    return note_sent(line, sent, rows, err);
}

status link_send(pg_link *line, pg_request request, pg_rows *rows, error *err) {
    arena scratch = {0};
    status result = enqueue(line, request, rows, &scratch, err);
    arena_release(&scratch);
    if (result == STATUS_OK) {
        return STATUS_OK;
    }
    if (line->queued_count > 0) {
        drain(line, &(error){0});
    }
    return recover(line, result);
}

bool link_await_notices(pg_link *line, int alarm, notice_visitor *visit, void *context) {
    struct pollfd sources[] = {{PQsocket(line->connection), .events = POLLIN},
                               {alarm, .events = POLLIN}};
    poll(sources, COUNT_OF(sources), -1);
    bool alive = PQconsumeInput(line->connection);
    for (PGnotify *notice = NULL; (notice = PQnotifies(line->connection)); PQfreemem(notice)) {
        visit(context, notice->extra);
    }
    return alive;
}
