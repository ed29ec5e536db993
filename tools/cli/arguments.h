/* From the words of a command line to an invocation, and from its flags to parts of a request. */
#ifndef TOOLS_CLI_ARGUMENTS_H
#define TOOLS_CLI_ARGUMENTS_H

#include "tools/cli/command.h"

/* The flags that every subcommand takes, and those that go with reading a KSP file. */
extern const flag COMMON_FLAGS[], KSP_FLAGS[];

/* Reads `words`, the first of which names `call->command`. With --help it checks no further. */
status arguments_read(invocation *call, int count, char **words, error *err);

/* Returns the flag's value: null if it was left out, "" if it takes none. */
const char *flag_value(const invocation *call, const char *name);

/* Fills `record` from the command's flags that are named after fields of `type`, so that a flag
 * obeys its field's rules. A failure is a misuse, and names the flag. */
status flags_decode(invocation *call, const value_type *type, void *record, error *err);

/* The same, as a request's body, which the caller releases even after a failure. A list is typed
 * with commas, or as `none`. */
status flags_tree(invocation *call, const value_type *type, json_t **tree, error *err);

/* Gives `route` followed by those same flags as its query. */
status flags_route(invocation *call, const value_type *type, const char *route, const char **result,
                   error *err);

/* If the error's pointer begins with the name of a flag that was given, makes it name the flag. */
void flags_blame(const invocation *call, error *err);

#endif
