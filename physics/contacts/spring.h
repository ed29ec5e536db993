/* How an overlap is pushed out, in both solvers. */
#ifndef PHYSICS_CONTACTS_SPRING_H
#define PHYSICS_CONTACTS_SPRING_H

#include "physics/contacts/contacts.h"

/* A point bearing its two bodies' whole mass rings at this frequency [rad/s], and so sinks 0.07 mm
 * under 1 g. The damping makes an overlap fade in about a twentieth of a second. */
#define CONTACT_FREQUENCY (60 * TAU)
#define CONTACT_DAMPING_RATIO 10.0

/* [m] The sweeps leave a point that has arrived with less of a gap. */
#define ARRIVED_GAP 1e-6

/* [m/s] An overlap is pushed out no faster. */
#define MOST_PUSH_OUT 2.0

typedef struct contact_spring {
    double softness;  /* The velocity that gives way to each unit of impulse, for 1 kg. */
    double push_rate; /* 1/s, at which an overlap is pushed out */
} contact_spring;

/* Returns the spring as an implicit step of `duration` [s] sees it. */
static inline contact_spring contact_spring_over(double duration) {
    double stiffness =
        CONTACT_FREQUENCY * (2 * CONTACT_DAMPING_RATIO + duration * CONTACT_FREQUENCY);
    return (contact_spring){1 / (duration * stiffness),
                            CONTACT_FREQUENCY * CONTACT_FREQUENCY / stiffness};
}

#endif
