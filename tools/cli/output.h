/* --output, for a command whose result is a document and not a save. */
#ifndef TOOLS_CLI_OUTPUT_H
#define TOOLS_CLI_OUTPUT_H

#include "tools/cli/command.h"

/* Refuses a name that should not be replaced. `what` is the document, as in "a report". */
status output_check(invocation *call, const char *what, error *err);

/* Writes the file whole or not at all; or without --output, to standard output. */
status output_deliver(invocation *call, const buffer *document, error *err);

#endif
