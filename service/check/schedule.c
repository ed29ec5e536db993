/* Checks the columns by which vessels are found without being read: when each is due, and between
 * which heights it stays. A wrong one would fail nothing, and an event would silently be missed. */
#include "service/check/audit.h"
#include "service/world/grid.h"
#include "service/world/rails.h"

/* A root that is sought from another time comes out the same to within these: [s], and a part. */
static const double TIME_SLACK = 1e-3, RELATIVE_SLACK = 1e-9;

/* The others only say how far ahead the vessel has been looked at, which depends on when. */
static bool is_event(milestone_record next) {
    return next.type != MILESTONE_NONE && next.type != MILESTONE_SEARCH &&
           next.type != MILESTONE_AUDIT;
}

static bool is_before(double first, double second) {
    return first + TIME_SLACK + RELATIVE_SLACK * fabs(first) < second;
}

static status compare_due(milestone_record stored, milestone_record planned, error *err) {
    bool missed = is_event(planned) || (isinf(stored.time) && planned.type == MILESTONE_SEARCH);
    if ((missed && is_before(planned.time, stored.time)) ||
        (is_event(stored) && is_before(stored.time, planned.time))) {
        return INVALID(err, "/due", "is %.12g s, but its next event is at %.12g s", stored.time,
                       planned.time);
    }
    return STATUS_OK;
}

static status compare_heights(const vessel_record *stored, const vessel_record *planned,
                              error *err) {
    bool covers = stored->least_radius <= planned->least_radius * (1 + RELATIVE_SLACK) &&
                  stored->most_radius >= planned->most_radius * (1 - RELATIVE_SLACK);
    return covers || isnan(planned->least_radius)
               ? STATUS_OK
               : INVALID(err, "/least_radius",
                         "it is indexed from %g to %g m, but goes from %g to %g m",
                         stored->least_radius, stored->most_radius, planned->least_radius,
                         planned->most_radius);
}

static status replan(world *live, const vessel_record *stub, vessel *craft, error *err) {
    TRY(rails_plan(live, craft, err));
    TRY(compare_due(stub->next, craft->record.next, err));
    return compare_heights(stub, &craft->record, err);
}

/* In physics, what comes next depends on the step and on the vessel's neighbours. */
status audit_schedule(audit *work, const vessel_record *stub, error *err) {
    world *live = work->live;
    vessel *craft = NULL;
    if (stub->next.time < live->now - GRID_TOLERANCE) {
        return INVALID(err, "/due", "is %.12g s, which the save has passed", stub->next.time);
    }
    if (stub->simulation == SIMULATION_PHYSICAL) {
        return STATUS_OK;
    }
    TRY(residents_admit(live, stub, &craft, err));
    status result = replan(live, stub, craft, err);
    residents_evict(live, craft);
    return result;
}
