/* The stick, for flying by hand. While the vessel is being steered anyway, a move of the stick is
 * no more than a change to its helm. */
#include "service/commands/commands.h"
#include "service/commands/order.h"
#include "service/save/steering.h"
#include "service/world/helm.h"
#include "service/world/restart.h"

status commands_put_controls(world *live, const char *id, const controls_record *controls,
                             error *err) {
    order given = {.live = live, .id = id};
    helm_record *helm = NULL;
    TRY(steering_find(live, id, &given.craft, err));
    TRY(order_require_forces(given.craft, err));
    TRY(order_require_parts(live, given.craft, err));
    const vessel_record *record = &given.craft->record;
    bool was_flown = record->helm != NULL;
    TRY(helm_edit(live, given.craft, &helm, err));
    helm->rotate = vec3_tidy(controls->rotate);
    helm->translate = vec3_tidy(controls->translate);
    helm->stick_ends = live->now + controls->expires;
    if (!isnan(controls->throttle) &&
        (controls->throttle != helm->throttle || helm->burn.phase != BURN_NONE)) {
        return order_set_throttle(&given, controls->throttle, err);
    }
    bool steered = record->anchor.dynamics && record->anchor.dynamics->drive.steered;
    bool wakes =
        !steered && record->simulation == SIMULATION_PHYSICAL && helm_has_stick(helm, live->now);
    return wakes || !was_flown ? restart_vessel(live, given.craft, NULL, RESTART_DISTURBED, err)
                               : STATUS_OK;
}
