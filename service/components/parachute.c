/* An active parachute opens once it is in air and down to its altitude, and then adds its area to
 * its part's drag. The canopy fills by stages, as a reefed one does, because all of it at once
 * would be a jolt of a hundred g or more. Switching it off packs it away. */
#include "service/components/component.h"

/* Of the radius: a milestone finds the crossing only to round-off. */
static const double OPENING_TOLERANCE = 1e-9;

/* [s] The area doubles this often, until it is whole. */
static const double DOUBLING_TIME = 0.25;
enum { DOUBLINGS = 5 };

static bool is_low_enough(happening *now, const component_record *parachute) {
    const body *centre = now->at->body;
    double opens_at = fmin(centre->air_radius, centre->radius + parachute->deploy_altitude);
    if (opens_at > 0 &&
        vec3_length(now->at->state.position) <= opens_at * (1 + OPENING_TOLERANCE)) {
        return true;
    }
    now->opens_at = fmax(now->opens_at, opens_at);
    return false;
}

static void fill(happening *now, component_record *parachute) {
    int done = 0;
    while (done < DOUBLINGS && parachute->opened + (done + 1) * DOUBLING_TIME <= now->live->now) {
        done++;
    }
    if (done < DOUBLINGS) {
        now->due = fmin(now->due, parachute->opened + (done + 1) * DOUBLING_TIME);
    }
    parachute->open = ldexp(1, done - DOUBLINGS);
    now->reshaped = true;
}

static status tick(happening *now, fitted self, error *err) {
    bool packed = isnan(self.record->opened);
    component_record *parachute = NULL;
    if (self.record->open == 1 || (packed && !is_low_enough(now, self.record))) {
        return STATUS_OK;
    }
    TRY(detail_edit_component(now->craft->detail, self.index, &parachute, err));
    parachute->opened = packed ? now->live->now : parachute->opened;
    fill(now, parachute);
    event_record event = event_of(EVENT_PARACHUTE_OPENED, now->craft->id, now->live->now);
    event.part = self.built->structure.parts.items[self.part].id;
    return packed ? journal_log(now->live, event, err, "opened the parachute on %s", event.part)
                  : STATUS_OK;
}

const component_type PARACHUTE_TYPE = {.tick = tick, .works = true};
