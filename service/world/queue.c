#include "service/world/queue.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

static bool precedes(queue_entry a, queue_entry b) {
    return a.time < b.time ||
           (a.time == b.time && strcmp(a.craft->record.id, b.craft->record.id) < 0);
}

static void put(vessel_queue *queue, size_t slot, queue_entry entry) {
    queue->entries[slot] = entry;
    entry.craft->queue_slots[queue->kind] = slot;
}

/* Puts `entry` in the vacant `slot`, then moves it up or down to where it belongs. */
static void settle(vessel_queue *queue, size_t slot, queue_entry entry) {
    for (; slot > 1 && precedes(entry, queue->entries[slot / 2]); slot /= 2) {
        put(queue, slot, queue->entries[slot / 2]);
    }
    for (size_t child = 2 * slot; child <= queue->count; slot = child, child *= 2) {
        child += child < queue->count && precedes(queue->entries[child + 1], queue->entries[child]);
        if (!precedes(queue->entries[child], entry)) {
            break;
        }
        put(queue, slot, queue->entries[child]);
    }
    put(queue, slot, entry);
}

status queue_set(vessel_queue *queue, vessel *craft, double time, error *err) {
    if (time == INFINITY) {
        queue_remove(queue, craft);
        return STATUS_OK;
    }
    size_t slot = craft->queue_slots[queue->kind];
    if (slot == 0 && queue->count + 1 >= queue->capacity) {
        size_t capacity = queue->capacity ? 2 * queue->capacity : FIRST_CAPACITY;
        queue_entry *entries = realloc(queue->entries, capacity * sizeof *entries);
        TRY(ALLOCATED(entries, err));
        queue->entries = entries;
        queue->capacity = capacity;
    }
    settle(queue, slot > 0 ? slot : ++queue->count, (queue_entry){time, craft});
    return STATUS_OK;
}

void queue_remove(vessel_queue *queue, vessel *craft) {
    size_t slot = craft->queue_slots[queue->kind];
    if (slot == 0) {
        return;
    }
    craft->queue_slots[queue->kind] = 0;
    queue_entry last = queue->entries[queue->count--];
    if (slot <= queue->count) {
        settle(queue, slot, last);
    }
}

vessel *queue_first(const vessel_queue *queue) {
    return queue->count > 0 ? queue->entries[1].craft : NULL;
}

void queue_release(vessel_queue *queue) {
    free(queue->entries);
    *queue = (vessel_queue){.kind = queue->kind};
}
