#include "service/world/chronology.h"

#include "service/world/grid.h"

status chronology_check(double now, double time, double *latest, error *err) {
    double before = *latest;
    if (time > now + GRID_TOLERANCE) {
        return INVALID(err, "/time", "is after the save's time");
    }
    *latest = time;
    return time >= before - GRID_TOLERANCE
               ? STATUS_OK
               : INVALID(err, "/time", "is %g s before that of the one before", before - time);
}
