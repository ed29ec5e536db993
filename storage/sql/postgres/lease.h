/* A lease gives one process the right to do one thing with a save, for a time that a thread renews.
 * It only keeps processes from wasting each other's work. What keeps a save whole is the fence and
 * the revision that come with a lease to write: a commit goes through only if both still stand. */
#ifndef STORAGE_SQL_POSTGRES_LEASE_H
#define STORAGE_SQL_POSTGRES_LEASE_H

#include "schema/base/text.h"
#include "storage/sql/postgres/cluster.h"

/* [s] */
#define DEFAULT_LEASE 30.0

/* Any other purpose is the caller's own. */
#define PURPOSE_WRITE "write"
#define PURPOSE_ADVANCE "advance"

enum { PURPOSE_SIZE = 48 };

typedef struct lease_book lease_book;

/* Where a save stands. All zeros is one that does not exist. */
typedef struct save_standing {
    int64_t key, fence, revision;
} save_standing;

/* All zeros is not held. While it is, it must stay where it is. */
typedef struct lease {
    cluster *site; /* Null unless it is held. */
    char save[ID_SIZE], purpose[PURPOSE_SIZE];
    int64_t ticket; /* It outlasts a refusal, and so keeps its place in the queue. */

    /* Of a lease to write: */
    save_standing standing;
    bool unbroken;   /* The save is as it was when this lease was last given back. */
    bool in_doubt;   /* A commit may or may not have been stored, so no other may follow. */
    bool changed;    /* Its holder sets this if the save may no longer fail as it did, */
    bool newsworthy; /* and this to have other processes told. */

    /* Guarded by the book's mutex: */
    double renewal;
    struct lease *next;
} lease;

status lease_book_open(cluster *site, double seconds, lease_book **opened, error *err);

/* Takes null. */
void lease_book_close(lease_book *book);

/* Takes the lease, whether or not the save exists. Waits up to `patience` [s], ahead of any that
 * come later. If it is not held by then, that is no failure. */
status lease_take(cluster *site, const char *save, const char *purpose, double patience,
                  lease *term, error *err);

/* Gives it back, if it is held. If the database cannot be told now, it is as soon as it can be. */
void lease_give_back(lease *term);

/* Takes the lease to advance the save that has been due the longest, if any is. Gives how often in
 * a row it has failed, or been abandoned by a worker. */
status lease_claim_due(cluster *site, lease *term, int64_t *failures, error *err);

/* A save is parked, and no longer due, after this many failures in a row. */
enum { MOST_TICK_FAILURES = 5 };

/* Gives back a lease to advance, and has the save come due after `pause` [s], which doubles with
 * each `failure` in a row. That may be null. Returns whether this has parked the save. */
bool lease_end_tick(lease *term, double pause, const char *failure);

#endif
