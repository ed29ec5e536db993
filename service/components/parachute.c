/* An active parachute opens once it is in air and down to its altitude, and from then on adds its
 * area to its part's drag. Switching it off packs it away. */
#include "service/components/component.h"

/* Of the radius: a milestone finds the crossing only to round-off. */
static const double OPENING_TOLERANCE = 1e-9;

static status tick(happening *now, fitted self, error *err) {
    const body *centre = now->at->body;
    double opens_at = fmin(centre->air_radius, centre->radius + self.record->deploy_altitude);
    component_record *parachute = NULL;
    if (self.record->open || opens_at == 0) {
        return STATUS_OK;
    }
    if (!(vec3_length(now->at->state.position) <= opens_at * (1 + OPENING_TOLERANCE))) {
        now->opens_at = fmax(now->opens_at, opens_at);
        return STATUS_OK;
    }
    TRY(detail_edit_component(now->craft->detail, self.index, &parachute, err));
    parachute->open = now->reshaped = true;
    event_record event = event_of(EVENT_PARACHUTE_OPENED, now->craft->id, now->live->now);
    event.part = self.built->structure.parts.items[self.part].id;
    return journal_log(now->live, event, err, "opened the parachute on %s", event.part);
}

const component_type PARACHUTE_TYPE = {.tick = tick, .works = true};
