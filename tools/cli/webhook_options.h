/* From --webhook, --webhook-secret-file and $VESSELD_WEBHOOK_SECRET to the host's webhooks. */
#ifndef TOOLS_CLI_WEBHOOK_OPTIONS_H
#define TOOLS_CLI_WEBHOOK_OPTIONS_H

#include "tools/cli/command.h"

/* Fills `call->store.host.webhooks`. No error repeats a URL, a secret or the file's name, which
 * may be the secret given by mistake. */
status webhook_options_read(invocation *call, error *err);

#endif
