/* Shares a wanted force and torque among a vessel's actuators, wherever they are: gimbals first,
 * then wheels, and jets only for what is left. Vectors are in the main island's design axes, and
 * `control` is the control frame in those. */
#ifndef SERVICE_STEP_LEVERS_H
#define SERVICE_STEP_LEVERS_H

#include "service/components/component.h"

void levers_clear(bank banks[BANK_COUNT]);

/* Returns the most torque [N m] about each control axis. */
vec3 levers_authority(const bank banks[BANK_COUNT], quat control);

/* Returns the force [N] that a stick asks of the jets. */
vec3 levers_translation(const bank banks[BANK_COUNT], quat control, vec3 stick);

/* Sets every actuator of a vessel of about that `size` [m], swings the engines' efforts, and
 * returns the torque that all this adds. */
vec3 levers_set(stepping *step, wrench wanted, double size);

/* Adds the step's use to `pools`. Returns whether any has spent as much as it has left. */
bool levers_spend(const stepping *step, pool_list pools);

/* Lists the efforts of wheels and jets. Returns false if memory has run out. */
bool levers_add_efforts(stepping *step);

#endif
