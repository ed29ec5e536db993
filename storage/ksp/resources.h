/* A part's RESOURCE nodes. They keep the game's names and units, and each is defined in the save
 * when it is first met. */
#ifndef STORAGE_KSP_RESOURCES_H
#define STORAGE_KSP_RESOURCES_H

#include "storage/ksp/importer.h"

/* Gives the id of the game's resource `name`, met at `line`. Equal ids are equal pointers. */
status ksp_resource_id(ksp_importer *importer, config_span name, int line, const char **id,
                       error *err);

/* Reads the tanks of the PART `node`, and lists the locked ones in `meta`. */
status ksp_read_tanks(ksp_importer *importer, const config_entry *node, stock_list *tanks,
                      json_writer *meta, error *err);

/* Reads those of a part's config, for the PART at `line`. */
status ksp_read_rated_tanks(ksp_importer *importer, const config_entry *config, int line,
                            stock_list *tanks, error *err);

/* Writes the member `resources`: the game's name for each id that differs from it. */
void ksp_write_resource_names(const ksp_importer *importer, json_writer *meta);

#endif
