/* Sweeps of one group's contacts, on the joints' linear response. One lane wide. */
#ifndef PHYSICS_CONTACTS_SWEEPS_H
#define PHYSICS_CONTACTS_SWEEPS_H

#include "physics/contacts/coupling.h"

/* Where the impulse of a point stood after the last stride, and which way it is going. */
typedef struct trend {
    lvec mark, heading;
} trend;

typedef struct coupled_manifold {
    lane_manifold manifold;
    coupled_body *sides[2];
    uint32_t count;
    bool struck; /* Too fast for its impulses to be the next guess. */
    trend trends[MOST_TOUCH_POINTS];
    lvec proposals[MOST_TOUCH_POINTS];
    lvec round_starts[MOST_TOUCH_POINTS]; /* The totals, as the round began. */
} coupled_manifold;

typedef struct converger {
    coupling group;
    coupled_manifold *manifolds;
    size_t count;
    bool stacked;    /* Some contact is between two bodies that move. */
    bool shares;     /* It has no guess of its loads, and several contacts to share them among. */
    bool wavering;   /* The last round changed the hold of a limit or motor. */
    double progress; /* The square of what was gained before the last stride. */
    double largest;  /* The square of the last sweep's largest change of velocity. */
} converger;

/* Returns the separation [m] where the bodies are now. */
LANES_INLINE double gap_at(const coupled_manifold *each, const lane_point *point) {
    lvec moved = point_relative(point, each->sides[0]->shift, each->sides[1]->shift);
    return point->separation + lvec_dot(moved, each->manifold.normal);
}

/* Sweeps until the contacts agree. Returns whether any sweep had more to do than the tolerance. */
bool sweeps_settle(converger *work, contact_phase phase, bool strides);

void sweeps_forget_trends(converger *work);

/* It may take impulses outside their cones, so a sweep must follow. If the last sweep had more to
 * do than the one before, the heading has gone wrong and is begun afresh. */
void sweeps_stride(converger *work);

/* A sweep gives a new load to the points that come first, and sets their friction against each
 * other. Here all answer at once and alike (Jacobi), which leads to the least impulses that will
 * do: those of equal springs. Sweeps then finish what is left. */
void sweeps_share_load(converger *work, contact_phase phase);

void sweeps_mark_round(converger *work);

/* Sweeps that took a limit or motor for firm can throw it to its other extreme, and the next ones
 * throw it back. The answer is in between, so this takes back half of the round. */
void sweeps_retreat(converger *work);

#endif
