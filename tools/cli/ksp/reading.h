/* A KSP save as an archive, for a subcommand that works on a copy of it. */
#ifndef TOOLS_CLI_KSP_READING_H
#define TOOLS_CLI_KSP_READING_H

#include "tools/cli/command.h"
#include "tools/cli/ksp/save_file.h"

/* Parses `text`, which must outlive `root`. A fault is said to be in `name`. */
status ksp_parse_named(const buffer *text, const char *name, config_entry *root, arena *memory,
                       error *err);

/* Imports the parsed `file` as the flags say. `notes` gets what was not understood. */
status ksp_read_archive(invocation *call, const save_file *file, const config_entry *root,
                        archive_record *archive, text_list *notes, error *err);

/* Imports the file `name` with its past: the events of earlier runs are its log, and the start of
 * the last is its clock's `last_from`. It takes no lock, and writes nothing. */
status ksp_read_with_log(invocation *call, const char *name, archive_record *archive, error *err);

#endif
