/* One client of the load, with its own vessels in a save that it shares, and a record of what it
 * has been told is on disk. */
#ifndef TOOLS_SOAK_PLAYER_H
#define TOOLS_SOAK_PLAYER_H

#include "tools/soak/caller.h"

/* Fewer keys than a save keeps, even for all who share it. */
enum { PROBES = 25, REMEMBERED_KEYS = 2000 };

typedef struct player {
    caller line;
    int number, save; /* Each from 0. */
    unsigned seed;
    /* Acknowledged: */
    int launched, deleted; /* Its probes are those between the two. */
    int edits, payments, controls;
    int advanced; /* [s] */
    int writes;
    size_t planned[PROBES + 1]; /* Commands of each probe, as a ring. */
    int keys[REMEMBERED_KEYS];  /* The latest, as a ring. */
    size_t key_count;
} player;

/* Makes the player's save. */
status player_found(player *own, error *err);

/* Launches its ship, and its probes up to their steady number. */
status player_join(player *own, error *err);

/* Does one thing, chosen at random. */
status player_act(player *own, error *err);

/* Checks that the save holds what `own` was told, and the sums of what `all` were. */
status player_verify(player *own, const player *all, size_t count, error *err);

#endif
