/* Where a host's saves are kept, and who may write each: a folder of SQLite files under flock, or a
 * PostgreSQL database under leases. Any number of threads may call these. Every id must be valid.
 */
#ifndef STORAGE_DEPOT_DEPOT_H
#define STORAGE_DEPOT_DEPOT_H

#include <limits.h>

#include "schema/codec/field.h"
#include "storage/ownership.h"
#include "storage/sql/postgres/lease.h"
#include "storage/sql/store.h"

typedef struct depot {
    const struct depot_kind *kind;
    char folder[PATH_MAX]; /* Holds each save as ID.db. It is made when the first save is. */
    char file[PATH_MAX];   /* Unless empty, the one database that every id means. */
    cluster *shared;       /* Unless null, it holds them instead. */
} depot;

/* The right to do one thing, in either kind of depot. All zeros is not held. While it is, it must
 * stay where it is. */
typedef struct tenure {
    ownership file;
    char path[PATH_MAX];
    lease term;
} tenure;

/* Which saves to list. All zeros is every one. */
typedef struct depot_filter {
    const char *after; /* Only ids that sort later. */
    size_t limit;      /* At most this many, unless 0. */
    /* These only save work, and a depot may list more. Those that: */
    const char *founded_by; /* Were made or imported by a request with this key. */
    const char *owing;      /* Owe events to the webhook with this key, or do not know it, */
    double changed_since;   /* and, if that is so, have changed since this Unix time. */
} depot_filter;

typedef status depot_filler(store *save, void *context, error *err);

typedef struct depot_kind {
    /* Gives ids in order. */
    status (*list)(const depot *saves, depot_filter filter, text_list *ids, arena *memory,
                   error *err);
    /* `owned` may be null. If it is held, it may spare a question. */
    status (*find)(const depot *saves, const char *id, const tenure *owned, bool *found,
                   error *err);
    /* Takes the right to write a save, whether or not it exists, as ownership_take does. */
    status (*own)(const depot *saves, const char *id, const char *url, double patience,
                  tenure *owned, error *err);
    /* Takes the right to do something else with it, at once, or gives STATUS_BUSY. */
    status (*claim)(const depot *saves, const char *id, const char *purpose, tenure *claimed,
                    error *err);
    /* Opens a save to write it, or with a null `owned` to read it. One that does not exist gives
     * STATUS_NOT_FOUND, from this or from the first transaction. */
    status (*open)(const depot *saves, const char *id, tenure *owned, store **opened, error *err);
    /* Makes a save, which must not exist, appear whole or not at all. `fill` runs in a transaction.
     */
    status (*create)(const depot *saves, const char *id, tenure *owned, depot_filler *fill,
                     void *context, error *err);
    /* This process must not have it open. */
    status (*remove)(const depot *saves, const char *id, tenure *owned, error *err);
    /* A save is owned for one turn at writing, and others may commit between two. Otherwise it is
     * its owner's until that closes it. */
    bool is_owned_by_turns;
} depot_kind;

extern const depot_kind FILE_DEPOT, SHARED_DEPOT;

/* `data` is a folder, of which nothing is touched yet, or a PostgreSQL URL. */
status depot_open(const char *data, double lease_seconds, depot *opened, error *err);

/* Makes a depot of the one database at `path`. It need not be closed. */
status depot_of_file(const char *path, depot *made, error *err);

void depot_close(depot *saves);

/* Gives the path of a save's database, in a depot that is not shared. */
status depot_path(const depot *saves, const char *id, char path[PATH_MAX], error *err);

/* Returns a number that changes with any commit to the save, in a depot that is not shared. */
uint64_t depot_stamp(const depot *saves, const char *id);

/* Gives STATUS_NOT_FOUND unless the save exists. */
status depot_require(const depot *saves, const char *id, const tenure *owned, error *err);

static inline bool tenure_is_held(const tenure *right) {
    return right->file.held || right->term.site;
}

/* As ownership_take, for any path. */
status tenure_take_file(const char *path, const char *url, double patience, tenure *right,
                        error *err);

/* As lease_take, but gives STATUS_BUSY unless it is then held. */
status tenure_take_lease(cluster *site, const char *id, const char *purpose, double patience,
                         tenure *right, error *err);

/* Lets go, if held. */
void tenure_release(tenure *right);

#endif
