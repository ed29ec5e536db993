/* Delivers the events of a host's saves to its webhooks: all the time for a service, and once, at
 * its end, for a command. */
#ifndef API_WEBHOOKS_DELIVERY_H
#define API_WEBHOOKS_DELIVERY_H

#include "schema/codec/field.h"
#include "service/host/host.h"

typedef struct delivery delivery;

/* Starts delivering after each commit, whichever process makes it, and what is waiting already.
 * With no webhook it gives null. */
status delivery_start(host *saves, delivery **started, error *err);

/* Returns promptly. What has not been delivered waits in the saves. Takes null. */
void delivery_stop(delivery *running);

/* Delivers what the saves named owe, within a bound, and warns of the rest. */
void delivery_once(host *saves, text_list ids);

#endif
