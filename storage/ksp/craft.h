/* A .craft file, as a design. */
#ifndef STORAGE_KSP_CRAFT_H
#define STORAGE_KSP_CRAFT_H

#include "storage/ksp/import.h"

typedef struct ksp_craft {
    design_record design;    /* Its id is made from the ship's name. */
    resource_list resources; /* All that it holds or uses. */
    text_list notes;         /* As of a save. */
    text_list missing;       /* The names of the parts that GameData lacks, sorted. */
} ksp_craft;

/* Reads the text of a .craft file for the save `target`, whose resources keep their definitions. A
 * craft states no masses, so it is refused if a part is `missing`. Errors are as for a save. */
status ksp_import_craft(config_span text, const ksp_options *options, const save_record *target,
                        ksp_craft *craft, arena *memory, error *err);

#endif
