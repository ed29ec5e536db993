#include "service/host/timetable.h"

#include <stdio.h>
#include <stdlib.h>

timetable_entry *timetable_enter(timetable *table, const char *id) {
    timetable_entry *entry = name_map_get(&table->by_id, id);
    if (entry) {
        return entry;
    }
    entry = calloc(1, sizeof *entry);
    if (!entry) {
        return NULL;
    }
    snprintf(entry->id, sizeof entry->id, "%s", id);
    if (name_map_put(&table->by_id, entry->id, entry, &(error){0}) != STATUS_OK) {
        free(entry);
        return NULL;
    }
    entry->next = table->first;
    table->first = entry;
    return entry;
}

timetable_entry *timetable_first_due(const timetable *table) {
    timetable_entry *first = NULL;
    for (timetable_entry *entry = table->first; entry; entry = entry->next) {
        if (entry->running && !entry->ticking && (!first || entry->due < first->due)) {
            first = entry;
        }
    }
    return first;
}

void timetable_sweep(timetable *table) {
    for (timetable_entry **link = &table->first; *link;) {
        timetable_entry *entry = *link;
        if (entry->listed || entry->running || entry->ticking) {
            entry->listed = false;
            link = &entry->next;
        } else {
            *link = entry->next;
            name_map_remove(&table->by_id, entry->id);
            free(entry);
        }
    }
}

void timetable_release(timetable *table) {
    while (table->first) {
        timetable_entry *next = table->first->next;
        free(table->first);
        table->first = next;
    }
    name_map_release(&table->by_id);
}
