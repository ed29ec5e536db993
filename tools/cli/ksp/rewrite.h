/* What advance and export share: from an open save to the new text of the file that it came from,
 * and from that to what the user is told. */
#ifndef TOOLS_CLI_KSP_REWRITE_H
#define TOOLS_CLI_KSP_REWRITE_H

#include "schema/codec/writer.h"
#include "storage/ksp/writing/write.h"
#include "tools/cli/ksp/save_file.h"
#include "tools/cli/session.h"

/* All zeros is one not begun. The caller releases `text`. */
typedef struct rewrite {
    bool with_resources;
    int64_t keep; /* 0 if --keep was left out. */
    archive_record archive;
    buffer text;
    ksp_changes changes;
} rewrite;

/* Reads --resources and --keep. */
status rewrite_read_flags(invocation *call, rewrite *job, error *err);

/* Fetches the whole save as it is now, tanks included. */
status rewrite_fetch(session *save, rewrite *job, error *err);

/* Patches `root`, the parsed file `name`, to match what was fetched. */
status rewrite_patch(invocation *call, rewrite *job, const config_entry *root, const char *name,
                     error *err);

/* Replaces the claimed `file` with the new text, and rotates its backups. */
status rewrite_commit(const rewrite *job, save_file *file, run_record run, const event_list *log,
                      error *err);

/* Each tells what was changed: as members of an open object, or as a line. `written` is null in a
 * dry run. */
void rewrite_encode(const rewrite *job, const save_file *written, json_writer *writer);
void rewrite_describe(const rewrite *job, const save_file *written, buffer *out);

/* Writes the warnings to standard error, unless the command is quiet. */
void rewrite_warn(const invocation *call, const rewrite *job);

#endif
