/* A part's MODULE nodes, as components. Its config has their ratings, and the save or craft their
 * state. Each kind has a reader, which is a row of the table in modules.c. */
#ifndef STORAGE_KSP_OUTFIT_MODULES_H
#define STORAGE_KSP_OUTFIT_MODULES_H

#include "storage/ksp/ratings.h"
#include "storage/ksp/ship.h"

typedef struct ksp_module {
    ksp_ship *ship;
    size_t index; /* Of its piece. */
    const ship_piece *piece;
    part_record *part;
    const config_entry *config;
    const config_entry *saved; /* Null if the file has no state for it. */
    const char *id;            /* "mN" for the file's N-th MODULE, else "cN" for the config's. */
} ksp_module;

/* Adds the components of a piece that has a config. Their stages are still the game's. */
status modules_fit(ksp_ship *ship, size_t index, error *err);

/* Each gives a value from the saved state, else from the config, else `fallback`. */
double module_number(const ksp_module *module, const char *name, double fallback);
bool module_flag(const ksp_module *module, const char *name, bool fallback);

/* Returns the share that a percentage in `name` allows, from 0 to 1. */
double module_share(const ksp_module *module, const char *name);

/* Returns the first module called `name` on the same part. Its `config` is null if there is none.
 */
ksp_module module_sibling(const ksp_module *module, const char *name);

/* Returns a component with the defaults of its type, and the module's id. */
component_record module_component(const ksp_module *module, component_kind type);

/* Puts it in its part's stage, if it is in one. `fired` says that it has been, wherever that is. */
void module_stage(const ksp_module *module, bool fired, component_record *component);

/* Gives the component to the part, or refuses one that breaks the rules of its type. */
status module_add(const ksp_module *module, const component_record *component, error *err);

/* The blocks of a config that each state a resource and a rate. */
typedef struct rate_keys {
    const char *block, *resource, *rate;
} rate_keys;

/* Reads them, with each rate times `scale`. */
status module_rates(const ksp_module *module, rate_keys keys, double scale, rate_list *rates,
                    error *err);

/* The readers. Each fails with STATUS_INVALID if the ratings are unusable. */
status module_read_engine(const ksp_module *module, error *err); /* propulsion.c */
status module_read_rcs(const ksp_module *module, error *err);
status module_read_wheel(const ksp_module *module, error *err);
status module_read_panel(const ksp_module *module, error *err); /* power.c */
status module_read_curved_panel(const ksp_module *module, error *err);
status module_read_generator(const ksp_module *module, error *err);
status module_read_converter(const ksp_module *module, error *err);
status module_read_command(const ksp_module *module, error *err);
status module_read_decoupler(const ksp_module *module, error *err); /* couplings.c */
status module_read_radial_decoupler(const ksp_module *module, error *err);
status module_read_port(const ksp_module *module, error *err);

#endif
