/* The text of --help, made from the descriptions of the subcommands. */
#ifndef TOOLS_CLI_HELP_H
#define TOOLS_CLI_HELP_H

#include "tools/cli/command.h"

void help_overview(buffer *out);
void help_command(buffer *out, const command *chosen);

#endif
