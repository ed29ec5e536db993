/* Completes an effect for the vessel that it is put on, whether by a request or by an import. */
#ifndef SERVICE_SAVE_EFFECT_SETUP_H
#define SERVICE_SAVE_EFFECT_SETUP_H

#include "service/world/residents.h"

/* Makes its start and end save times, and gives one that lasts a step its end. */
status effect_set_times(const world *live, effect_record *effect, error *err);

/* Returns whether effect_set_place needs the vessel's parts. */
bool effect_needs_parts(const effect_record *effect);

/* Works out where it acts. A point in design axes with no part is taken by the nearest part. */
status effect_set_place(const assembly *built, effect_record *effect, error *err);

/* Puts a vessel's effects in order of name. */
void effects_sort(effect_list effects);

#endif
