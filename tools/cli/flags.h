/* From an invocation's flags to parts of a request. */
#ifndef TOOLS_CLI_FLAGS_H
#define TOOLS_CLI_FLAGS_H

#include "tools/cli/command.h"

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
