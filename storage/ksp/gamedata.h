/* The player's part and resource configs, by name. There are thousands and a save uses few, so each
 * is kept as text, and parsed again when it is first asked for. */
#ifndef STORAGE_KSP_GAMEDATA_H
#define STORAGE_KSP_GAMEDATA_H

#include "storage/ksp/config.h"
#include "storage/ksp/findings.h"

/* All zeros has no configs. */
typedef struct gamedata {
    name_map parts, resources;
    findings *report;
    arena memory;
} gamedata;

/* Reads the folder or the one file at `path`. Of a folder it takes ModuleManager.ConfigCache, or
 * failing that every .cfg below it; a file there that cannot be read only goes in the report. Of
 * two configs with one name, the first holds. */
status gamedata_read(gamedata *configs, const char *path, findings *report, error *err);

/* Each gives the config, or null. A part's `name` may be spelt as in a config or as in a save. */
status gamedata_part(gamedata *configs, const char *name, const config_entry **part, error *err);
status gamedata_resource(gamedata *configs, const char *name, const config_entry **resource,
                         error *err);

void gamedata_release(gamedata *configs);

#endif
