/* The last few spells of light that were found for one anchor. A spell depends on its start alone,
 * and finding its end is most of what it costs to read a solar vessel's amounts. */
#ifndef SERVICE_RESOURCES_SPELL_LOG_H
#define SERVICE_RESOURCES_SPELL_LOG_H

#include "service/resources/sunlight.h"

typedef struct spell_log spell_log;

status spell_log_open(const economy_record *economy, spell_log **opened, arena *memory, error *err);

/* Gives what sunlight_spell did for `start`, or returns false. */
bool spell_log_recall(const spell_log *known, double start, spell *found, double *exposures);

/* Takes the place of the oldest, once the log is full. */
void spell_log_add(spell_log *known, double start, spell found, const double *exposures);

#endif
