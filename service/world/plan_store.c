#include "service/world/plan_store.h"

#include <string.h>

static status copy_plan(command_list *plan, size_t room, arena *memory, error *err) {
    command_record *items = NULL;
    TRY(ARENA_NEW(memory, items, plan->count + room, err));
    for (size_t i = 0; i < plan->count; i++) {
        items[i] = plan->items[i];
        TRY(record_adopt(&COMMAND_RECORD, &items[i], memory, err));
    }
    plan->items = items;
    return STATUS_OK;
}

/* The text of the commands that have left is freed with the old memory. */
static status move_plan(plan_store *held, command_list *plan, size_t room, error *err) {
    plan_store fresh = {.room = room};
    status result = copy_plan(plan, room, &fresh.memory, err);
    arena_release(result == STATUS_OK ? &held->memory : &fresh.memory);
    if (result == STATUS_OK) {
        *held = fresh;
    }
    return result;
}

status plan_store_take(plan_store *held, command_list *plan, error *err) {
    return plan->items ? move_plan(held, plan, 0, err) : STATUS_OK;
}

status plan_store_insert(plan_store *held, command_list *plan, command_record command, error *err) {
    TRY(held->room > 0 ? STATUS_OK : move_plan(held, plan, plan->count + 1, err));
    TRY(record_adopt(&COMMAND_RECORD, &command, &held->memory, err));
    size_t place = plan->count++;
    for (; place > 0 && plan->items[place - 1].at.seconds > command.at.seconds; place--) {
        plan->items[place] = plan->items[place - 1];
    }
    plan->items[place] = command;
    held->room--;
    return STATUS_OK;
}

/* The earlier commands close the gap, since it is nearly always the first that goes. */
void plan_store_remove(plan_store *held, command_list *plan, size_t index) {
    memmove(plan->items + 1, plan->items, index * sizeof *plan->items);
    plan->items++;
    if (--plan->count == 0) {
        plan->items = NULL;
        held->room = 0;
    }
}
