/* From the words of a command line to an invocation. */
#ifndef TOOLS_CLI_ARGUMENTS_H
#define TOOLS_CLI_ARGUMENTS_H

#include "tools/cli/command.h"

/* The flags that every subcommand takes, and those that go with reading a KSP file. */
extern const flag COMMON_FLAGS[], KSP_FLAGS[];

/* Reads `words`, the first of which names `call->command`. With --help it checks no further. */
status arguments_read(invocation *call, int count, char **words, error *err);

/* Returns the flag's value: null if it was left out, "" if it takes none. */
const char *flag_value(const invocation *call, const char *name);

/* Refuses, as a misuse, an operand that cannot be a vessel's id. */
status operand_check_vessel(invocation *call, const char *id, error *err);

#endif
