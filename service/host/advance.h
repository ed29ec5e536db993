/* An advance of any length, as a run of short transactions. */
#ifndef SERVICE_HOST_ADVANCE_H
#define SERVICE_HOST_ADVANCE_H

#include <stdatomic.h>

#include "schema/records/advance.h"
#include "service/host/access.h"
#include "storage/sql/receipts.h"

/* How an advance is watched and steered while it runs. Any member may be zero. */
typedef struct advance_controls {
    const atomic_bool *cancelled;
    void (*progress)(void *context, const advance_reply *so_far); /* After each slice. */
    void *context;
    const receipt_key
        *key;       /* An advance that had it before is resumed, or its reply given again. */
    bool *replayed; /* Is set in the latter case. */
    bool follows;   /* A service's own tick: one slice, which gives way to any other advance. */
    const atomic_bool *abandoned; /* Stops it as a shutdown would, so that a retry goes on. */
} advance_controls;

/* Advances the save, in slices that each commit, with other writes let in between. It stops short
 * at the request's events, when its budget of wall time is spent, or when it is cancelled or the
 * host is interrupted. A dry run holds no lock, and gives the reply that the advance would. */
status host_advance(host *saves, const char *id, const advance_request *request,
                    advance_controls controls, advance_reply *reply, arena *memory, error *err);

/* Refuses what host_advance would refuse before it began. */
status host_check_advance(host *saves, const char *id, const advance_request *request,
                          const receipt_key *key, error *err);

#endif
