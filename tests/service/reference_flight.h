/* LOPSIDED in flight, by Newton's and Euler's laws in long double, with the classical Runge-Kutta
 * rule. It shares nothing with the service: an attitude is three axes, the inertia comes from the
 * design's figures, and each frame is built from its definition. */
#ifndef TESTS_SERVICE_REFERENCE_FLIGHT_H
#define TESTS_SERVICE_REFERENCE_FLIGHT_H

#include "tests/service/steering.h"

#define LOPSIDED_MASS 940.0L

typedef struct wide {
    long double x, y, z;
} wide;

typedef struct triad {
    wide x, y, z;
} triad;

static inline wide widen(vec3 v) {
    return (wide){v.x, v.y, v.z};
}

static inline vec3 narrow(wide v) {
    return (vec3){(double)v.x, (double)v.y, (double)v.z};
}

static inline wide times(long double factor, wide v) {
    return (wide){factor * v.x, factor * v.y, factor * v.z};
}

/* Returns a + factor b. */
static inline wide plus(wide a, long double factor, wide b) {
    return (wide){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static inline long double dot(wide a, wide b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wide cross(wide a, wide b) {
    return (wide){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline wide unit(wide v) {
    return times(1 / sqrtl(dot(v, v)), v);
}

static inline wide out_of(triad axes, wide v) {
    return plus(plus(times(v.x, axes.x), v.y, axes.y), v.z, axes.z);
}

static inline wide into(triad axes, wide v) {
    return (wide){dot(axes.x, v), dot(axes.y, v), dot(axes.z, v)};
}

/* Rodrigues' formula; `turn` is a rotation vector, and not zero. */
static inline wide turned_by(wide turn, wide v) {
    long double angle = sqrtl(dot(turn, turn));
    wide across = cross(unit(turn), v);
    return plus(plus(v, sinl(angle), across), 1 - cosl(angle), cross(unit(turn), across));
}

static inline triad all_turned_by(wide turn, triad axes) {
    return (triad){turned_by(turn, axes.x), turned_by(turn, axes.y), turned_by(turn, axes.z)};
}

static inline triad triad_of(quat rotation) {
    return (triad){widen(quat_rotate(rotation, (vec3){1, 0, 0})),
                   widen(quat_rotate(rotation, (vec3){0, 1, 0})),
                   widen(quat_rotate(rotation, (vec3){0, 0, 1}))};
}

/* The centre of the heavy part, from that of the light one. */
static const wide HEAVY = {3, 1, 8};

/* Returns the angular momentum: each box's own, and that of their reduced mass. */
static inline wide momentum_of(triad attitude, wide spin) {
    wide w = into(attitude, spin);
    wide own = plus(times(40.0L / 6, w), 900.0L / 12, (wide){13 * w.x, 10 * w.y, 5 * w.z});
    return out_of(attitude, plus(own, 40 * 900 / LOPSIDED_MASS, cross(HEAVY, cross(w, HEAVY))));
}

static inline wide spin_of(triad attitude, wide momentum) {
    wide x = momentum_of(attitude, (wide){1, 0, 0});
    wide y = momentum_of(attitude, (wide){0, 1, 0});
    wide z = momentum_of(attitude, (wide){0, 0, 1});
    triad adjugate = {cross(y, z), cross(z, x), cross(x, y)};
    return times(1 / dot(x, adjugate.x), into(adjugate, momentum));
}

typedef struct motion {
    wide position, velocity, momentum;
    triad attitude;
} motion;

typedef enum lever { NO_POINT, DESIGN_POINT, INERTIAL_POINT } lever;

/* A planet, perhaps with a moon on a circle from +x, and one effect. */
typedef struct influences {
    long double gm, moon_gm, moon_distance;
    wide planet_spin;
    effect_type type;
    effect_axes frame;
    lever at;
    wide value, point;
} influences;

static inline triad frame_of(const influences *law, const motion *now) {
    if (law->frame == ORBITAL) {
        wide normal = unit(cross(now->position, now->velocity));
        return (triad){unit(now->velocity), normal, cross(unit(now->velocity), normal)};
    }
    if (law->frame == SURFACE) {
        wide east = unit(cross(law->planet_spin, now->position));
        return (triad){east, cross(unit(now->position), east), unit(now->position)};
    }
    return law->frame == LOCAL ? now->attitude : (triad){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

static inline wide arm_of(const influences *law, const motion *now) {
    if (law->at == DESIGN_POINT) {
        return out_of(now->attitude, plus(law->point, -900 / LOPSIDED_MASS, HEAVY));
    }
    return law->at == INERTIAL_POINT ? plus(law->point, -1, now->position) : (wide){0, 0, 0};
}

static inline wide pull(long double gm, wide towards) {
    return times(gm / dot(towards, towards), unit(towards));
}

static inline wide gravity_of(const influences *law, wide position, long double time) {
    wide total = pull(-law->gm, position);
    if (law->moon_gm > 0) {
        long double angle = time * sqrtl(law->gm / law->moon_distance) / law->moon_distance;
        wide moon = times(law->moon_distance, (wide){cosl(angle), sinl(angle), 0});
        total = plus(total, 1, pull(law->moon_gm, plus(moon, -1, position)));
        total = plus(total, -1, pull(law->moon_gm, moon));
    }
    return total;
}

static inline motion rates_at(const influences *law, const motion *now, long double time) {
    triad axes = now->attitude;
    wide spin = spin_of(axes, now->momentum);
    wide value = out_of(frame_of(law, now), law->value);
    motion rates = {now->velocity, gravity_of(law, now->position, time),
                    .attitude = {cross(spin, axes.x), cross(spin, axes.y), cross(spin, axes.z)}};
    switch (law->type) {
    case FORCE:
        rates.velocity = plus(rates.velocity, 1 / LOPSIDED_MASS, value);
        rates.momentum = cross(arm_of(law, now), value);
        break;
    case TORQUE:
        rates.momentum = value;
        break;
    case ACCELERATION:
        rates.velocity = plus(rates.velocity, 1, value);
        break;
    case ANGULAR_ACCELERATION:
        rates.momentum = momentum_of(axes, value);
        break;
    case ACCELERATION_OVERRIDE:
        rates.velocity = value;
        break;
    default:
        rates.momentum = plus(momentum_of(axes, value), 1, cross(spin, now->momentum));
    }
    return rates;
}

static inline motion moved(motion from, long double duration, motion rates) {
    return (motion){plus(from.position, duration, rates.position),
                    plus(from.velocity, duration, rates.velocity),
                    plus(from.momentum, duration, rates.momentum),
                    {plus(from.attitude.x, duration, rates.attitude.x),
                     plus(from.attitude.y, duration, rates.attitude.y),
                     plus(from.attitude.z, duration, rates.attitude.z)}};
}

/* Flies from one time [s] to another, under an effect that lasts. */
static inline motion fly(const influences *law, motion now, double from, double to, int steps) {
    long double h = ((long double)to - from) / steps;
    for (int i = 0; i < steps; i++) {
        long double time = from + i * h;
        motion first = rates_at(law, &now, time);
        motion trial = moved(now, h / 2, first);
        motion second = rates_at(law, &trial, time + h / 2);
        trial = moved(now, h / 2, second);
        motion third = rates_at(law, &trial, time + h / 2);
        trial = moved(now, h, third);
        motion fourth = rates_at(law, &trial, time + h);
        now = moved(moved(moved(moved(now, h / 6, first), h / 3, second), h / 3, third), h / 6,
                    fourth);
    }
    return now;
}

/* The same, without the effect. */
static inline motion coast(influences law, motion now, double from, double to, int steps) {
    law.type = TORQUE;
    law.value = (wide){0, 0, 0};
    return fly(&law, now, from, to, steps);
}

#endif
