/* Where on a vessel an effect acts. */
#ifndef SERVICE_VESSEL_PLACING_H
#define SERVICE_VESSEL_PLACING_H

#include "service/vessel/assembly.h"

/* Returns whether effect_set_place needs the vessel's parts. */
bool effect_needs_parts(const effect_record *effect);

/* Works out `at`. A point in design axes is taken by the part nearest to it. */
status effect_set_place(const assembly *built, effect_record *effect, error *err);

#endif
