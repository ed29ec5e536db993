/* `decouple` cuts any edge, with the push of the active decouplers that name it. */
#include "service/commands/order.h"
#include "service/components/component.h"

status order_decouple(const order *given, error *err) {
    const char *id = given->command->edge;
    uint32_t edge = 0;
    TRY_UNDER(order_find_edge(given->craft, id, &edge, err), err, "/edge");
    return order_release(given, edge, decouplers_impulse(&given->craft->detail->built, id), err);
}
