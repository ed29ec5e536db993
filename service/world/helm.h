/* How a vessel is being flown: the course of a burn, and what it is to point at. Where a function
 * takes a helm, that may be null. */
#ifndef SERVICE_WORLD_HELM_H
#define SERVICE_WORLD_HELM_H

#include "service/world/propagators.h"

/* [s] A burn waits no longer for the vessel to turn to it. */
enum { LONGEST_TURN = 900 };

/* [rad] A burn that is no further than this from its direction need not turn to it. */
#define ALIGNED_ANGLE 5e-3

/* An aim, as it stands for a vessel in some pose. */
typedef struct heading {
    quat axes, goal; /* Of the control frame, now and as wanted. */
    quat control;    /* From that frame to design axes. */
    size_t island;   /* That holds it. */
    effect_frame frame;
} heading;

/* Gives the vessel's helm, to be changed. It lasts until the vessel is next refreshed. */
status helm_edit(world *live, vessel *craft, helm_record **helm, error *err);

/* Sets the throttle, and first ends any burn, for `reason`. */
status helm_set_throttle(world *live, vessel *craft, double throttle, const char *reason,
                         error *err);

bool helm_is_firing(const helm_record *helm);
double helm_throttle(const helm_record *helm);

/* Returns whether there is an attitude to hold: a burn's, or else the hold. */
bool helm_has_aim(const helm_record *helm);

/* Returns whether the stick is off centre at `time`. */
bool helm_has_stick(const helm_record *helm, double time);

/* For a vessel with a detail. Without an aim, the goal is where it is. `bending` [rad] is taken out
 * of the control frame's rotation. */
heading helm_heading(const vessel *craft, const pose *at, vec3 bending);

/* Returns the turn [rad] from the axes to the goal, in inertial axes. */
vec3 heading_error(const heading *wanted);

/* Counts what a burn has gained under the present anchor, and ends it if that is all. */
status helm_follow_burn(world *live, vessel *craft, error *err);

/* Fires a burn that has no more turning to wait for. */
status helm_light_burn(world *live, vessel *craft, error *err);

/* Works out when a burn ends, under the draft's thrust. */
void helm_time_burn(helm_record *helm, const draft *next);

/* Ends any burn, and logs it with `reason`, which may be empty. */
status helm_end_burn(world *live, vessel *craft, const char *reason, error *err);

/* The same for one that has no engine left, which is a command that has failed. */
status helm_starve_burn(world *live, vessel *craft, error *err);

/* Has a draft that is out of the solver hold the vessel's aim. One that is only asleep does so if
 * it is there already. */
status helm_point(const vessel *craft, draft *next, error *err);

#endif
