/* Whole files, read under a cap and replaced so that a crash leaves the old one or the new. */
#ifndef STORAGE_FILES_H
#define STORAGE_FILES_H

#include <limits.h>

#include "schema/base/buffer.h"

/* Fills `path` from a printf pattern, or refuses one that is too long. */
status path_format(char path[PATH_MAX], error *err, const char *pattern, ...) PRINTF_LIKE(3, 4);

/* Appends the file to `out`, or refuses one of more than `most_bytes`. */
status file_read(const char *path, size_t most_bytes, buffer *out, error *err);

/* Makes a folder and any missing parents. */
status folder_create(const char *path, error *err);

/* Makes lasting the creation, renaming or removal of `path`, by syncing the folder that it is in.
 */
status file_sync_entry(const char *path, error *err);

/* Removes a file, if it is there. */
status file_remove(const char *path, error *err);

#endif
