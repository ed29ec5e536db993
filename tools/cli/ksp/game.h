/* Whether Kerbal Space Program has a save open. It takes no lock, and writes its own copy over the
 * file whenever it likes, so the only sign is the process itself. */
#ifndef TOOLS_CLI_KSP_GAME_H
#define TOOLS_CLI_KSP_GAME_H

#include "schema/base/status.h"

#define PROCESS_FOLDER "/proc"

/* Gives STATUS_BUSY if the folder `processes` lists a game, native or under Wine, that may use the
 * file at the real path `save`. A game is passed over only if its install is found, and has no way
 * to the file. */
status game_check_closed(const char *processes, const char *save, error *err);

#endif
