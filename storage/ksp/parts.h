/* A vessel's PART nodes, as parts and a graph. */
#ifndef STORAGE_KSP_PARTS_H
#define STORAGE_KSP_PARTS_H

#include "storage/ksp/importer.h"

/* Reads the parts of the VESSEL `node`, which must have some, and rates those that GameData has. If
 * the result would be refused it gives plain parts, and the report names the vessel `id`. */
status ksp_read_structure(ksp_importer *importer, const config_entry *node, const char *id,
                          structure_record *structure, error *err);

#endif
