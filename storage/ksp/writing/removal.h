/* Vessels that are gone, and all in the file that pointed at them: the active vessel's index, the
 * roster, and other vessels' targets. */
#ifndef STORAGE_KSP_WRITING_REMOVAL_H
#define STORAGE_KSP_WRITING_REMOVAL_H

#include "storage/ksp/writing/writer.h"

/* Removes the vessel if it was destroyed (as an asteroid lost from tracking is) or deleted, and
 * sets `removed`. */
status removal_consider(ksp_writer *writer, saved_vessel *vessel, error *err);

/* Mends `activeVessel` and the targets, once every vessel has been considered. */
status removal_mend_references(ksp_writer *writer, error *err);

#endif
