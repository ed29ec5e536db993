/* Hands a vessel from one propagator to another: when asked, or because its motion has failed. */
#include "service/world/propagators.h"
#include "service/world/restart.h"

/* [s] Of save time. */
static const double DEFAULT_LEASE = 10;

void lease_renew(const world *live, vessel_record *record) {
    double lease = record->handling.lease;
    record->lease_ends = live->now + (isnan(lease) ? DEFAULT_LEASE : lease);
}

static status set_propagator(world *live, vessel *craft, event_kind type, propagator_kind to,
                             const char *reason, error *err) {
    vessel_record *record = &craft->record;
    event_record event = event_of(type, record->id, live->now);
    event.from = PROPAGATOR_CHOICE.choices[record->handling.propagator];
    event.to = PROPAGATOR_CHOICE.choices[to];
    record->handling.propagator = to;
    record->lease_holder = NULL;
    record->lease_ends = NAN;
    if (to == PROPAGATOR_PAWN) {
        lease_renew(live, record);
    }
    return journal_log(live, event, err, "went from %s to %s%s%s", event.from, event.to,
                       reason[0] ? ": " : "", reason);
}

status restart_hand_over(world *live, vessel *craft, propagator_kind to, const char *reason,
                         error *err) {
    TRY(set_propagator(live, craft, EVENT_PROPAGATOR_CHANGE, to, reason, err));
    return restart_vessel(live, craft, NULL, RESTART_DISTURBED, err);
}

status restart_stop(world *live, vessel *craft, const char *cause, error *err) {
    return restart_stop_at(live, craft, present_pose(live, craft), cause, err);
}

status restart_stop_at(world *live, vessel *craft, pose at, const char *cause, error *err) {
    at.state.velocity = at.angular_momentum = (vec3){0, 0, 0};
    bool stands = footing_is_firm(anchor_footing(&craft->record.anchor));
    TRY(set_propagator(live, craft, EVENT_STOPPED, stands ? PROPAGATOR_STATIC : PROPAGATOR_CUSTOM,
                       cause, err));
    return restart_vessel(live, craft, &at, RESTART_CHANGED, err);
}
