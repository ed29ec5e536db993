/* One piece of work on every save, side by side. Each save gets a process of its own, so that
 * nothing that goes wrong with one can reach another. */
#ifndef TOOLS_CLI_EACH_SAVE_H
#define TOOLS_CLI_EACH_SAVE_H

#include "tools/cli/command.h"

/* It prints to `call->out`: with --json, one value. */
typedef status save_work(invocation *call, const char *id, const void *context, error *err);

/* Prints each save's output in order of id: with --json as a list of `save`, `result` and `error`.
 * Each failure is named on standard error. The whole fails if any save does, and with STATUS_BUSY
 * if that is all that was wrong. The process must have only one thread. */
status each_save_run(invocation *call, save_work *work, const void *context, error *err);

#endif
