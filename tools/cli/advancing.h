/* One advance as the command line makes it, whatever holds the save. */
#ifndef TOOLS_CLI_ADVANCING_H
#define TOOLS_CLI_ADVANCING_H

#include "tools/cli/session.h"

/* Makes the route's body from the flags, and refuses a bad one as a misuse. The text of --to is
 * passed on, because only the save knows "now". The caller releases `*request`. */
status advancing_request(invocation *call, json_t **request, error *err);

/* Carries it out, with a progress bar if standard error is a terminal. `*outcome` is the route's
 * reply for the whole advance, and the caller releases it. */
status advancing_send(session *save, const json_t *request, json_t **outcome, error *err);

/* Prints the outcome for the save called `name`. A catch-up that went as planned prints nothing,
 * unless on a terminal or with --json, so that cron sends no mail. An advance that a signal cut
 * short gives STATUS_BUSY. */
status advancing_print(invocation *call, const char *name, const json_t *outcome, error *err);

#endif
