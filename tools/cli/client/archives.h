/* Whole saves, between the user's files and the routes for import and export. The service never
 * opens a file that a request names, so the client reads and writes them. */
#ifndef TOOLS_CLI_CLIENT_ARCHIVES_H
#define TOOLS_CLI_CLIENT_ARCHIVES_H

#include "storage/ksp/import.h"
#include "tools/cli/client/client.h"

typedef enum file_kind { FILE_DATABASE, FILE_FOLDER, FILE_KSP_SAVE, FILE_KSP_CRAFT } file_kind;

/* Tells what `path` is by its ending. Without a known one, a file is `other_file`, and a path with
 * nothing there is a folder. */
file_kind file_classify(const char *path, file_kind other_file);

/* Reads a save folder or a KSP save. `options` and `notes`, which gets what the user should know,
 * are for the latter. */
status archives_read(const char *path, const ksp_options *options, archive_record *archive,
                     text_list *notes, arena *memory, error *err);

/* Makes `archive` the save `id`. A fault in it is said to be in `path`. */
status archives_import(client *link, const archive_record *archive, const char *path,
                       const char *id, bool replace, error *err);

/* Fetches the whole of the save `id`, and warns of any vessel that is too damaged to come. */
status archives_export(client *link, const char *id, archive_record *archive, arena *memory,
                       error *err);

#endif
