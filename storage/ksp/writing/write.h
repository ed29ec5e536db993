/* An archive that came from a Kerbal Space Program save, as a patch on that save's own bytes. */
#ifndef STORAGE_KSP_WRITING_WRITE_H
#define STORAGE_KSP_WRITING_WRITE_H

#include "schema/base/buffer.h"
#include "storage/ksp/import.h"

/* What a patch changes, besides UT. */
typedef struct ksp_changes {
    double from, to;       /* [s] UT, before and after. */
    int64_t orbits, tanks; /* Rewritten. */
    int64_t nodes;         /* Flown, and so removed. */
    int64_t vessels;       /* Removed. */
    text_list warnings;    /* What the player should know before loading it. */
} ksp_changes;

/* Gives the hash of the file that `save` was imported from, or refuses a save that was not. */
status ksp_origin(const save_record *save, char hash[KSP_HASH_SIZE], error *err);

/* Refuses a parsed save in which a mod accounts for resources in the background. */
status ksp_check_bookkeepers(const config_entry *root, error *err);

/* Appends to `out` the file `root` as it is at the time of `archive`, which was imported from those
 * very bytes. Amounts are written only `with_resources`, or where an engine has burned them; the
 * archive's tanks must then hold their present ones. What the file cannot express is refused, with
 * the vessel's name. The result has been parsed again and checked against the archive. */
status ksp_write(const config_entry *root, const archive_record *archive, bool with_resources,
                 buffer *out, ksp_changes *changes, arena *memory, error *err);

#endif
