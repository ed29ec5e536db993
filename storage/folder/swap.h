/* Replaces the entries of a save folder so that a crash leaves the old save or the new.
 *
 * The folder itself cannot be renamed, because it may hold a repository or be someone's working
 * directory. So the new entries are written under a hidden marker folder, whose name says how far
 * the swap has come, and each renaming of it is synced:
 *
 *   .vesseld-writing   new/ is being written. The old save stands.
 *   .vesseld-clearing  new/ is whole, and is now the save. The old entries are moving to old/.
 *   .vesseld-placing   The new entries are moving into place, and the user's files back among them.
 *   .vesseld-done      The marker, with old/ in it, is being removed.
 *
 * Every step can be repeated, so recovery is only carrying on. Each function but swap_is_pending
 * needs the folder's exclusive lock. */
#ifndef STORAGE_FOLDER_SWAP_H
#define STORAGE_FOLDER_SWAP_H

#include "storage/files.h"

/* Returns whether a swap must be finished before the folder can be read. */
bool swap_is_pending(const char *folder);

/* Finishes a swap that was committed, and discards one that was not. */
status swap_settle(const char *folder, error *err);

/* Makes the empty folder `staging`, in which the new entries are to be written. */
status swap_begin(const char *folder, char staging[PATH_MAX], error *err);

/* Makes what was staged the save, lastingly; swap_settle then puts it in place. `descriptor` is the
 * open folder. */
status swap_commit(const char *folder, int descriptor, error *err);

#endif
