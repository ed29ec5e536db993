/* Where a vessel is. The game carries an ORBIT forward by itself, so one is rewritten only if the
 * vessel has left it, by crossing into another sphere of influence or by a burn. */
#ifndef STORAGE_KSP_WRITING_ORBIT_H
#define STORAGE_KSP_WRITING_ORBIT_H

#include "storage/ksp/writing/writer.h"

/* Patches the vessel's ORBIT if need be, or its site if it has landed. Refuses one that is in any
 * other state than coasting, newly landed or where it stood. */
status orbit_write(ksp_writer *writer, saved_vessel *vessel, error *err);

/* Checks that the patched VESSEL `node` follows `vessel->new_path`. */
status orbit_verify(const ksp_writer *writer, const saved_vessel *vessel, const config_entry *node,
                    error *err);

#endif
