/* Resident vessels in order of a time, and then of id: a binary heap in which each vessel knows
 * its place, so that it can be moved or taken out. */
#ifndef SERVICE_WORLD_QUEUE_H
#define SERVICE_WORLD_QUEUE_H

#include "service/world/vessel.h"

typedef struct queue_entry {
    double time;
    vessel *craft;
} queue_entry;

/* All zeros but for `kind` is empty. */
typedef struct vessel_queue {
    queue_kind kind;
    queue_entry *entries; /* From 1. */
    size_t count, capacity;
} vessel_queue;

/* Adds or moves `craft`. With an infinite time, takes it out. */
status queue_set(vessel_queue *queue, vessel *craft, double time, error *err);
void queue_remove(vessel_queue *queue, vessel *craft);

/* Returns the first vessel, or null. */
vessel *queue_first(const vessel_queue *queue);

/* Frees the queue's memory, without touching its vessels. */
void queue_release(vessel_queue *queue);

#endif
