/* `pin` fixes a vessel to its turning body, and `unpin` lets it go. */
#include "service/commands/order.h"
#include "service/world/pinning.h"

status order_pin(const order *given, error *err) {
    return pinning_clamp(given->live, given->craft, err);
}

status order_unpin(const order *given, error *err) {
    return pinning_release(given->live, given->craft, err);
}
