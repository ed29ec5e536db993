/* What the subcommands that list something of one vessel over a span of time share. */
#ifndef TOOLS_CLI_SPAN_LIST_H
#define TOOLS_CLI_SPAN_LIST_H

#include "tools/cli/display/replies.h"

extern const flag SPAN_FLAGS[];

/* Prints the list `name` of the vessel that the first two operands give. `target` may be null. */
status span_list_show(invocation *call, const char *name, const char *target, const listing *kind,
                      error *err);

#endif
