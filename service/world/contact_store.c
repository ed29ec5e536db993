#include "service/world/contact_store.h"

#include <string.h>

status contact_store_reset(contact_store *kept, size_t count, error *err) {
    kept->records.count = 0;
    return ALLOCATED(ARRAY_RESERVE(kept->records, count) && ARRAY_RESERVE(kept->rooms, count), err);
}

void contact_store_add(contact_store *kept, const contact_record *record) {
    contact_room *room = &kept->rooms.items[kept->records.count];
    contact_record *copy = &kept->records.items[kept->records.count++];
    *copy = *record;
    if (record->vessel) {
        copy->vessel = memcpy(room->vessel, record->vessel, strlen(record->vessel) + 1);
    }
    copy->grips.items = record->grips.count > 0 ? room->grips : NULL;
    for (size_t i = 0; i < record->grips.count; i++) {
        room->grips[i] = record->grips.items[i];
    }
}

contact_list contact_store_list(const contact_store *kept) {
    return (contact_list){kept->records.count > 0 ? kept->records.items : NULL,
                          kept->records.count};
}

void contact_store_release(contact_store *kept) {
    free(kept->records.items);
    free(kept->rooms.items);
    *kept = (contact_store){0};
}
