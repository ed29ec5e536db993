/* A part's RESOURCE nodes. They keep the game's names and units, and each is defined in the save
 * when it is first met. */
#ifndef STORAGE_KSP_RESOURCES_H
#define STORAGE_KSP_RESOURCES_H

#include "storage/ksp/importer.h"

/* Reads the tanks of the PART `node`, and lists the locked ones in `meta`. */
status ksp_read_tanks(ksp_importer *importer, const config_entry *node, stock_list *tanks,
                      json_writer *meta, error *err);

#endif
