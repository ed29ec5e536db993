/* Stored vessels: the stubs, and the indexed ways to find the few that matter. */
#ifndef STORAGE_SQL_VESSELS_H
#define STORAGE_SQL_VESSELS_H

#include "schema/records/vessel.h"
#include "storage/sql/store.h"

status store_find_vessel(store *save, const char *id, vessel_record **vessel, arena *memory,
                         error *err);
status store_list_vessels(store *save, const char *after, int64_t limit, vessel_list *vessels,
                          arena *memory, error *err);

/* A place in the order of `due`, then id. */
typedef struct due_key {
    double due;
    const char *id;
} due_key;

/* Lists, in that order, the vessels past `after` that are due by `until`. */
status store_list_due(store *save, due_key after, double until, int64_t limit, vessel_list *vessels,
                      arena *memory, error *err);

/* Lists the vessels that are not in the background, and those that follow a kernel and so may be
 * anywhere. */
status store_list_in_bubbles(store *save, vessel_list *vessels, arena *memory, error *err);

/* Lists the vessels that are docked to `carrier`, and have something due by `until`. */
status store_list_docked(store *save, const char *carrier, double until, vessel_list *vessels,
                         arena *memory, error *err);

/* Finds a pinned vessel whose reach meets a sphere given in the turning axes of `body`. */
status store_find_standing(store *save, const char *body, vec3 centre, double radius,
                           const char **id, arena *memory, error *err);

/* Adds the stub, or replaces the one with its id. */
status store_write_vessel(store *save, const vessel_record *vessel, error *err);

/* Deletes the vessel with its structure and its segments. */
status store_delete_vessel(store *save, const char *id, error *err);

#endif
