/* A vessel's amounts at any time, walked from its economy between change points: a pool empties or
 * fills, or the light changes. The answer depends on the economy, the track and the time alone,
 * never on what was asked before. */
#ifndef SERVICE_RESOURCES_LEDGER_H
#define SERVICE_RESOURCES_LEDGER_H

#include "schema/records/economy.h"
#include "service/motion/track.h"

/* [s] Running out is news unless the resource also did so this lately. */
#define EMPTY_NEWS_INTERVAL SECONDS_PER_DAY

typedef struct pool_state {
    double amount; /* Exactly 0 or the capacity, once it has got there. */
    /* Tanks drain by their contents and fill by their room, so each holds this share of what it
     * began with, and the rest of the pool lies evenly by capacity. It starts at 1. */
    double kept;
    double emptied; /* When all the unlocked pools of its resource last fell to zero, or NaN. */
    bool news;      /* They have done so since the economy's time, and that was news. */
} pool_state;

/* What holds from a time until the next change point. */
typedef struct ledger_page {
    double end;              /* [s] After the time asked for; INFINITY if nothing changes again. */
    const pool_state *pools; /* At the time asked for. */
    const double *rates;     /* [1/s] By pool: the net flow. */
    const double *shares;    /* By process: of its full speed, in the light that there is. */
    double mass_rate;        /* [kg/s] */
} ledger_page;

typedef struct ledger ledger;

/* Only this allocates. The ledger copies the track, leaving out its flight and with a replay of its
 * own; `economy` and what the track points to must outlive it. With no track there is no light. */
status ledger_open(const economy_record *economy, const track *path, ledger **opened, arena *memory,
                   error *err);

/* The page lasts until the next call. A time before the economy's is taken as that. Asking in order
 * of time is quickest, and within one page costs next to nothing. */
ledger_page ledger_at(ledger *book, double time);

/* Returns the first time after the economy's at which the vessel needs a new anchor: a resource
 * runs out and that is news, a `share`, a `need` or the `mass_rate` that the economy states stops
 * being true, or the walk has grown too long to replay. Returns INFINITY if there is none by
 * `until`. */
double ledger_next_change(ledger *book, double until);

/* After ledger_next_change has found none, returns a time up to which it is proved that there is
 * none. That may be INFINITY, or -INFINITY if nothing more is known. */
double ledger_assured_until(const ledger *book);

/* Returns what the ledger has cost so far, in the units of service/world/work.h. */
int64_t ledger_work(const ledger *book);

#endif
