/* `vesseld advance` on a KSP save. */
#ifndef TOOLS_CLI_KSP_ADVANCE_H
#define TOOLS_CLI_KSP_ADVANCE_H

#include "tools/cli/command.h"

status ksp_advance(invocation *call, error *err);

#endif
