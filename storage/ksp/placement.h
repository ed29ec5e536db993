/* Where a VESSEL node is and how it lies, and whether its orbit belongs to the importer's planets.
 */
#ifndef STORAGE_KSP_PLACEMENT_H
#define STORAGE_KSP_PLACEMENT_H

#include "storage/ksp/importer.h"

/* Returns whether the file has the VESSEL on the ground or afloat. */
bool ksp_is_at_rest(const config_entry *vessel);

/* Reads the elements of an ORBIT node, and the time [s] at which they hold. */
status ksp_read_elements(const config_entry *orbit, orbital_elements *elements, double *epoch,
                         error *err);

/* Reads the `lat` and `lon` of a VESSEL as a unit vector in its body's turning axes. */
status ksp_read_vertical(const config_entry *vessel, vec3 *up, error *err);

/* Fills the start, path and spin of `anchor`, at the importer's time. If the game has stored
 * numbers that give no place, `*fault` says so instead; otherwise it is null. */
status ksp_place_vessel(ksp_importer *importer, const config_entry *node, anchor_record *anchor,
                        const char **fault, error *err);

/* Refuses a FLIGHTSTATE that was saved among other planets. Such a save uses the same indices and
 * names, but its vessels' orbits and altitudes imply other radii. */
status ksp_check_system(const ksp_importer *importer, const config_entry *flight, error *err);

#endif
