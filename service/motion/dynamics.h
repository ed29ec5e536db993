/* The one law of motion under gravity, drag, effects, damping and locks. The integrator and the
 * physics step both ask it, so a vessel moves alike packed and physical, and neither knows what
 * fields or effects there are. Vectors are in inertial axes. */
#ifndef SERVICE_MOTION_DYNAMICS_H
#define SERVICE_MOTION_DYNAMICS_H

#include "physics/rigid/loads.h"
#include "physics/rigid/locks.h"
#include "service/motion/drive.h"

/* dv/dt = acceleration - resistance × v, and dL/dt = torque - angular_resistance × L. What is
 * linear is kept apart so that a fixed step can take it exactly, however stiff it is. */
typedef struct forcing {
    vec3 acceleration, torque;
    double resistance, angular_resistance;
    vec3 forced; /* The part of the acceleration that is a force over the mass. */
} forcing;

/* [m/s²] A contact that does more than this in a step gives the vessel a new anchor. */
#define MOST_QUIET_JOLT 5.0

typedef struct airflow {
    vec3 wind;   /* [m/s] */
    double flux; /* [kg/m²/s] Drag is this × an area × the wind as the vessel feels it. */
} airflow;

/* Each is for a track with dynamics. */
airflow dynamics_airflow(const track *path, const pose *at, double time);
forcing dynamics_forcing(const track *path, const pose *at, double time);

/* Returns the share of that which is not the surroundings'. */
forcing dynamics_pushes(const track *path, const pose *at, double time);

/* Returns the mass [kg] that forces act on. */
double dynamics_mass(const track *path, double time);

/* Returns dv/dt and dL/dt. */
vec3 forcing_acceleration(const forcing *law, vec3 velocity);
vec3 forcing_torque(const forcing *law, vec3 angular_momentum);

/* Returns the angular momentum that a vessel keeps when its locks take their share. */
vec3 dynamics_constrain(axis_locks locks, const totals_record *totals, const pose *at);

/* Returns the rotation from an effect's frame to inertial axes. At rest, the orbital frame is the
 * inertial one; on a radial path, its normal is as near to north as can be. */
quat dynamics_frame(effect_frame frame, const pose *at);

/* The same, where local axes are those of the island that takes the effect. */
quat dynamics_frame_at(effect_frame frame, const application *where, const pose *at);

/* Returns `linear`, a force or impulse, with its moment about the centre of mass. */
wrench dynamics_apply_at(const application *where, vec3 linear, const totals_record *totals,
                         const pose *at);

/* Returns the force and torque of a push that is one or the other, else zeros. */
wrench dynamics_wrench(const push_record *push, const totals_record *totals, const pose *at);

/* Returns a bound [m/s²] on what acts besides the pull of the body's point mass. It holds for a
 * step of the integrator, or a second of physics. */
double dynamics_most_push(const track *path, const pose *at, double time);

/* Each returns its half of a mask from handling_locks. */
axis_locks move_locks(int64_t locks);
axis_locks turn_locks(int64_t locks);

/* Returns whether the body's pull acts in full, so that a conic is a good reference. */
bool dynamics_falls(const dynamics_record *dynamics);

/* Returns whether anything but free tumbling changes the attitude. */
bool dynamics_turns(const dynamics_record *dynamics);

/* Returns whether an effect or an engine is pushing. */
bool dynamics_is_pushed(const dynamics_record *dynamics);

/* Returns whether any push turns with the vessel. */
bool dynamics_has_local_push(const dynamics_record *dynamics);

#endif
