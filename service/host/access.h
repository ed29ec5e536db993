/* Reading, writing, making and deleting a host's saves. Any number of threads may call these.
 * Saves run side by side; within one, writers take turns and readers wait for nobody. */
#ifndef SERVICE_HOST_ACCESS_H
#define SERVICE_HOST_ACCESS_H

#include "schema/records/archive.h"
#include "schema/records/request.h"
#include "service/host/host.h"
#include "service/world/world.h"
#include "storage/depot/depot.h"
#include "storage/sql/receipts.h"

/* Work done inside one transaction. What the world gives it lasts only that long. If a damaged
 * vessel fails it, it is run again with that vessel set aside. */
typedef status world_task(world *live, void *context, error *err);

/* Runs `task` on the save's last commit. */
status host_read(host *saves, const char *id, world_task *task, void *context, error *err);

/* The same, but a service does not take the save by it. */
status host_peek(host *saves, const char *id, world_task *task, void *context, error *err);

/* As host_read, for a task that mostly needs only the save's record and vessels' stubs. It spares
 * the database's transaction where it can, and so `task` may be run a second time. */
status host_glance(host *saves, const char *id, world_task *task, void *context, error *err);

/* Runs `task` as the save's owner, and commits. If either fails, nothing has changed. */
status host_write(host *saves, const char *id, world_task *task, void *context, error *err);

/* The same, in one commit with other such writes, or with the clock's next tick. `task` must be
 * quick, and may be run twice, and on another thread. */
status host_write_shared(host *saves, const char *id, world_task *task, void *context, error *err);

/* The write of a clock's tick, which the shared writes that are waiting join. */
status host_tick(host *saves, const char *id, world_task *task, void *context, error *err);

/* Work on records that no world holds. */
typedef status store_task(store *records, const void *context, error *err);

/* Runs `task` and commits, unannounced. A save that the host does not own is taken only meanwhile,
 * waiting up to `patience` [s] for it. A null task only finds out whether it can be had. */
status host_amend(host *saves, const char *id, double patience, store_task *task,
                  const void *context, error *err);

/* Makes the save `id` from `archive`, whole or not at all. One that exists is STATUS_CONFLICT,
 * unless `replace`. */
status host_import(host *saves, const char *id, archive_record *archive, bool replace,
                   arena *memory, error *err);

/* What goes with making or replacing a save, while nobody else can touch it. Any may be zero. */
typedef struct replacement_terms {
    bool replace;
    world_task *check; /* May refuse, on seeing the save as it was, or null if there was none. */
    /* Adds records that appear with the save or not at all. `made` is null unless the archive
     * `is_new`. */
    status (*seal)(store *records, world *made, void *context, error *err);
    void *context;
} replacement_terms;

status host_import_on(host *saves, const char *id, archive_record *archive, replacement_terms terms,
                      arena *memory, error *err);

/* `check` may be null, or refuse. */
status host_delete(host *saves, const char *id, world_task *check, void *context, error *err);

typedef status founding_work(void *context, error *err);

/* Runs `work`, which looks for the receipt of `key` and failing that makes or replaces a save or a
 * backup, while no other such work for that key runs. */
status host_found(host *saves, const receipt_key *key, founding_work *work, void *context,
                  error *err);

/* Gives saves' ids, in order. */
status host_list(host *saves, depot_filter filter, text_list *ids, arena *memory, error *err);

/* Takes the right to do one thing with a save, other than write it, or gives STATUS_BUSY. */
status host_claim(host *saves, const char *id, const char *purpose, tenure *claimed, error *err);

/* Returns the most frames a second that an open stream wants of the save, or 0. Frames are made
 * from commits. A listener must not call it, nor anyone who holds a lock that a listener takes. */
double host_frame_rate(host *saves, const char *id);

/* Gives the reason if the save is parked, which only a shared one can be, and otherwise null. */
status host_parking(host *saves, const char *id, const char **cause, arena *memory, error *err);

/* After STATUS_BUSY, gives the URL of the service that holds the save, or empty text. */
void host_owner(host *saves, const char *id, char url[OWNER_URL_SIZE]);

#endif
