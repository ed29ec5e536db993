/* Every subcommand, in the order of --help. The man page and the completions are made from it. */
#ifndef TOOLS_CLI_COMMAND_TABLE_H
#define TOOLS_CLI_COMMAND_TABLE_H

#include "tools/cli/command.h"

extern const command *const COMMANDS[];
extern const size_t COMMAND_COUNT;

#endif
