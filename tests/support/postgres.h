/* Scratch PostgreSQL servers on 127.0.0.1, which trust the superuser `postgres` and sort text as
 * English does. Under ctest all suites share one; a suite that is run by hand starts its own. */
#ifndef TESTS_SUPPORT_POSTGRES_H
#define TESTS_SUPPORT_POSTGRES_H

#include "tests/support/workspace.h"

/* A server that one test has to itself, and that syncs to disk. It goes with the workspace. */
typedef struct postgres_server {
    workspace *space;
    const char *url; /* Of an empty database: "postgres://postgres@127.0.0.1:PORT/postgres". */
    int port;
    const char *folder; /* Holds data/ and server.log. */
} postgres_server;

/* Returns the URL of a new empty database on the shared server. It goes with the workspace. */
const char *postgres_database(workspace *space);

/* The same, but much quicker: it holds no save, and may have vesseld's tables already. Change no
 * definition in it, except by what depends on the schema `tampering`, which will be dropped. */
const char *postgres_borrow_database(workspace *space);

/* Runs statements, which must succeed, on a connection of their own. Returns the first column of
 * the last one's last row: "" if that is NULL, or if there is none. */
const char *postgres_run(workspace *space, const char *url, const char *sql);

postgres_server postgres_start_own(workspace *space);

/* A crash ends it with no checkpoint, so that it must recover from its log. */
void postgres_stop(postgres_server *server, bool crash);

/* Starts it again on the same port, and returns once it takes connections. */
void postgres_resume(postgres_server *server);

#endif
