/* What the files of one import share: the archive so far, the ids taken, and what to tell the user.
 * Private to this folder. */
#ifndef STORAGE_KSP_IMPORTER_H
#define STORAGE_KSP_IMPORTER_H

#include "schema/base/name_map.h"
#include "schema/codec/writer.h"
#include "storage/ksp/import.h"
#include "storage/ksp/values.h"

/* What is mended or passed over. Each is reported once, however often it happens. */
typedef enum remark_kind {
    REMARK_BOXED_PART,
    REMARK_NO_MASS,
    REMARK_NO_POSE,
    REMARK_BAD_AMOUNT,
    REMARK_OVERFULL,
    REMARK_NO_ATTITUDE,
    REMARK_MANOEUVRE,
    REMARK_COUNT
} remark_kind;

typedef struct remark {
    size_t count;
    int first_line;
} remark;

/* A vessel that is left out of the archive. */
typedef struct set_aside_vessel {
    const char *id, *name, *cause;
    size_t index;
    int line;
} set_aside_vessel;

typedef struct ksp_importer {
    const ksp_options *options;
    const system_record *system; /* REF indexes its bodies. */
    double time;
    archive_record *archive;
    arena *memory;
    name_map vessel_ids, resource_ids;
    name_map resources; /* From the game's name to the id. */
    buffer massless;    /* The names of resources of unknown density. */
    remark remarks[REMARK_COUNT];
    LIST_OF(set_aside_vessel) set_aside;
    buffer meta;
} ksp_importer;

void importer_remark(ksp_importer *importer, remark_kind kind, const config_entry *place);

/* Lists the remarks, the massless resources and the vessels set aside, as lines for people. */
status importer_notes(const ksp_importer *importer, text_list *notes, error *err);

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
