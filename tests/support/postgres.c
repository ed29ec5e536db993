#include "tests/support/postgres.h"

#include <libpq-fe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/process.h"

#define SCRIPT(space, ...)                                                                         \
    process_expect(space, WORDS((SOURCE_DIR "/tools/postgres.sh"), __VA_ARGS__), NULL, 0,          \
                   __FILE__, __LINE__)

static const char *url_of(workspace *space, int port, const char *database) {
    return workspace_format(space, "postgres://postgres@127.0.0.1:%d/%s", port, database);
}

static int read_port(workspace *space, const char *folder) {
    const char *text = workspace_read(space, workspace_format(space, "%s/port", folder));
    return (int)strtol(text, NULL, 10);
}

static int shared_port(workspace *space) {
    static int port;
    if (port == 0) {
        const char *folder = getenv("VESSELD_TEST_SERVER");
        if (!folder) {
            folder = workspace_format(space, "%s/.shared-server", space->folder);
            SCRIPT(space, "make", folder, "fsync=off");
        }
        port = read_port(space, folder);
        if (!getenv("VESSELD_TEST_SERVER")) {
            unlink(folder);
        }
    }
    return port;
}

static void ignore_notice(void *context, const char *message) {
    (void)context, (void)message;
}

/* Gives what postgres_run does, or else the server's complaint. */
static bool try_to_run(workspace *space, const char *url, const char *sql, const char **answer) {
    PGconn *connection = PQconnectdb(url);
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    PGresult *result = PQstatus(connection) == CONNECTION_OK ? PQexec(connection, sql) : NULL;
    ExecStatusType how = PQresultStatus(result);
    bool succeeded = how == PGRES_COMMAND_OK || how == PGRES_TUPLES_OK;
    int rows = PQntuples(result);
    const char *value = rows > 0 && PQnfields(result) > 0 ? PQgetvalue(result, rows - 1, 0) : "";
    *answer = workspace_format(space, "%s", succeeded ? value : PQerrorMessage(connection));
    PQclear(result);
    PQfinish(connection);
    return succeeded;
}

const char *postgres_run(workspace *space, const char *url, const char *sql) {
    const char *answer = NULL;
    if (!try_to_run(space, url, sql, &answer)) {
        fail_msg("%.400s\n%s", sql, answer);
    }
    return answer;
}

static const char *run_as_keeper(workspace *space, const char *sql) {
    return postgres_run(space, url_of(space, shared_port(space), "postgres"), sql);
}

static void drop_database(workspace *space, const char *name) {
    run_as_keeper(space, workspace_format(space, "DROP DATABASE IF EXISTS %s WITH (FORCE)", name));
}

const char *postgres_database(workspace *space) {
    static int count;
    const char *name = workspace_format(space, "test_%d_%d", (int)getpid(), ++count);
    run_as_keeper(space, workspace_format(space, "CREATE DATABASE %s", name));
    workspace_at_end(space, drop_database, name);
    return url_of(space, shared_port(space), name);
}

static void remove_server(workspace *space, const char *folder) {
    SCRIPT(space, "remove", folder);
}

postgres_server postgres_start_own(workspace *space) {
    const char *folder =
        workspace_format(space, "%s/.server-%zu", space->folder, space->ends.count);
    SCRIPT(space, "make", folder);
    workspace_at_end(space, remove_server, folder);
    int port = read_port(space, folder);
    return (postgres_server){space, url_of(space, port, "postgres"), port, folder};
}

void postgres_stop(postgres_server *server, bool crash) {
    SCRIPT(server->space, "stop", server->folder, crash ? "immediate" : "fast");
}

void postgres_resume(postgres_server *server) {
    SCRIPT(server->space, "resume", server->folder);
}
