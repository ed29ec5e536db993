/* What the files of one write share: the file's vessels beside the archive's, and the edits so far.
 * Private to this folder. */
#ifndef STORAGE_KSP_WRITING_WRITER_H
#define STORAGE_KSP_WRITING_WRITER_H

#include "storage/ksp/values.h"
#include "storage/ksp/writing/patch.h"
#include "storage/ksp/writing/write.h"

/* One VESSEL of the file, and what has become of it. */
typedef struct saved_vessel {
    const config_entry *node;
    const char *name;
    const archived_vessel *archived; /* Null if it was deleted, or never imported. */
    event_list events;               /* Its own, since the file's time. */
    bool left_out;                   /* Of the import, and so it is copied as it is. */
    bool removed;
    const path_record *new_path; /* The conic that its ORBIT now gives, if that was rewritten. */
} saved_vessel;

typedef struct ksp_writer {
    const archive_record *archive;
    const system_record *system; /* REF indexes its bodies. */
    const config_entry *root, *game, *flight;
    double from, now;
    bool with_resources;
    LIST_OF(saved_vessel) vessels; /* In the file's order. */
    config_patch patch;
    ksp_changes *changes;
    arena *memory;
} ksp_writer;

/* Fails because the file cannot say what has happened to `vessel`. `cause` follows its name. */
#define REFUSE_VESSEL(err, vessel, cause)                                                          \
    FAIL_ON_LINE(err, STATUS_CONFLICT, (vessel)->node->line,                                       \
                 "\"%.200s\" %s, which cannot be written to a KSP save", (vessel)->name, cause)

/* Adds a warning: the vessel's name, and then `text`, which is null if memory has run out. */
status vessel_warn(ksp_writer *writer, const saved_vessel *vessel, const char *text, error *err);

/* Returns the vessel's first event of `type`, or null. */
const event_record *vessel_event(const saved_vessel *vessel, event_kind type);

bool vessel_has_crew(const saved_vessel *vessel);

#endif
