/* Keeps a database's password off the screen. Errors quote words whole, cut short or as parts of
 * paths, so no filter on them could be sure. Instead such a word gets no further than this. */
#ifndef TOOLS_CLI_SECRETS_H
#define TOOLS_CLI_SECRETS_H

#include "tools/cli/command.h"

/* Returns whether `word` is, or seems meant as, a way to reach a database: a URL, mistyped or not,
 * or libpq's KEYWORD=VALUE. */
bool secret_is_suspected(const char *word);

/* Refuses such a word without repeating it. `place` says where it was. */
status secret_refuse(invocation *call, const char *word, const char *place, error *err);

/* Gives a copy of a URL from the command line, and blanks all but its scheme there, since any user
 * can list the words of a process. */
status secret_withdraw(char *url, const char **copy, arena *memory, error *err);

#endif
