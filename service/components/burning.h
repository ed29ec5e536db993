/* Burns that are worked out and not flown: an impulsive one, and a design's stages. */
#ifndef SERVICE_COMPONENTS_BURNING_H
#define SERVICE_COMPONENTS_BURNING_H

#include "service/components/component.h"

typedef struct burning {
    economy_record economy; /* Of the engines alone, from time 0. */
    thruster_list thrusters;
    ledger *book;
    double pressure; /* [Pa] */
    bool weightless; /* The mass stays as it is, under an override. */
    double time, mass, delta_v;
    ledger_page page; /* At `time`. */
} burning;

/* Sets the ready engines at full throttle, but for those on parts marked in `gone`, which may be
 * null. With `powered`, propellants that have no mass never run out. The caller first sets `mass`,
 * `pressure` and `weightless`, and the rest to zero. */
status burning_open(burning *burn, const assembly *built, const network *pipes, const bool *gone,
                    bool powered, arena *memory, error *err);

/* Returns the thrust [N] now, in design axes. */
vec3 burning_thrust(const burning *burn);

/* Goes on to the next change point, or until `delta_v` or `time` is reached in all. Returns false,
 * and stays, if there is no thrust or nothing left to reach. */
bool burning_go_on(burning *burn, double delta_v, double time);

/* By the rocket equation, for a `mass` [kg] that changes at `mass_rate` [kg/s] under `thrust` [N]:
 * the speed [m/s] gained in a time, and the time [s] in which a speed is gained. */
double rocket_gain(double thrust, double mass, double mass_rate, double duration);
double rocket_time(double thrust, double mass, double mass_rate, double gain);

#endif
