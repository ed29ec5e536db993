/* A Kerbal Space Program save, as an archive. */
#ifndef STORAGE_KSP_IMPORT_H
#define STORAGE_KSP_IMPORT_H

#include "schema/records/archive.h"

/* Reads the text of a .sfs file. `notes` gets a line for each kind of thing that the user should
 * know was not understood. An error gives the line, but not the file's name. */
status ksp_import(const char *text, size_t length, archive_record *archive, text_list *notes,
                  arena *memory, error *err);

#endif
