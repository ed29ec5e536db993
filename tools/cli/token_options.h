/* From --client-token-file or $VESSELD_TOKEN to the token that a command sends. It is never an
 * argument, which other users of the machine could see. */
#ifndef TOOLS_CLI_TOKEN_OPTIONS_H
#define TOOLS_CLI_TOKEN_OPTIONS_H

#include "tools/cli/command.h"

/* Fills `call->store.token`. No error repeats the file's name, which may be the token. */
status token_options_read(invocation *call, error *err);

#endif
