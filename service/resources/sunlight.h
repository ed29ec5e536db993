/* The light on a vessel's panels, as a run of spells in each of which it is taken as constant. */
#ifndef SERVICE_RESOURCES_SUNLIGHT_H
#define SERVICE_RESOURCES_SUNLIGHT_H

#include "schema/records/economy.h"
#include "service/motion/track.h"

/* [W/m²] In which a panel gives its rate. */
#define RATED_FLUX 1361.0

/* [s] A spell is lit or dark as it is this long after its start, and is never shorter. So one that
 * starts at a shadow's edge is on the far side of it, whatever the round-off. */
#define SHORTEST_SPELL 1e-3

typedef struct spell {
    double end; /* [s] INFINITY if the light never changes. */
    bool dusk;  /* It ends as the vessel goes into the shadow of its own body. */
} spell;

typedef struct sunlight sunlight;

/* Only this allocates. `path` has no flight, and it and `economy` must outlive the result. */
status sunlight_open(const economy_record *economy, const track *path, sunlight **opened,
                     arena *memory, error *err);

/* Returns the spell that starts at `start`, and sets `exposures`, by process, to the mean over it
 * of the flux on each solar one ÷ RATED_FLUX, and to 1 for the others. It depends on `start` alone,
 * never on what was asked before. */
spell sunlight_spell(sunlight *light, double start, double *exposures);

/* A cycle runs from one dusk to the next: an orbit, or a day on the ground. */
typedef struct light_season {
    double period; /* [s] Of a cycle, nearly; 0 if the light does not repeat. */
    double end;    /* [s] Up to here each cycle has its dusk, and they differ only smoothly. */
} light_season;

/* Returns how the light repeats from the dusk at `dusk`. It ends before any other body's shadow can
 * fall on the vessel, and before the star has moved more than a few degrees. */
light_season sunlight_season(sunlight *light, double dusk);

/* Returns the dusk that is `cycles` after the one at `dusk`, within its season; or NaN. */
double sunlight_later_dusk(sunlight *light, double dusk, int64_t cycles);

/* What the light never falls short of. Of any L seconds at most lump + share × L are dark, and in
 * the rest a tracking panel has at least `exposure`. A share of 1 or more says nothing. */
typedef struct light_floor {
    double lump, share;
    double exposure;
    double period; /* [s] Of the orbit. */
} light_floor;

/* It says nothing unless the vessel keeps to a closed orbit about a planet or a moon. */
light_floor sunlight_floor(const sunlight *light);

/* Returns what it has cost so far, in the units of service/world/work.h. */
int64_t sunlight_work(const sunlight *light);

#endif
