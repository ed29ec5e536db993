/* A PostgreSQL database that many processes share, as one of them sees it: a pool of links, which
 * are lent for one transaction each. Any number of threads may call these. */
#ifndef STORAGE_SQL_POSTGRES_CLUSTER_H
#define STORAGE_SQL_POSTGRES_CLUSTER_H

#include "storage/sql/postgres/link.h"

typedef struct cluster cluster;

/* Each has an allowance of links, so that one who holds a link and needs a second never waits for
 * itself: a writer may need a reader, and either may need a single statement. */
typedef enum link_use { USE_STATEMENT, USE_READING, USE_WRITING, USE_COUNT } link_use;

/* Returns whether `text` starts as the URL of a PostgreSQL database does. */
bool cluster_is_url(const char *text);

/* Connects, and makes the tables or brings them up to date. Leases will last `lease_seconds`. */
status cluster_open(const char *url, double lease_seconds, cluster **opened, error *err);

/* Nothing of it may be in use. Takes null. */
void cluster_close(cluster *site);

/* Returns the number by which the database knows this process. */
int64_t cluster_holder(const cluster *site);

/* Returns its leases. */
struct lease_book *cluster_leases(cluster *site);

/* Opens a link that is the caller's own. */
status cluster_connect(const cluster *site, pg_link **opened, error *err);

/* Waits a few seconds at most. The link must come back with no transaction open. */
status cluster_borrow(cluster *site, link_use use, pg_link **line, error *err);
void cluster_return(cluster *site, link_use use, pg_link *line);

/* Runs one statement as a transaction. `rows` may be null; if not, release it whatever happens. */
status cluster_ask(cluster *site, pg_request request, pg_rows *rows, error *err);

/* The same, and copies the first `count` values of the first row, which must be integers or NULL,
 * as 0. Tells in `found`, unless that is null, whether there was a row. */
status cluster_ask_numbers(cluster *site, pg_request request, int64_t *numbers, size_t count,
                           bool *found, error *err);

#endif
