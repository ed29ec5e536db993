/* A vessel's PART nodes, as parts and a tree of edges. */
#ifndef STORAGE_KSP_PARTS_H
#define STORAGE_KSP_PARTS_H

#include "storage/ksp/importer.h"

/* Reads the parts of the VESSEL `node`, which must have some. The part at index N gets the id "pN",
 * because the game's own ids repeat. */
status ksp_read_structure(ksp_importer *importer, const config_entry *node,
                          structure_record *structure, error *err);

#endif
