#include "storage/sql/postgres/cluster.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>

#include "schema/base/waiting.h"
#include "storage/sql/postgres/lease.h"
#include "storage/sql/postgres/migration.h"

enum { STATEMENT_LINKS = 4, READING_LINKS = 12, WRITING_LINKS = 8, SCRIPT_SIZE = 1024 };
enum { MOST_LINKS = STATEMENT_LINKS + READING_LINKS + WRITING_LINKS };
static const size_t ALLOWANCES[USE_COUNT] = {STATEMENT_LINKS, READING_LINKS, WRITING_LINKS};

/* [s] */
static const double BORROWING_PATIENCE = 5, LONGEST_IDLE = 60;

/* Every statement goes by an index, whatever the statistics of a table that has just grown say. A
 * reply of 2xx means on disk, whatever the server's default. The server drops the links of a
 * machine that has vanished in a minute, not in hours. 002_coordination.sql explains the lock. */
#define SETTINGS                                                                                   \
    "SET search_path = vesseld_chosen, vesseld; SET plan_cache_mode = force_generic_plan;"         \
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;"                        \
    "SET max_parallel_workers_per_gather = 0; SET lock_timeout = '5s';"                            \
    "SET default_transaction_isolation = 'read committed';"                                        \
    "SET idle_in_transaction_session_timeout = '10min';"                                           \
    "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10;"                              \
    "SET tcp_keepalives_count = 3; SET tcp_user_timeout = '60s';"                                  \
    "SELECT set_config('synchronous_commit', 'on', false) "                                        \
    "WHERE current_setting('synchronous_commit') = 'off';"                                         \
    "SELECT pg_advisory_lock_shared(%" PRId64 ")"

typedef struct idle_link {
    pg_link *line;
    double since;
} idle_link;

struct cluster {
    int64_t holder;
    lease_book *leases;
    pthread_mutex_t mutex; /* Guards the pool. */
    pthread_cond_t returned;
    idle_link idle[MOST_LINKS]; /* The last to come back is last, and is lent first. */
    size_t idle_count;
    size_t lent[USE_COUNT];
    char url[];
};

bool cluster_is_url(const char *text) {
    return strncasecmp(text, "postgres://", strlen("postgres://")) == 0 ||
           strncasecmp(text, "postgresql://", strlen("postgresql://")) == 0;
}

/* It is negative, so that its advisory lock is no save's, and has room to count tickets from. */
static status choose_holder(int64_t *holder, error *err) {
    uint64_t bits = 0;
    if (getrandom(&bits, sizeof bits, 0) != sizeof bits) {
        return error_from_system(err, "read", "random bytes");
    }
    *holder = INT64_MIN / 2 - (int64_t)(bits >> 3);
    return STATUS_OK;
}

status cluster_connect(const cluster *site, pg_link **opened, error *err) {
    char script[SCRIPT_SIZE];
    pg_link *line = NULL;
    snprintf(script, sizeof script, SETTINGS, site->holder);
    TRY(link_open(site->url, &line, err));
    status result = link_run_script(line, script, err);
    if (result == STATUS_OK) {
        result = migration_run(line, POSTGRES_MIGRATIONS, err);
    }
    if (result != STATUS_OK) {
        link_close(line);
        return result;
    }
    *opened = line;
    return STATUS_OK;
}

/* A database that was never reached may be misnamed, which no wait would mend. */
static status start(cluster *site, double lease_seconds, error *err) {
    TRY(choose_holder(&site->holder, err));
    status result = cluster_connect(site, &site->idle[0].line, err);
    if (result == STATUS_BUSY && !link_may_open_later(site->url)) {
        return err->status = STATUS_STORAGE;
    }
    TRY(result);
    site->idle[site->idle_count++].since = waiting_now();
    return lease_book_open(site, lease_seconds, &site->leases, err);
}

status cluster_open(const char *url, double lease_seconds, cluster **opened, error *err) {
    cluster *site = calloc(1, sizeof *site + strlen(url) + 1);
    TRY(ALLOCATED(site, err));
    memcpy(site->url, url, strlen(url) + 1);
    pthread_mutex_init(&site->mutex, NULL);
    waiting_init(&site->returned);
    status result = start(site, lease_seconds, err);
    if (result != STATUS_OK) {
        cluster_close(site);
        return result;
    }
    *opened = site;
    return STATUS_OK;
}

void cluster_close(cluster *site) {
    if (!site) {
        return;
    }
    lease_book_close(site->leases);
    while (site->idle_count > 0) {
        link_close(site->idle[--site->idle_count].line);
    }
    pthread_cond_destroy(&site->returned);
    pthread_mutex_destroy(&site->mutex);
    free(site);
}

int64_t cluster_holder(const cluster *site) {
    return site->holder;
}

lease_book *cluster_leases(cluster *site) {
    return site->leases;
}

/* Gives an idle link, or null, if the allowance has room in time. */
static bool reserve(cluster *site, link_use use, pg_link **line) {
    double deadline = waiting_now() + BORROWING_PATIENCE;
    pthread_mutex_lock(&site->mutex);
    while (site->lent[use] == ALLOWANCES[use] && waiting_now() < deadline) {
        waiting_until(&site->returned, &site->mutex, deadline);
    }
    bool has_room = site->lent[use] < ALLOWANCES[use];
    site->lent[use] += has_room;
    *line = has_room && site->idle_count > 0 ? site->idle[--site->idle_count].line : NULL;
    pthread_mutex_unlock(&site->mutex);
    return has_room;
}

status cluster_borrow(cluster *site, link_use use, pg_link **line, error *err) {
    if (!reserve(site, use, line)) {
        return FAIL(err, STATUS_BUSY, "every connection to the database is in use");
    }
    if (*line && link_is_alive(*line)) {
        return STATUS_OK;
    }
    link_close(*line);
    *line = NULL;
    if (cluster_connect(site, line, err) == STATUS_OK) {
        return STATUS_OK;
    }
    cluster_return(site, use, NULL);
    /* Even if the format has changed, that is no fault of the request or of the save. */
    return err->status = STATUS_BUSY;
}

/* One that has long been idle is closed, but never the last, which shows that the process lives. */
void cluster_return(cluster *site, link_use use, pg_link *line) {
    double now = waiting_now();
    pg_link *surplus = NULL;
    pthread_mutex_lock(&site->mutex);
    site->lent[use]--;
    if (line && site->idle_count > 0 && now - site->idle[0].since > LONGEST_IDLE) {
        surplus = site->idle[0].line;
        memmove(site->idle, site->idle + 1, --site->idle_count * sizeof *site->idle);
    }
    if (line) {
        site->idle[site->idle_count++] = (idle_link){line, now};
    }
    pthread_cond_broadcast(&site->returned);
    pthread_mutex_unlock(&site->mutex);
    link_close(surplus);
}

status cluster_ask(cluster *site, pg_request request, pg_rows *rows, error *err) {
    pg_link *line = NULL;
    TRY(cluster_borrow(site, USE_STATEMENT, &line, err));
    status result = link_ask(line, request, rows, err);
    cluster_return(site, USE_STATEMENT, line);
    return result;
}

status cluster_ask_numbers(cluster *site, pg_request request, int64_t *numbers, size_t count,
                           bool *found, error *err) {
    pg_rows rows = {0};
    status result = cluster_ask(site, request, &rows, err);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = rows.count > 0 ? pg_cell(&rows, 0, i).integer : 0;
    }
    if (found) {
        *found = rows.count > 0;
    }
    arena_release(&rows.memory);
    return result;
}
