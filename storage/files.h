/* Whole files, read under a cap and replaced so that a crash leaves the old one or the new. */
#ifndef STORAGE_FILES_H
#define STORAGE_FILES_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

#include "schema/base/arena.h"
#include "schema/base/buffer.h"

/* Fills `path` from a printf pattern, or refuses one that is too long. */
status path_format(char path[PATH_MAX], error *err, const char *pattern, ...) PRINTF_LIKE(3, 4);

/* Appends the file to `out`, or refuses one of more than `most_bytes`. */
status file_read(const char *path, size_t most_bytes, buffer *out, error *err);

/* Makes a folder and any missing parents. */
status folder_create(const char *path, error *err);

/* Makes a private folder under $TMPDIR, and only then gives its path. */
status folder_create_temporary(char path[PATH_MAX], error *err);

/* Makes lasting the creation, renaming or removal of `path`, by syncing the folder that it is in.
 */
status file_sync_entry(const char *path, error *err);

/* Removes a file, if it is there. */
status file_remove(const char *path, error *err);

/* Returns whether anything is at `path`, a broken link included. What cannot be told counts as
 * there, so that the next call on it reports why. */
bool path_exists(const char *path);

/* Returns whether `path` is a folder, and not a link to one. */
bool path_is_folder(const char *path);

/* Returns whether there is no room to make a file beside `path`, by trying. */
bool path_lacks_room(const char *path);

/* Writes a file that must not exist yet. It is not synced. */
status file_create(const char *path, const buffer *content, error *err);

/* Writes a file and syncs it, in place of any that an earlier attempt left. If `like` is not null,
 * the file takes its mode and time of change, and its owner if that is allowed. A failure leaves
 * no file. */
status file_stage(const char *path, const buffer *content, const struct stat *like, error *err);

/* Stages `content` beside `path`, renames it to that, and syncs the folder. */
status file_replace(const char *path, const buffer *content, const struct stat *like, error *err);

/* Renames a file or folder, if it is there. */
status path_move(const char *from, const char *to, error *err);

/* Lists the names in a folder, sorted bytewise. A missing folder has none. */
status folder_list(const char *path, text_list *names, arena *memory, error *err);

/* Removes a folder and all in it, if it is there. Links are not followed. */
status folder_remove(const char *path, error *err);

/* Opens a folder and locks it against other callers, or gives STATUS_BUSY after a brief wait.
 * Closing `*descriptor` ends the lock. */
status folder_lock(const char *path, bool exclusive, int *descriptor, error *err);

#endif
