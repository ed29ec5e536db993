/* The propagators: for each source of a vessel's state, what it takes and how it anchors a pose. */
#ifndef SERVICE_WORLD_PROPAGATORS_H
#define SERVICE_WORLD_PROPAGATORS_H

#include "service/world/residents.h"

/* A vessel's next anchor in the making. It starts as the present one. */
typedef struct draft {
    const world *live;
    const vessel *craft;
    pose at;        /* Now. */
    bool moved;     /* The pose does not simply follow from the present anchor. */
    bool disturbed; /* It may not stay asleep. */
    footing stands_on;
    drive_record drive;
    anchor_record anchor;
    const body *centre;
    bool new_path, new_spin;
    arena *memory;
} draft;

typedef struct propagator {
    bool feels_forces;  /* Gravity, drag and effects move it, so it needs a mass. */
    bool holds_effects; /* It takes them, though perhaps only for a client to read. */
    bool takes_telemetry;
    unsigned paths; /* The kinds that it can be on, a bit each. */
    status (*anchor)(draft *next, error *err);
} propagator;

const propagator *propagator_of(const vessel_record *record);

/* Returns the save's own models of a field, as an anchor holds them: left out if there are none. */
model_list propagator_models(const world *live, const char *name);

/* Returns whether the air can slow the vessel, where there is any. */
bool propagator_feels_drag(const world *live, const vessel_record *record);

/* Gives what acts now on a vessel in the pose `at`, on that footing and with that drive, or null
 * if its path is then a conic. */
status propagator_dynamics(const world *live, const vessel_record *record, const pose *at,
                           footing stands_on, const drive_record *drive, dynamics_record **dynamics,
                           arena *memory, error *err);

/* Returns whether a conic about `centre` could meet a moon that follows a kernel, whose sphere only
 * the integrator can find. */
bool propagator_nears_kernel(const body *centre, state_vector state);

/* Returns the gravity that the vessel feels. */
gravity_kind propagator_gravity(const world *live, const handling_record *handling);

#endif
