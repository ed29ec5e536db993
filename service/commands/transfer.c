/* `transfer` moves a resource from one part's tank to another's, at once. */
#include "schema/base/number.h"
#include "service/commands/order.h"
#include "service/world/restart.h"

static status find_open_tank(const order *given, const char *part, stock_record **stock,
                             error *err) {
    uint32_t index = 0;
    TRY(order_find_part(given->craft, part, &index, err));
    TRY(order_find_tank(&given->craft->detail->built, index, given->command->resource, stock, err));
    return (*stock)->locked ? FAIL(err, STATUS_CONFLICT, "the %s tank of \"%s\" is locked",
                                   given->command->resource, part)
                            : STATUS_OK;
}

status order_transfer(const order *given, error *err) {
    const command_record *command = given->command;
    vessel *craft = given->craft;
    stock_record *from = NULL, *to = NULL;
    TRY_UNDER(find_open_tank(given, command->from, &from, err), err, "/from");
    TRY_UNDER(find_open_tank(given, command->to, &to, err), err, "/to");
    const resource_record *kind = save_find_resource(&given->live->save, command->resource);
    if (kind->flow == FLOW_PART) {
        return INVALID(err, "/resource", "%s cannot leave its part", kind->name);
    }
    double room = to->capacity - to->amount, most = fmin(from->amount, room);
    if (command->amount > most) {
        return FAIL_AT(err, STATUS_CONFLICT, "/amount", "\"%s\" has %s only %s",
                       room < from->amount ? command->to : command->from,
                       room < from->amount ? "room for" : "left", number_format(most).text);
    }
    double amount = fmin(command->amount, most);
    TRY(residents_mark_changed(given->live, craft, err));
    from->amount -= amount;
    to->amount = amount == room ? to->capacity : fmin(to->capacity, to->amount + amount);
    craft->detail->structure_changed = true;
    craft->detail->tanks = kind->mass_per_unit == 0 ? TANKS_MASSLESS
                           : order_is_held(craft)   ? TANKS_FLOWED
                                                    : TANKS_SHIFTED;
    return restart_vessel(given->live, craft, NULL, RESTART_DISTURBED, err);
}
