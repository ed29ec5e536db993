/* A cheap proof that nothing happens in an awake vessel's next step, to spare flying it twice. */
#ifndef SERVICE_MOTION_CLEARANCE_H
#define SERVICE_MOTION_CLEARANCE_H

#include "service/motion/track.h"

/* Returns true only if lookahead_step would find no milestone. It knows point-mass gravity, engines
 * and plain pushes in a vacuum, and returns false for any other law. */
bool clearance_is_sure(const track *path, double until);

#endif
