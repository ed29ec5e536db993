/* What a vessel's tanks hold. The game changes nothing in the background, and makes up for a
 * converter's lost time when the vessel is next loaded, so amounts are written only on request. */
#ifndef STORAGE_KSP_WRITING_AMOUNTS_H
#define STORAGE_KSP_WRITING_AMOUNTS_H

#include "storage/ksp/writing/writer.h"

/* Patches all of the vessel's amounts and its converters' clocks if the writer is `with_resources`,
 * and otherwise only the propellant that it has burned. */
status amounts_write(ksp_writer *writer, const saved_vessel *vessel, error *err);

#endif
