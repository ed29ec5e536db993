/* A Kerbal Space Program save, as an archive. */
#ifndef STORAGE_KSP_IMPORT_H
#define STORAGE_KSP_IMPORT_H

#include "schema/records/archive.h"
#include "storage/hash.h"
#include "storage/ksp/config.h"

enum { KSP_HASH_SIZE = HASH_SIZE };

/* Refuses parts and a graph that `save` would. */
typedef status ksp_check(const save_record *save, const structure_record *structure, error *err);

/* All zeros is the stock system, with no ratings and no nodes flown. */
typedef struct ksp_options {
    const char *gamedata;  /* The path of a GameData folder, or of one file of part configs. */
    system_record *system; /* REF indexes its bodies. It must outlive the archive. */
    ksp_check *check;      /* If not null, a vessel that fails it has plain parts instead. */
    bool fly_nodes;
} ksp_options;

/* Reads a parsed .sfs file; the archive does not point into it. `notes` gets a line for each kind
 * of thing that the user should know was not understood. An error gives the line, and names the
 * file only if that is one of GameData's. */
status ksp_import_document(const config_entry *root, const ksp_options *options,
                           archive_record *archive, text_list *notes, arena *memory, error *err);

/* The same from the file's text. */
status ksp_import(config_span text, const ksp_options *options, archive_record *archive,
                  text_list *notes, arena *memory, error *err);

/* Writes the SHA-256 of `text` in hexadecimal, as an imported save has it in meta.ksp.sha256. */
void ksp_hash(config_span text, char hash[KSP_HASH_SIZE]);

#endif
