/* Posts events to one webhook with libcurl, over a connection that is kept. No error repeats any
 * part of the URL, or of the receiver's answer but its status. */
#ifndef API_WEBHOOKS_SENDER_H
#define API_WEBHOOKS_SENDER_H

#include "schema/records/event.h"
#include "service/host/webhook.h"

typedef struct sender sender;

/* Fills `hook` from `url`, which it borrows, or refuses one that is not http or https. */
status webhook_from_url(const char *url, webhook *hook, error *err);

/* What `hook` and `secret` point to must outlive the sender. */
status sender_open(const webhook *hook, webhook_secret secret, sender **opened, error *err);

/* Takes null. */
void sender_close(sender *line);

/* Succeeds if the receiver answers with a 2xx within `patience` [s]. */
status sender_post(sender *line, const char *save, const event_record *event, double patience,
                   error *err);

/* Makes the post in hand, and every later one, fail at once. Any thread may call it. */
void sender_cancel(sender *line);

#endif
