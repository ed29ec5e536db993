/* The living save: a store, and as little of it in memory as the work in hand needs.
 *
 * A world is used between world_begin and world_commit or world_abandon, by one thread. Changes
 * collect in memory and reach the store together. Everything that it keeps from one transaction to
 * the next can be read again from the store, so a failure or a restart loses only time. */
#ifndef SERVICE_WORLD_WORLD_H
#define SERVICE_WORLD_WORLD_H

#include "physics/math/simd.h"
#include "physics/parallel/pool.h"
#include "storage/spk/kernel.h"
#include "storage/sql/store.h"

/* [s] Past states can be asked for this far back. */
#define HISTORY_RETENTION (365 * SECONDS_PER_DAY)

typedef struct world world;

/* What the operator gives every save. */
typedef struct world_def {
    simd_level simd;
    thread_pool *pool;        /* May be null, and shared. */
    kernel_set kernels;       /* They must outlive the world. */
    struct step_meter *meter; /* May be null, and shared. */
} world_def;

/* Makes the world of the save `id` over `records`, which must outlive it. */
status world_open(store *records, const char *id, world_def def, world **opened, error *err);

/* Takes null. */
void world_close(world *live);

/* Starts a transaction at the store's last commit. */
status world_begin(world *live, error *err);

/* Writes what changed, and returns once it is on disk. After a failure, call world_refuse. */
status world_commit(world *live, error *err);

/* Ends the transaction, and forgets every change with it. This is how a read ends. */
void world_abandon(world *live);

/* Ends a write that failed with `cause`. If it was refused before it changed anything, the
 * residents are kept, since an observer's neighbours are costly to find again. */
void world_refuse(world *live, status cause);

/* Returns the store, for records that a world does not hold. */
store *world_store(const world *live);

/* Lets the transaction's predictions do only this share of the usual work. */
void world_ration(world *live, double share);

/* Returns the save's record, which lasts until the transaction ends. */
const save_record *world_save(const world *live);

/* Refuses, by name, if a kernel that the save uses is not loaded. Until it is, the save's records
 * can be read, but nothing in it can be placed or moved. */
status world_check_ready(const world *live, error *err);

/* Gives the save time that `when` means, and refuses one at which the bodies have no places. */
status world_resolve_time(const world *live, moment when, double *time, error *err);

/* Returns what a moment in the save is measured against. */
timeline world_timeline(const world *live);

/* Returns the events that the transaction has logged and not yet stored. */
event_list world_events(const world *live);

/* Drops them, and the history that came with them, from a reader that runs far ahead. */
void world_forget_events(world *live);

#endif
