/* `throttle` sets what the active engines give, and takes over from any burn. */
#include "service/commands/order.h"
#include "service/components/component.h"
#include "service/world/helm.h"
#include "service/world/restart.h"

/* Opening it before any engine is staged is usual, but opening it on spent ones is a mistake. */
static bool has_only_spent_engines(const assembly *built) {
    bool spent = false;
    for (size_t i = 0; i < built->fittings.count; i++) {
        const component_record *component = assembly_component(built, i);
        if (engine_is_ready(component) || (component->type == COMPONENT_ENGINE &&
                                           !component->active && component->ignitions != 0)) {
            return false;
        }
        spent = spent || component->type == COMPONENT_ENGINE;
    }
    return spent;
}

status order_set_throttle(const order *given, double throttle, error *err) {
    TRY(helm_set_throttle(given->live, given->craft, throttle, "the throttle was set", err));
    return restart_vessel(given->live, given->craft, NULL, RESTART_DISTURBED, err);
}

status order_throttle(const order *given, error *err) {
    if (given->command->value > 0 && has_only_spent_engines(&given->craft->detail->built)) {
        return FAIL(err, STATUS_CONFLICT, "no engine of \"%s\" has an ignition left",
                    given->craft->id);
    }
    return order_set_throttle(given, given->command->value, err);
}
