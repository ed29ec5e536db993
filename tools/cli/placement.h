/* The short forms in which `launch` is told where to put a vessel. */
#ifndef TOOLS_CLI_PLACEMENT_H
#define TOOLS_CLI_PLACEMENT_H

#include "schema/codec/writer.h"
#include "tools/cli/command.h"

/* Writes the member of a launch that --orbit, --surface or --near stands for. */
status placement_write(invocation *call, json_writer *writer, error *err);

#endif
