/* Tells an importer beforehand whether a vessel's parts would be taken. */
#ifndef SERVICE_SAVE_STRUCTURE_CHECK_H
#define SERVICE_SAVE_STRUCTURE_CHECK_H

#include "schema/records/save.h"
#include "schema/records/vessel.h"

/* Refuses parts, none of them from the catalogue, and a graph that could not fly in `save`. */
status structure_check(const save_record *save, const structure_record *structure, error *err);

#endif
