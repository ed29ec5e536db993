/* `vesseld export` to a KSP save. */
#ifndef TOOLS_CLI_KSP_EXPORT_H
#define TOOLS_CLI_KSP_EXPORT_H

#include "tools/cli/command.h"

/* Writes the save of the first operand to the file of the second, which must be as it was imported,
 * or as an export of that same save left it. */
status ksp_export(invocation *call, error *err);

#endif
