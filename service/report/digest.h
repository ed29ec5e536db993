/* Boils any number of events down to counts and a few items, in bounded memory. Each type has its
 * own room, so a flood of one cannot hide another. */
#ifndef SERVICE_REPORT_DIGEST_H
#define SERVICE_REPORT_DIGEST_H

#include "schema/records/report.h"

/* The most items of one type. */
enum { MOST_LOSS_ITEMS = 10, MOST_OTHER_ITEMS = 5 };

typedef struct digester {
    struct kind_pile *piles; /* One for each event_kind. */
    arena *memory;
} digester;

status digester_start(digester *work, arena *memory, error *err);

/* Takes the next event, going away from the present, and copies what it keeps. `following` is the
 * one logged after it, or null. */
status digester_add(digester *work, const event_record *event, const event_record *following,
                    error *err);

typedef enum digest_order {
    BY_SEVERITY, /* And then by time. */
    BY_URGENCY   /* The same, but losses and trouble are ranked together. */
} digest_order;

/* Gives the digest. Its items have no `summary` yet. */
status digester_finish(const digester *work, digest_order order, report_digest *digest, error *err);

/* Returns an item that stands for `event` alone, and shares its text. */
report_item item_of(event_record event);

#endif
