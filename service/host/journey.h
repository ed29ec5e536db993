/* The inside of one advance, shared by the files that carry it out. */
#ifndef SERVICE_HOST_JOURNEY_H
#define SERVICE_HOST_JOURNEY_H

#include "service/host/advance.h"
#include "service/world/run.h"

/* [s] Of wall time: the most that a crash loses, and that another write waits. The second is for
 * a bubble of thousands of islands, which would otherwise spend a fifth of its time on commits. */
#define ADVANCE_SLICE 0.25
#define LONGEST_ADVANCE_SLICE 0.75

typedef struct journey {
    host *saves;
    const char *id;
    const advance_request *request;
    advance_controls controls;
    advance_reply *reply;
    arena *memory;
    double deadline;
    event_set stop_on, stop_before;
    double margin;
    double owed;  /* In a catch-up: what the clock owed after the last slice. */
    bool settled; /* An earlier advance with its key has ended, and `reply` is that one's. */
} journey;

/* How far time can go before anything in `stop_before` is within the margin. */
typedef struct clearance {
    double until;
    event_record *event; /* What lies a margin past `until`, or null if that is not yet known. */
} clearance;

/* Returns why the advance must end now, as a STOPPED_BY word, or null. */
const char *journey_interruption(const journey *trip);

/* Finds the clearance by running the save's last commit ahead on a reader. It looks no further
 * than the target needs, and gives up at an interruption. If `briefly`, it also stops once it has
 * cleared a slice's worth. */
status journey_scout(journey *trip, bool briefly, clearance *clear, error *err);

/* Fills the reply from the receipt of an earlier advance with the same key, if there was one. */
status journey_recall(journey *trip, const world *live, bool *found, error *err);

/* Stores the reply so far under the key, if there is one. */
status journey_note(const journey *trip, const world *live, error *err);

/* Copies an event for the reply, with its date. */
status journey_keep_event(const journey *trip, const world *live, event_record *event, error *err);

#endif
