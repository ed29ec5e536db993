/* The memory behind a flight's contacts. They are replaced at every step, which must not allocate.
 */
#ifndef SERVICE_WORLD_CONTACT_STORE_H
#define SERVICE_WORLD_CONTACT_STORE_H

#include "physics/collision/touch.h"
#include "schema/base/text.h"
#include "schema/records/vessel.h"

/* What one contact's record points to. */
typedef struct contact_room {
    char vessel[ID_SIZE];
    grip_record grips[MOST_TOUCH_POINTS];
} contact_room;

/* All zeros is empty. */
typedef struct contact_store {
    ARRAY_OF(contact_record) records;
    ARRAY_OF(contact_room) rooms;
} contact_store;

/* Empties the store, and makes room for `count` contacts. */
status contact_store_reset(contact_store *kept, size_t count, error *err);

/* Adds a copy of `record`, for which there must be room. */
void contact_store_add(contact_store *kept, const contact_record *record);

contact_list contact_store_list(const contact_store *kept);
void contact_store_release(contact_store *kept);

#endif
