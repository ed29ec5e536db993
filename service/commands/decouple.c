/* `decouple` cuts any edge, with the push of the active decouplers that name it. */
#include "service/commands/order.h"

static double impulse_on(const assembly *built, const char *edge) {
    double impulse = 0;
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        for (size_t j = 0; j < built->traits[i].components.count; j++) {
            const component_record *component = &built->traits[i].components.items[j];
            impulse +=
                component->active && text_equal(component->edge, edge) ? component->impulse : 0;
        }
    }
    return impulse;
}

status order_decouple(const order *given, error *err) {
    const char *id = given->command->edge;
    uint32_t edge = 0;
    TRY_UNDER(order_find_edge(given->craft, id, &edge, err), err, "/edge");
    return order_release(given, edge, impulse_on(&given->craft->detail->built, id), err);
}
