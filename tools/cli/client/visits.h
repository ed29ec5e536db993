/* The saves that a command has to do with, whose events it delivers when it ends. */
#ifndef TOOLS_CLI_CLIENT_VISITS_H
#define TOOLS_CLI_CLIENT_VISITS_H

#include "service/host/host.h"

typedef struct visits visits;

/* Starts noting each save that the host commits to. If it has no webhook, gives null. */
status visits_open(host *saves, visits **opened, error *err);

/* Notes the save that a request's target is under, if any. Takes null. */
void visits_note(visits *list, const char *target);

/* Lets go of the saves, so that a slow receiver keeps no other command waiting, and delivers what
 * they owe. A command that has been told to stop leaves that to the next. Takes null. */
void visits_close(visits *list);

#endif
