/* A record of every change to the files under one folder, from which the folder can be rebuilt as
 * a crash at any point would have left it.
 *
 * A file's bytes last once that file is synced. A creation, renaming or removal lasts once a folder
 * that it touches is synced, and no sooner. A renaming is never half done; nothing else is assumed,
 * not even that changes reach the disk in order. */
#ifndef TESTS_FAULTS_JOURNAL_H
#define TESTS_FAULTS_JOURNAL_H

#include <sys/stat.h>

#include "schema/base/arena.h"
#include "tests/support/random.h"

#define MUST(call) assert_int_equal(call, STATUS_OK)

/* A file or folder, whatever it is called by now. The root is the first. */
typedef size_t node_id;
#define NO_NODE SIZE_MAX

typedef enum change_kind {
    CHANGE_WRITE,
    CHANGE_RESIZE, /* To `offset`. */
    CHANGE_CREATE,
    CHANGE_MOVE, /* With no `to`, a removal. */
    CHANGE_SYNC  /* With no `node`, of everything. */
} change_kind;

typedef struct change {
    change_kind kind;
    node_id node, from, to; /* The last two are the folders that it leaves and enters. */
    const char *bytes;      /* What is written, or the new name. */
    size_t offset, length;
    size_t synced_by; /* The index of the sync that made it last, or SIZE_MAX. */
} change;

typedef struct journal {
    const char *root;
    LIST_OF(struct stat) nodes;
    LIST_OF(change) changes;
    arena memory;
} journal;

/* What becomes of the changes that were not synced. */
typedef enum loss {
    LOSS_NONE, /* The process is killed. The rest are power cuts. */
    LOSS_ALL,
    LOSS_BYTES, /* Names reach the disk, and contents do not. */
    LOSS_SOME,  /* Each is kept or dropped by chance, and a write may be torn. */
    LOSS_COUNT
} loss;

typedef struct crash {
    size_t count; /* Of the changes that had been made. */
    loss lost;
    random_source chance;
} crash;

/* Starts with what is in `root` now, all of it synced. */
journal journal_begin(const char *root);
void journal_release(journal *log);

/* Returns the node with those facts, or NO_NODE if it is not under the root. */
node_id journal_find(const journal *log, const struct stat *facts);

/* Records that `path`, in the folder `parent`, has just been made. */
node_id journal_create(journal *log, node_id parent, const char *path);

/* Records any other change, and copies its bytes. */
void journal_add(journal *log, change made);

/* Returns a number that is the same for two crashes if the same changes survive them. */
uint64_t journal_signature(const journal *log, crash event);

/* Replaces the root by what `event` leaves of it. */
void journal_rebuild(const journal *log, crash event);

/* Fails the test if the root is not what the changes add up to, as when a call went unrecorded. */
void journal_assert_complete(const journal *log);

#endif
