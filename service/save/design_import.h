/* Stores a design together with its resources, so that a refused design leaves none behind. */
#ifndef SERVICE_SAVE_DESIGN_IMPORT_H
#define SERVICE_SAVE_DESIGN_IMPORT_H

#include "schema/records/design_import.h"
#include "service/world/world.h"

/* As design_put, after adding those of the resources that the save lacks. */
status design_import_put(world *live, design_import *given, bool may_replace, bool *replaced,
                         arena *memory, error *err);

#endif
