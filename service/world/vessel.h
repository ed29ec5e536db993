/* A vessel in memory, and the containers that hold such vessels. Most vessels are never here: one
 * becomes resident when it is due, asked for or near an observer. */
#ifndef SERVICE_WORLD_VESSEL_H
#define SERVICE_WORLD_VESSEL_H

#include "schema/base/text.h"
#include "service/resources/ledger.h"
#include "service/vessel/detail.h"
#include "service/world/contact_store.h"
#include "service/world/plan_store.h"

typedef enum queue_kind { QUEUE_DUE, QUEUE_LOOK, QUEUE_KINDS } queue_kind;

typedef struct vessel {
    vessel_record record;
    char id[ID_SIZE]; /* What `record.id` points to, which never moves. */
    arena memory;     /* All else that the record and the track point to. */
    track track;
    ledger *book;                /* Of its economy, once that is asked for. */
    flight_record flight;        /* What `record.flight` points to, while it is awake. */
    contact_store contacts;      /* What `flight.contacts` points to. */
    ARRAY_OF(blow_record) blows; /* And `flight.blows`. */
    plan_store plan;             /* And `record.plan`. */
    vessel_detail *detail;       /* Of a vessel in a bubble, or one whose parts have changed. */
    bool parts_removed;          /* Since it was stored. */
    size_t resident_index;
    size_t queue_slots[QUEUE_KINDS]; /* From 1; 0 if it is not in that queue. */
    int64_t look_step;
    struct prefetch *coming; /* Its detail, if the slow lane has been asked for it. */
    uint32_t step_slot;      /* Its place in the last step that it was in. */
    bool roused;             /* Woken by a neighbour, for the step in hand. */
    bool marked;             /* Scratch, false between uses. */
    bool observes;
    bool touched; /* It is in the agenda's list of those. */
    bool changed; /* Since it was stored. */
    bool listed;  /* Among those that the next commit will consider. */
} vessel;

/* All zeros is empty. */
typedef struct vessel_array {
    vessel **items;
    size_t count, capacity;
} vessel_array;

/* Makes a vessel from a copy of `record`. */
status vessel_create(const planets *all, const vessel_record *record, vessel **created, error *err);
/* After any change to the record's pointers or anchor: takes copies of all that it points to, frees
 * the old ones, and makes the track again, about `centre`. */
status vessel_refresh(vessel *craft, const planets *all, const body *centre, error *err);

/* Gives the ledger of a vessel that has an economy. It lasts until the next refresh. */
status vessel_ledger(vessel *craft, ledger **book, error *err);

void vessel_drop_detail(vessel *craft);
void vessel_destroy(vessel *craft);

status vessel_array_add(vessel_array *array, vessel *craft, error *err);

/* These two keep an array in order of id. */
status vessel_array_insert(vessel_array *array, vessel *craft, error *err);
void vessel_array_remove(vessel_array *array, const vessel *craft);
void vessel_array_release(vessel_array *array);

#endif
