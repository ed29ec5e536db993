#include "service/resources/spell_log.h"

#include <string.h>

/* The days and nights of several orbits. */
enum { LOGGED_SPELLS = 16 };

struct spell_log {
    size_t added, processes;
    double starts[LOGGED_SPELLS];
    spell spells[LOGGED_SPELLS];
    double *exposures; /* By spell, and then by process. */
};

status spell_log_open(const economy_record *economy, spell_log **opened, arena *memory,
                      error *err) {
    spell_log *known = NULL;
    TRY(ARENA_NEW(memory, known, 1, err));
    known->processes = economy->processes.count;
    TRY(ARENA_NEW(memory, known->exposures, LOGGED_SPELLS * known->processes, err));
    *opened = known;
    return STATUS_OK;
}

bool spell_log_recall(const spell_log *known, double start, spell *found, double *exposures) {
    for (size_t i = 0; i < known->added && i < LOGGED_SPELLS; i++) {
        if (known->starts[i] == start) {
            *found = known->spells[i];
            memcpy(exposures, known->exposures + i * known->processes,
                   known->processes * sizeof *exposures);
            return true;
        }
    }
    return false;
}

void spell_log_add(spell_log *known, double start, spell found, const double *exposures) {
    size_t slot = known->added++ % LOGGED_SPELLS;
    known->starts[slot] = start;
    known->spells[slot] = found;
    memcpy(known->exposures + slot * known->processes, exposures,
           known->processes * sizeof *exposures);
}
