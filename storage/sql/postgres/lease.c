#include "storage/sql/postgres/lease.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "schema/base/buffer.h"
#include "schema/base/waiting.h"
#include "storage/sql/postgres/bulletin.h"

/* [s] Between tries for a lease. The last is well under the time for which a place is kept. */
static const double FIRST_PAUSE = 0.001, LONGEST_PAUSE = 0.02;

/* [s] Between tries to tell the database of leases that were not given back. */
static const double TIDYING_PAUSE = 0.25;

/* So that one renewal may come late. */
enum { RENEWALS_A_LEASE = 3 };

struct lease_book {
    cluster *site;
    double seconds;
    pthread_t thread;
    pthread_mutex_t mutex; /* Guards the rest. It is never held while the database is asked. */
    pthread_cond_t changed;
    lease *first; /* Those that are held, or being asked for. */
    int64_t last_ticket;
    int64_t last_tidied; /* No ticket up to this may take a lease, which might be tidied away. */
    bool untidy;         /* The database may think that others are held too. */
    bool closing;
};

static void enter(lease_book *book, lease *term) {
    pthread_mutex_lock(&book->mutex);
    if (!term->ticket || term->ticket <= book->last_tidied) {
        term->ticket = ++book->last_ticket;
    }
    term->renewal = waiting_now() + book->seconds / RENEWALS_A_LEASE;
    term->next = book->first;
    book->first = term;
    pthread_mutex_unlock(&book->mutex);
}

/* `told` is the outcome of the last statement about it. */
static void strike(lease_book *book, lease *term, status told) {
    pthread_mutex_lock(&book->mutex);
    lease **link = &book->first;
    while (*link != term) {
        link = &(*link)->next;
    }
    *link = term->next;
    if (told != STATUS_OK) {
        book->untidy = true;
        pthread_cond_signal(&book->changed);
    }
    pthread_mutex_unlock(&book->mutex);
}

static void tidy(lease_book *book) {
    buffer held = {0};
    int64_t last = book->last_tidied = book->last_ticket;
    buffer_append_text(&held, "{0");
    for (const lease *term = book->first; term; term = term->next) {
        buffer_append_format(&held, ",%" PRId64, term->ticket);
    }
    buffer_append_text(&held, "}");
    book->untidy = false;
    pthread_mutex_unlock(&book->mutex);
    pg_request request = PG_REQUEST("UPDATE leases SET holder = NULL WHERE holder = $1 AND "
                                    "ticket <= $2 AND ticket <> ALL ($3::bigint[])",
                                    sql_integer(cluster_holder(book->site)), sql_integer(last),
                                    sql_text(buffer_text(&held)));
    bool done = !held.failure && cluster_ask(book->site, request, NULL, &(error){0}) == STATUS_OK;
    buffer_release(&held);
    pthread_mutex_lock(&book->mutex);
    book->untidy = book->untidy || !done;
}

/* One that cannot be renewed runs out, and its holder learns of that when it commits. */
static void renew(lease_book *book, lease *term) {
    char save[ID_SIZE];
    char purpose[PURPOSE_SIZE];
    memcpy(save, term->save, sizeof save);
    memcpy(purpose, term->purpose, sizeof purpose);
    pg_request request = PG_REQUEST(
        "UPDATE leases SET ends = from_now($4) WHERE save = $1 AND purpose = $2 AND ticket = $3",
        sql_text(save), sql_text(purpose), sql_integer(term->ticket), sql_real(book->seconds));
    term->renewal = waiting_now() + book->seconds / RENEWALS_A_LEASE;
    pthread_mutex_unlock(&book->mutex);
    cluster_ask(book->site, request, NULL, &(error){0});
    pthread_mutex_lock(&book->mutex);
}

static lease *first_to_renew(const lease_book *book) {
    lease *first = book->first;
    for (lease *term = first; term; term = term->next) {
        first = term->renewal < first->renewal ? term : first;
    }
    return first;
}

/* A lease that is taken during a wait needs no renewal before that ends. */
static void *keep(void *context) {
    lease_book *book = context;
    pthread_mutex_lock(&book->mutex);
    while (!book->closing) {
        if (book->untidy) {
            tidy(book);
        }
        lease *term = first_to_renew(book);
        double now = waiting_now();
        double next = term ? term->renewal : now + book->seconds / RENEWALS_A_LEASE;
        if (term && next <= now) {
            renew(book, term);
        } else if (!book->closing) {
            waiting_until(&book->changed, &book->mutex,
                          book->untidy ? fmin(next, now + TIDYING_PAUSE) : next);
        }
    }
    pthread_mutex_unlock(&book->mutex);
    return NULL;
}

static void discard(lease_book *book) {
    pthread_cond_destroy(&book->changed);
    pthread_mutex_destroy(&book->mutex);
    free(book);
}

