/* `swap_part` replaces a part in flight. */
#include "service/commands/order.h"
#include "service/vessel/swap.h"
#include "service/world/rebuild.h"

static status swap_in(const order *given, uint32_t index, section *whole, error *err) {
    const command_record *command = given->command;
    part_record named;
    record_init(&DESIGN_PART, &named);
    named.ref = command->ref;
    status result = swap_part(world_part_source(given->live), &given->craft->detail->built, index,
                              command->with ? command->with : &named, order_is_held(given->craft),
                              whole, given->memory, err);
    if (result != STATUS_OK && command->ref) {
        err->pointer[0] = '\0'; /* The client wrote nothing of the part but its ref. */
    }
    TRY_UNDER(result, err, "%s", command->ref ? "/ref" : "/with");
    return STATUS_OK;
}

status order_swap_part(const order *given, error *err) {
    world *live = given->live;
    vessel *craft = given->craft;
    uint32_t index = 0;
    vessel_motion frame;
    section whole;
    TRY_UNDER(order_find_part(craft, given->command->part, &index, err), err, "/part");
    TRY(rebuild_read(live, craft, &frame, &whole, given->memory, err));
    TRY(swap_in(given, index, &whole, err));
    TRY(rebuild_vessel(live, craft, &whole, &frame, given->memory, err));
    event_record event = event_of(EVENT_PART_SWAPPED, craft->id, live->now);
    event.part = given->command->part;
    return journal_log(live, event, err, "had its part %s replaced", event.part);
}
