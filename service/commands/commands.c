#include "service/commands/commands.h"

#include "service/commands/order.h"
#include "service/save/fleet.h"
#include "service/save/steering.h"
#include "storage/sql/history.h"

static const struct handler {
    status (*run)(const order *given, error *err);
    bool moves;           /* It changes the vessel's motion. */
    bool reaches_carrier; /* A docked vessel takes it too. */
} HANDLERS[] = {
    [COMMAND_DECOUPLE] = {order_decouple, .moves = true},
    [COMMAND_DOCK] = {order_dock, .moves = true},
    [COMMAND_UNDOCK] = {order_undock, .moves = true, .reaches_carrier = true},
    [COMMAND_SWAP_PART] = {order_swap_part, .moves = true},
    [COMMAND_SET] = {order_set, .moves = false},
    [COMMAND_PIN] = {order_pin, .moves = true},
    [COMMAND_UNPIN] = {order_unpin, .moves = true},
};

static status carry_out(order *given, error *err) {
    const struct handler *row = &HANDLERS[given->command->type];
    TRY(residents_find(given->live, given->id, &given->craft, err));
    const char *carrier = row->reaches_carrier ? given->craft->record.docked_to : NULL;
    TRY(steering_find(given->live, carrier ? carrier : given->id, &given->craft, err));
    TRY(row->moves ? order_require_forces(given->craft, err) : STATUS_OK);
    TRY(order_require_parts(given->live, given->craft, err));
    return row->run(given, err);
}

static status add_vessel(world *live, const char *id, command_result *result, arena *memory,
                         error *err) {
    for (size_t i = 0; i < result->vessels.count; i++) {
        if (text_equal(result->vessels.items[i].vessel.id, id)) {
            return STATUS_OK;
        }
    }
    TRY(ARENA_GROW(memory, result->vessels, err));
    return fleet_describe(live, id, &result->vessels.items[result->vessels.count++], memory, err);
}

static status add_vessels_of(world *live, const event_record *event, command_result *result,
                             arena *memory, error *err) {
    const char *const named[] = {event->kept, event->absorbed, event->other,
                                 event->type == EVENT_UNDOCKED ? event->vessel : NULL};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        TRY(named[i] ? add_vessel(live, named[i], result, memory, err) : STATUS_OK);
    }
    for (size_t i = 0; i < event->new_vessels.count; i++) {
        TRY(add_vessel(live, event->new_vessels.items[i], result, memory, err));
    }
    return STATUS_OK;
}

/* The events are read back from the store, which gives them their places in the log. */
status commands_run(world *live, const char *id, const command_record *command,
                    command_result *result, arena *memory, error *err) {
    event_record *latest = NULL;
    TRY(store_find_latest_event(live->records, &latest, memory, err));
    event_filter raised = {.after = latest ? latest->seq : 0, .from = -INFINITY, .to = INFINITY};
    TRY(carry_out(&(order){live, command, id, .memory = memory}, err));
    TRY(world_flush(live, err));
    *result = (command_result){.type = command->type, .time = live->now, .meta = command->meta};
    TRY(timeline_date(world_timeline(live), live->now, &result->utc, memory, err));
    TRY(store_list_events(live->records, raised, STORE_ALL, &result->events, memory, err));
    TRY(result->events.items ? STATUS_OK : ARENA_NEW(memory, result->events.items, 0, err));
    TRY(events_date(result->events, world_timeline(live), memory, err));
    TRY(add_vessel(live, id, result, memory, err));
    for (size_t i = 0; i < result->events.count; i++) {
        TRY(add_vessels_of(live, &result->events.items[i], result, memory, err));
    }
    return STATUS_OK;
}
