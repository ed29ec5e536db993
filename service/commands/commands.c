#include "service/commands/commands.h"

#include "service/commands/order.h"
#include "service/commands/plan.h"
#include "service/save/fleet.h"
#include "service/save/steering.h"
#include "storage/sql/history.h"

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

/* Only `undock` can be planned for a vessel that is docked, as only that can be sent to it. */
static status put_in_plan(world *live, const char *id, command_record *command, error *err) {
    vessel *craft = NULL;
    TRY(residents_find(live, id, &craft, err));
    bool waits_to_leave = craft->record.docked_to && command->type == COMMAND_UNDOCK;
    TRY(waits_to_leave ? STATUS_OK : steering_find(live, id, &craft, err));
    return plan_add(live, craft, command, err);
}

/* The events are read back from the store, which gives them their places in the log. */
static status describe_outcome(world *live, const char *id, int64_t after, command_result *result,
                               arena *memory, error *err) {
    event_filter raised = {.after = after, .from = -INFINITY, .to = INFINITY};
    TRY(world_flush(live, err));
    TRY(store_list_events(live->records, raised, STORE_ALL, &result->events, memory, err));
    TRY(events_date(result->events, world_timeline(live), memory, err));
    TRY(add_vessel(live, id, result, memory, err));
    for (size_t i = 0; i < result->events.count; i++) {
        TRY(add_vessels_of(live, &result->events.items[i], result, memory, err));
    }
    return STATUS_OK;
}

status commands_run(world *live, const char *id, command_record *command, command_result *result,
                    arena *memory, error *err) {
    event_record *latest = NULL;
    bool planned = !isnan(command->at.seconds) || !isnan(command->after);
    TRY(store_find_latest_event(live->records, &latest, memory, err));
    TRY(planned ? put_in_plan(live, id, command, err)
                : order_carry_out(&(order){live, command, id, .memory = memory}, err));
    *result = (command_result){command->type, planned ? command->id : NULL, command->at.seconds,
                               .time = live->now, .meta = command->meta};
    TRY(timeline_date(world_timeline(live), live->now, &result->utc, memory, err));
    bool waits = command->at.seconds > live->now;
    TRY(waits ? ARENA_NEW(memory, result->vessels.items, 0, err)
              : describe_outcome(live, id, latest ? latest->seq : 0, result, memory, err));
    return result->events.items ? STATUS_OK : ARENA_NEW(memory, result->events.items, 0, err);
}
