/* Tells a save that has gone on from one that has been replaced, by whatever process: in the first,
 * time has not gone back, the log still holds the event that was its last, and, where the store
 * counts them, the generation is the same. */
#ifndef SERVICE_SAVE_LOG_MARK_H
#define SERVICE_SAVE_LOG_MARK_H

#include "service/world/world.h"

typedef struct log_mark {
    double now;
    int64_t last;       /* The `seq` at which the log ends, or 0. */
    uint64_t signature; /* Of that event. */
    int64_t generation;
} log_mark;

#define NO_LOG_MARK ((log_mark){.now = -INFINITY})

/* Moves `mark` to the save's present, and tells whether that follows from where it was. */
status log_mark_renew(world *live, log_mark *mark, bool *follows, error *err);

#endif
