/* The save that `serve --demo` starts with, made from the files in examples/. */
#ifndef TOOLS_CLI_DEMO_H
#define TOOLS_CLI_DEMO_H

#include "tools/cli/client/client.h"

/* Creates the save `demo`, whole or not at all. One that is there already is left alone. */
status demo_create(const client_def *store, error *err);

/* Appends a few things to try on the service at `url`. */
void demo_suggest(buffer *out, const char *url);

#endif
