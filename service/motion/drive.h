/* The thrust of a vessel's engines, as an anchor holds it. */
#ifndef SERVICE_MOTION_DRIVE_H
#define SERVICE_MOTION_DRIVE_H

#include "service/motion/track.h"

/* Returns whether it pushes the vessel, or may. */
bool drive_acts(const drive_record *drive);

/* Returns the pressure [Pa] that a thruster works against, with the save's `models` of it. */
double thruster_pressure(model_list models, const planets *all, const pose *at, double time);

/* The same for its own thrusters, or 0 if it has none. */
double drive_pressure(const drive_record *drive, const planets *all, const pose *at, double time);

/* Returns a thruster's thrust [N] at a pressure. */
double thruster_thrust(const thruster_record *engine, double pressure);

/* Returns what they all give, in design axes about `centre`. */
wrench drive_wrench(const drive_record *drive, double pressure, vec3 centre);

/* Returns a bound [N] on its force, steering included. */
double drive_most_force(const drive_record *drive, double pressure);

#endif
