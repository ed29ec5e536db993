#include "service/world/vessel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "service/motion/replay.h"
#include "service/world/blows.h"
#include "service/world/prefetch.h"

enum { FIRST_CAPACITY = 16 };

/* Of its distance from the centre: how far above its ground a vessel is as it lifts off. */
static const double STANDING_CLEARANCE = 1e-12;

status vessel_refresh(vessel *craft, const planets *all, const body *centre, error *err) {
    vessel_record *record = &craft->record;
    flight_record *flight = record->flight;
    command_list plan = record->plan;
    arena replaced = craft->memory;
    craft->memory = (arena){0};
    craft->book = NULL;
    record->id = NULL;
    record->flight = NULL;
    record->plan = (command_list){0};
    status result = record_adopt(&VESSEL_STUB, record, &craft->memory, err);
    arena_release(&replaced);
    record->id = craft->id;
    record->flight = flight;
    record->plan = plan;
    record->anchor.path.body = centre->name;
    TRY(result);
    anchor_normalise(&record->anchor);
    craft->track = track_about(all, centre, &record->anchor);
    craft->track.flight = flight;
    if (record->site && !record->site->afloat) {
        craft->track.ground = vec3_length(record->site->state.position) * (1 - STANDING_CLEARANCE);
    }
    return record->anchor.dynamics ? ARENA_NEW(&craft->memory, craft->track.replay, 1, err)
                                   : STATUS_OK;
}

static status take_record(const planets *all, vessel *craft, error *err) {
    vessel_record *record = &craft->record;
    const body *centre = NULL;
    TRY_UNDER(planets_find(all, record->anchor.path.body, &centre, err), err, "/path/body");
    snprintf(craft->id, sizeof craft->id, "%s", record->id);
    record->history = (segment_list){0};
    record->next.time = record->damage ? INFINITY : record->next.time;
    TRY(plan_store_take(&craft->plan, &record->plan, err));
    if (record->flight) {
        craft->flight = *record->flight;
        record->flight = &craft->flight;
        contact_list contacts = craft->flight.contacts;
        TRY(contact_store_reset(&craft->contacts, contacts.count, err));
        for (size_t i = 0; i < contacts.count; i++) {
            contact_store_add(&craft->contacts, &contacts.items[i]);
        }
        craft->flight.contacts = contact_store_list(&craft->contacts);
        TRY(blows_replace(craft, craft->flight.blows, err));
    }
    return vessel_refresh(craft, all, centre, err);
}

status vessel_create(const planets *all, const vessel_record *record, vessel **created,
                     error *err) {
    vessel *craft = calloc(1, sizeof *craft);
    TRY(ALLOCATED(craft, err));
    craft->record = *record;
    status result = take_record(all, craft, err);
    if (result != STATUS_OK) {
        error_in(err, "vessel %s", record->id);
        vessel_destroy(craft);
        return result;
    }
    *created = craft;
    return STATUS_OK;
}

status vessel_ledger(vessel *craft, ledger **book, error *err) {
    *book = craft->book;
    TRY(*book
            ? STATUS_OK
            : ledger_open(craft->record.anchor.economy, &craft->track, book, &craft->memory, err));
    craft->book = *book;
    return STATUS_OK;
}

void vessel_drop_detail(vessel *craft) {
    prefetch_cancel(craft->coming);
    craft->coming = NULL;
    detail_destroy(craft->detail);
    craft->detail = NULL;
}

void vessel_destroy(vessel *craft) {
    vessel_drop_detail(craft);
    contact_store_release(&craft->contacts);
    free(craft->blows.items);
    arena_release(&craft->plan.memory);
    arena_release(&craft->memory);
    free(craft);
}

status vessel_array_add(vessel_array *array, vessel *craft, error *err) {
    if (array->count == array->capacity) {
        size_t capacity = array->capacity ? 2 * array->capacity : FIRST_CAPACITY;
        vessel **items = realloc(array->items, capacity * sizeof(vessel *));
        TRY(ALLOCATED(items, err));
        array->items = items;
        array->capacity = capacity;
    }
    array->items[array->count++] = craft;
    return STATUS_OK;
}

/* Returns the index of the first of `count` items whose id is not before that of `craft`. */
static size_t place_of(vessel *const *items, size_t count, const vessel *craft) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (strcmp(items[middle]->record.id, craft->record.id) < 0) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

status vessel_array_insert(vessel_array *array, vessel *craft, error *err) {
    TRY(vessel_array_add(array, craft, err));
    size_t place = place_of(array->items, array->count - 1, craft);
    memmove(array->items + place + 1, array->items + place,
            (array->count - 1 - place) * sizeof(vessel *));
    array->items[place] = craft;
    return STATUS_OK;
}

void vessel_array_remove(vessel_array *array, const vessel *craft) {
    size_t place = place_of(array->items, array->count, craft);
    if (place < array->count && array->items[place] == craft) {
        array->count--;
        memmove(array->items + place, array->items + place + 1,
                (array->count - place) * sizeof(vessel *));
    }
}

void vessel_array_release(vessel_array *array) {
    free(array->items);
    *array = (vessel_array){0};
}
