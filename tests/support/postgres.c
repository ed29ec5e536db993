#include "tests/support/postgres.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#ifdef HAS_LIBPQ
#include <libpq-fe.h>
#endif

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

static struct {
    char folder[PATH_MAX];
    int port;
} shared;

static void find_shared_server(workspace *space) {
    if (shared.port != 0) {
        return;
    }
    const char *given = getenv("VESSELD_TEST_SERVER");
    const char *link = given ? given : workspace_format(space, "%s/.server", space->folder);
    if (!given) {
        SCRIPT(space, "make", link, "fsync=off");
    }
    assert_non_null(realpath(link, shared.folder));
    shared.port = read_port(space, shared.folder);
    if (!given) {
        unlink(link);
    }
}

static const char *shared_url(workspace *space, const char *database) {
    find_shared_server(space);
    return url_of(space, shared.port, database);
}

#ifdef HAS_LIBPQ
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
#else
static bool try_to_run(workspace *space, const char *url, const char *sql, const char **answer) {
    (void)space, (void)url, (void)sql;
    *answer = "this build has no PostgreSQL";
    return false;
}
#endif

const char *postgres_run(workspace *space, const char *url, const char *sql) {
    const char *answer = NULL;
    if (!try_to_run(space, url, sql, &answer)) {
        fail_msg("%.400s\n%s", sql, answer);
    }
    return answer;
}

static const char *run_as_keeper(workspace *space, const char *sql) {
    return postgres_run(space, shared_url(space, "postgres"), sql);
}

static void drop_database(workspace *space, const char *name) {
    run_as_keeper(space, workspace_format(space, "DROP DATABASE IF EXISTS %s WITH (FORCE)", name));
}

const char *postgres_database(workspace *space) {
    static int count;
    const char *name = workspace_format(space, "test_%d_%d", (int)getpid(), ++count);
    run_as_keeper(space, workspace_format(space, "CREATE DATABASE %s", name));
    workspace_at_end(space, drop_database, name);
    return shared_url(space, name);
}

/* A killed process may have left a transaction on its way to a commit, which the lock waits for. */
static const char WIPE[] =
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE datname = current_database() AND pid <> pg_backend_pid();"
    "DROP SCHEMA IF EXISTS tampering CASCADE; SET session_replication_role = replica;"
    "DO $$ DECLARE name text; BEGIN FOR name IN SELECT tablename FROM pg_tables "
    "WHERE schemaname = 'vesseld' AND tablename <> 'migrations' LOOP "
    "EXECUTE format('LOCK vesseld.%1$I IN EXCLUSIVE MODE; DELETE FROM vesseld.%1$I', name);"
    "END LOOP; END $$";

/* Whoever locks the file of a number has the database of that number. The file is empty unless
 * that was given back clean. */
enum { MOST_LENT = 400 };
static int loans[MOST_LENT];
#define LENT "lent_"

static void give_back(workspace *space, const char *name) {
    int file = loans[strtol(name + strlen(LENT), NULL, 10)];
    const char *complaint = NULL;
    bool is_clean = try_to_run(space, shared_url(space, name), WIPE, &complaint);
    assert_int_equal(ftruncate(file, is_clean), 0);
    flock(file, LOCK_UN);
    close(file);
}

static bool try_to_borrow(workspace *space, int number) {
    const char *path = workspace_format(space, "%s/" LENT "%d", shared.folder, number);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    assert_true(file >= 0);
    if (flock(file, LOCK_EX | LOCK_NB) != 0) {
        close(file);
        return false;
    }
    loans[number] = file;
    return true;
}

const char *postgres_borrow_database(workspace *space) {
    find_shared_server(space);
    int number = 0;
    while (!try_to_borrow(space, number)) {
        assert_true(++number < MOST_LENT);
    }
    const char *name = workspace_format(space, LENT "%d", number);
    if (lseek(loans[number], 0, SEEK_END) == 0) {
        drop_database(space, name);
        run_as_keeper(space, workspace_format(space, "CREATE DATABASE %s", name));
    }
    assert_int_equal(ftruncate(loans[number], 0), 0);
    workspace_at_end(space, give_back, name);
    return shared_url(space, name);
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
