/* Keeps one damaged vessel from failing the reads that want the others. Where its stub would be
 * given, a stand-in is: a vessel with its id and name, no place, no parts, and `damage` set. Its
 * rows stay as they are.
 *
 * A store notes the damage that it meets, and is told of any more. Notes last until they are
 * forgotten; a writer makes one lasting by setting the vessel aside. */
#ifndef STORAGE_SQL_DAMAGE_H
#define STORAGE_SQL_DAMAGE_H

#include "schema/base/name_map.h"
#include "schema/base/text.h"
#include "schema/records/upkeep.h"
#include "schema/records/vessel.h"
#include "storage/sql/store.h"

/* What only the store's user knows. */
typedef struct vetting {
    /* Refuses an anchor that makes no sense. */
    status (*check)(const void *context, const anchor_record *anchor, error *err);
    const void *context;
    const char *body; /* For stand-ins to name. */
    double time;
} vetting;

/* A store's own. */
typedef struct damage_book {
    vetting rules;
    damage_list notes;
    name_map causes; /* By id. */
    arena memory;
    char suspect[ID_SIZE];
} damage_book;

/* Holds for the rest of the transaction. Without it there are no stand-ins: damage fails a read. */
void store_vet_with(store *save, vetting rules);

/* Remembers that work on the vessel's parts or history failed, if `result` says so. Returns that.
 */
status store_suspect(store *save, const char *id, status result);

/* The same for the assembly of its stored parts. Their refusal becomes a failure of the store, so
 * that no caller takes it for a fault in a request or a command, and goes on. */
status store_suspect_parts(store *save, const char *id, status result, error *err);

/* Gives the last such vessel, or empty text, and forgets it. */
void store_take_suspect(store *save, char id[ID_SIZE]);

/* Returns whether a failure to read or assemble stored records lies in them. */
bool error_is_damage(const error *err);

/* Describes such a failure, with its place. */
const char *damage_describe(const error *fault, char text[ERROR_TEXT_SIZE]);

status store_note_damage(store *save, const char *id, const error *fault, error *err);
damage_list store_noted_damage(const store *save);
void store_forget_damage(store *save);

status store_set_aside(store *save, const damage_record *note, error *err);

/* Lists those that are set aside or noted. */
status store_list_damage(store *save, int64_t limit, damage_list *vessels, arena *memory,
                         error *err);

/* What ties a vessel to others, read without its stub. */
typedef struct vessel_ties {
    const char *id, *docked_to;
} vessel_ties;

typedef LIST_OF(vessel_ties) ties_list;

status store_find_ties(store *save, const char *id, vessel_ties **ties, arena *memory, error *err);
status store_list_passengers(store *save, const char *carrier, ties_list *passengers, arena *memory,
                             error *err);

/* For the store's own files. `read` is how the reading of the stub ended. */
status damage_screen_stub(store *save, vessel_record *stub, status read, arena *memory, error *err);
status damage_check_segment(const store *save, const segment_record *segment, error *err);

#endif
