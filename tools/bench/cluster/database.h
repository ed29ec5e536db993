/* A scratch PostgreSQL server on loopback, which syncs each commit, and what can be read of it. */
#ifndef TOOLS_BENCH_CLUSTER_DATABASE_H
#define TOOLS_BENCH_CLUSTER_DATABASE_H

#include "storage/files.h"
#include "storage/sql/postgres/link.h"

enum { DATABASE_URL_SIZE = 64 };

typedef struct database {
    char handle[PATH_MAX]; /* By which tools/postgres.sh knows the server. */
    int port;
    char url[DATABASE_URL_SIZE]; /* Of the latest that database_renew made. */
    int count;                   /* Of those. */
    pg_link *line;
} database;

/* Gives STATUS_NOT_FOUND if this build or this machine has no PostgreSQL. `folder` must outlive the
 * server. Stop it whether or not this succeeds. */
status database_start(database *server, const char *folder, error *err);
void database_stop(database *server);

/* Goes on to a new, empty database. */
status database_renew(database *server, error *err);

/* Gives the first value of a query's answer, which must be a float8. */
status database_number(database *server, const char *query, double *number, error *err);

/* Gives the processor time [s] that its lasting processes have used, but for the one that asks. */
status database_processor(database *server, double *seconds, error *err);

#endif
