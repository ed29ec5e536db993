/* From the flags of a subcommand that reads a KSP file to the importer's options. */
#ifndef TOOLS_CLI_KSP_OPTIONS_H
#define TOOLS_CLI_KSP_OPTIONS_H

#include "storage/ksp/import.h"
#include "tools/cli/command.h"

/* Reads --gamedata, --system and --fly-nodes for the KSP file at `path`. Without --gamedata, it
 * takes the GameData beside a `saves` or `Ships` folder above the file, if there is one. What the
 * options point to lives in the invocation's memory. */
status ksp_options_read(invocation *call, const char *path, ksp_options *options, error *err);

#endif
