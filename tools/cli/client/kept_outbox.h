/* Webhooks for a save whose log is kept in a file: a save folder, or a KSP save. Its scratch store
 * posts nothing, since the write-back may fail. Instead each webhook has a cursor into the kept
 * log, in the file named by `prefix` and its key. With no webhook, neither function does anything.
 */
#ifndef TOOLS_CLI_CLIENT_KEPT_OUTBOX_H
#define TOOLS_CLI_CLIENT_KEPT_OUTBOX_H

#include "schema/records/event.h"
#include "service/host/webhook.h"

/* Call it before the log grows past the `seq` given, so that a crash loses no event. It puts there
 * each cursor that is missing, or is past the end of a log that has been put back. */
status kept_outbox_enrol(const webhook_set *hooks, const char *prefix, int64_t last, error *err);

/* Delivers what the kept `log` owes, within a bound, and warns of the rest. */
void kept_outbox_deliver(const webhook_set *hooks, const char *prefix, const char *id,
                         event_list log);

#endif