status lease_book_open(cluster *site, double seconds, lease_book **opened, error *err) {
    lease_book *book = malloc(sizeof *book);
    TRY(ALLOCATED(book, err));
    *book =
        (lease_book){site, seconds, .last_ticket = cluster_holder(site), .last_tidied = INT64_MIN};
    pthread_mutex_init(&book->mutex, NULL);
    waiting_init(&book->changed);
    status result = thread_start_deaf(&book->thread, keep, book, err);
    if (result != STATUS_OK) {
        discard(book);
        return result;
    }
    *opened = book;
    return STATUS_OK;
}

void lease_book_close(lease_book *book) {
    if (book) {
        pthread_mutex_lock(&book->mutex);
        book->closing = true;
        pthread_cond_signal(&book->changed);
        pthread_mutex_unlock(&book->mutex);
        pthread_join(book->thread, NULL);
        discard(book);
    }
}

static status try_once(lease_book *book, lease *term, bool waits, error *err) {
    enum { KEY, FENCE, REVISION, AUTHOR, COLUMNS };
    int64_t row[COLUMNS];
    int64_t holder = cluster_holder(book->site);
    bool taken = false;
    enter(book, term);
    status result = cluster_ask_numbers(book->site,
                                        PG_REQUEST("SELECT * FROM take($1, $2, $3, $4, $5, $6 = 1)",
                                                   sql_text(term->save), sql_text(term->purpose),
                                                   sql_integer(holder), sql_integer(term->ticket),
                                                   sql_real(book->seconds), sql_integer(waits)),
                                        row, COLUMNS, &taken, err);
    if (result != STATUS_OK || !taken) {
        strike(book, term, result);
        return result;
    }
    term->site = book->site;
    term->unbroken = row[KEY] == term->standing.key && row[REVISION] == term->standing.revision &&
                     row[AUTHOR] == holder;
    term->standing = (save_standing){row[KEY], row[FENCE], row[REVISION]};
    term->in_doubt = term->changed = term->newsworthy = false;
    return STATUS_OK;
}

status lease_take(cluster *site, const char *save, const char *purpose, double patience,
                  lease *term, error *err) {
    double deadline = waiting_now() + patience;
    double pause = FIRST_PAUSE;
    snprintf(term->save, sizeof term->save, "%s", save);
    snprintf(term->purpose, sizeof term->purpose, "%s", purpose);
    for (;;) {
        TRY(try_once(cluster_leases(site), term, patience > 0, err));
        if (term->site || waiting_now() >= deadline) {
            return STATUS_OK;
        }
        nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * pause)}, NULL);
        pause = fmin(2 * pause, LONGEST_PAUSE);
    }
}

static void end(lease *term, status told) {
    strike(cluster_leases(term->site), term, told);
    term->site = NULL;
    term->ticket = 0;
}

void lease_give_back(lease *term) {
    if (!term->site) {
        return;
    }
    char news[BULLETIN_SIZE];
    bulletin_compose(term->site, term->save, news);
    pg_request request =
        PG_REQUEST("SELECT give_back($1, $2, $3, $4 = 1, $5)", sql_text(term->save),
                   sql_text(term->purpose), sql_integer(term->ticket), sql_integer(term->changed),
                   sql_text(term->newsworthy ? news : NULL));
    end(term, cluster_ask(term->site, request, NULL, &(error){0}));
}

status lease_claim_due(cluster *site, lease *term, int64_t *failures, error *err) {
    lease_book *book = cluster_leases(site);
    pg_rows rows = {0};
    *term = (lease){.purpose = PURPOSE_ADVANCE};
    enter(book, term);
    status result = cluster_ask(site,
                                PG_REQUEST("SELECT * FROM claim_due($1, $2, $3)",
                                           sql_integer(cluster_holder(site)),
                                           sql_integer(term->ticket), sql_real(book->seconds)),
                                &rows, err);
    if (result == STATUS_OK && rows.count > 0) {
        pthread_mutex_lock(&book->mutex);
        snprintf(term->save, sizeof term->save, "%s", pg_cell(&rows, 0, 0).text);
        pthread_mutex_unlock(&book->mutex);
        term->site = site;
        *failures = pg_cell(&rows, 0, 1).integer;
    } else {
        strike(book, term, result);
    }
    arena_release(&rows.memory);
    return result;
}

bool lease_end_tick(lease *term, double pause, const char *failure) {
    int64_t parked = 0;
    pg_request request = PG_REQUEST("SELECT end_tick($1, $2, $3, $4, $5)", sql_text(term->save),
                                    sql_integer(term->ticket), sql_real(pause), sql_text(failure),
                                    sql_integer(MOST_TICK_FAILURES));
    end(term, cluster_ask_numbers(term->site, request, &parked, 1, NULL, &(error){0}));
    return parked != 0;
}
