/* What the files of one import share: the archive so far, the ids taken, and what to tell the user.
 * Private to this folder. */
#ifndef STORAGE_KSP_IMPORTER_H
#define STORAGE_KSP_IMPORTER_H

#include "schema/base/text.h"
#include "storage/ksp/findings.h"
#include "storage/ksp/gamedata.h"
#include "storage/ksp/import.h"
#include "storage/ksp/values.h"

/* A vessel that is left out of the archive. */
typedef struct set_aside_vessel {
    const char *id, *name, *cause;
    size_t index;
    int line;
} set_aside_vessel;

typedef struct ksp_importer {
    const ksp_options *options;
    save_record *save; /* Gets the resources. */
    arena *memory;
    gamedata configs;
    findings report;
    name_map vessel_ids, resource_ids;
    name_map resources;       /* From the game's name to the id. */
    text_list resource_names; /* The game's, in the order of the save's. */
    buffer meta;
    const save_record *target; /* Only of a craft: the save that it is for. */
    /* Only of a save: */
    const system_record *system; /* REF indexes its bodies. */
    double time;
    archive_record *archive;
    const config_entry **vessel_nodes; /* In the order of the archive's vessels. */
    LIST_OF(set_aside_vessel) set_aside;
} ksp_importer;

ksp_importer importer_start(const ksp_options *options, save_record *save, arena *memory);
void importer_release(ksp_importer *importer);

/* Reads the options' GameData, if they name any. */
status importer_read_gamedata(ksp_importer *importer, error *err);

/* Returns whether `time` is still to come, and within the limits. */
bool importer_is_ahead(const ksp_importer *importer, double time);

/* Returns the SCENARIO of `game` that is called `name`, or null. */
const config_entry *ksp_scenario(const config_entry *game, const char *name);

/* Returns whether the type of a VESSEL is debris, an asteroid or a flag. */
bool ksp_is_expendable(const config_entry *vessel);

/* Makes an id that is not yet in `taken`, and adds it. It is `name`, or `fallback` if nothing of
 * that is usable, with "_" for what an id cannot hold and "-2", "-3" and so on after a repeat. */
status importer_new_id(ksp_importer *importer, name_map *taken, const char *name,
                       const char *fallback, const char **id, error *err);

/* A record's `meta` is {"ksp": {...}}. These open and close the inner object, one at a time. */
json_writer importer_begin_meta(ksp_importer *importer);
status importer_end_meta(ksp_importer *importer, json_writer *writer, const char **meta,
                         error *err);

/* Writes as text those of the values `names`, a list that ends in null, that `node` has. */
status importer_copy_values(ksp_importer *importer, json_writer *writer, const config_entry *node,
                            const char *const *names, error *err);

#endif
