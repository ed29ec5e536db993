/* `vesseld advance` on a KSP save. */
#ifndef TOOLS_CLI_KSP_ADVANCE_H
#define TOOLS_CLI_KSP_ADVANCE_H

#include "tools/cli/command.h"

/* Advances the file of the first operand, in place or to --output. A failure leaves it as it was.
 */
status ksp_advance(invocation *call, error *err);

#endif
