#include "tools/bench/cluster/database.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

#include "tools/bench/cluster/process_clock.h"

enum { MOST_PORT_BYTES = 16, NAME_SIZE = 24, STATEMENT_SIZE = 64 };

/* `setting` may be null. */
static status run_script(const database *server, const char *verb, const char *setting,
                         error *err) {
    const char *words[] = {POSTGRES_SCRIPT, verb, server->handle, setting, NULL};
    pid_t id = 0;
    int ending = 0;
    if (posix_spawn(&id, words[0], NULL, NULL, (char **)words, environ) != 0 ||
        waitpid(id, &ending, 0) != id) {
        return FAIL(err, STATUS_STORAGE, "%s cannot be run", words[0]);
    }
    bool is_absent = WIFEXITED(ending) && WEXITSTATUS(ending) == EX_UNAVAILABLE;
    return ending == 0 ? STATUS_OK
                       : FAIL(err, is_absent ? STATUS_NOT_FOUND : STATUS_STORAGE,
                              "%s could not %s a server", words[0], verb);
}

static status read_port(database *server, error *err) {
    char path[PATH_MAX];
    buffer text = {0};
    TRY(path_format(path, err, "%s/port", server->handle));
    status result = file_read(path, MOST_PORT_BYTES, &text, err);
    server->port = (int)strtol(buffer_text(&text), NULL, 10);
    buffer_release(&text);
    return result;
}

static status connect_to(database *server, const char *name, error *err) {
    link_close(server->line);
    server->line = NULL;
    snprintf(server->url, sizeof server->url, "postgres://postgres@127.0.0.1:%d/%s", server->port,
             name);
    return link_open(server->url, &server->line, err);
}

status database_start(database *server, const char *folder, error *err) {
    *server = (database){0};
    if (!HAS_POSTGRES) {
        return FAIL(err, STATUS_NOT_FOUND, "this build has no PostgreSQL");
    }
    TRY(path_format(server->handle, err, "%s/server", folder));
    TRY(run_script(server, "make", "shared_buffers = 128MB", err)); /* As it comes in Debian. */
    TRY(read_port(server, err));
    return connect_to(server, "postgres", err);
}

void database_stop(database *server) {
    link_close(server->line);
    if (server->port) {
        run_script(server, "remove", NULL, &(error){0});
    }
}

status database_renew(database *server, error *err) {
    char name[NAME_SIZE];
    char statement[STATEMENT_SIZE];
    snprintf(name, sizeof name, "round_%d", ++server->count);
    snprintf(statement, sizeof statement, "CREATE DATABASE %s", name);
    TRY(link_run_script(server->line, statement, err));
    return connect_to(server, name, err);
}

status database_number(database *server, const char *query, double *number, error *err) {
    pg_rows rows = {0};
    status result = link_ask(server->line, (pg_request){.text = query}, &rows, err);
    *number = rows.count > 0 ? pg_cell(&rows, 0, 0).real : 0;
    arena_release(&rows.memory);
    return result;
}

status database_processor(database *server, double *seconds, error *err) {
    const pg_request request = {.text = "SELECT pid::bigint FROM pg_stat_activity WHERE pid <> "
                                        "pg_backend_pid() AND backend_type <> 'autovacuum worker'"};
    pg_rows rows = {0};
    status result = link_ask(server->line, request, &rows, err);
    *seconds = 0;
    for (size_t i = 0; i < rows.count; i++) {
        *seconds += process_clock((pid_t)pg_cell(&rows, i, 0).integer);
    }
    arena_release(&rows.memory);
    return result;
}
