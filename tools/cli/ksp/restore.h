/* `vesseld restore` on a KSP save. */
#ifndef TOOLS_CLI_KSP_RESTORE_H
#define TOOLS_CLI_KSP_RESTORE_H

#include "tools/cli/command.h"

/* Prints the backups of the file `name`, newest first. */
status ksp_list_backups(invocation *call, const char *name, error *err);

/* Puts a backup in place of the file `name`, which may be damaged or missing, and first backs that
 * up. `wanted` is its name or number; null means the newest that differs from the file. */
status ksp_restore(invocation *call, const char *name, const char *wanted, error *err);

#endif
