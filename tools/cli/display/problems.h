/* What a check found, as people read it. */
#ifndef TOOLS_CLI_DISPLAY_PROBLEMS_H
#define TOOLS_CLI_DISPLAY_PROBLEMS_H

#include "tools/cli/display/replies.h"

/* Returns how many problems the reply to a check counts. */
double problems_count(const json_t *check);

/* Names each problem and its place on standard error, after `kind`. */
void problems_report(const char *kind, const json_t *check);

#endif
