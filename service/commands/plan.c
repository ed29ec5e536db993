#include "service/commands/plan.h"

#include "schema/base/number.h"
#include "schema/records/limits.h"
#include "service/commands/order.h"
#include "service/save/paging.h"
#include "service/world/rails.h"

static size_t find_command(command_list plan, const char *id) {
    size_t index = 0;
    while (index < plan.count && !text_equal(plan.items[index].id, id)) {
        index++;
    }
    return index;
}

static void take_out(vessel *craft, size_t index) {
    plan_store_remove(&craft->plan, &craft->record.plan, index);
}

static status insert(world *live, vessel *craft, const command_record *command, error *err) {
    TRY(residents_mark_changed(live, craft, err));
    TRY(plan_store_insert(&craft->plan, &craft->record.plan, *command, err));
    return rails_plan(live, craft, err);
}

status plan_complete(const world *live, command_record *command, error *err) {
    bool delayed = !isnan(command->after);
    moment when = delayed ? (moment){live->now + command->after, MOMENT_FROM_EPOCH} : command->at;
    double time = 0;
    TRY_UNDER(moment_resolve(when, world_timeline(live), &time, err), err, "%s",
              delayed ? "/after" : "/at");
    command->at = (moment){time, MOMENT_FROM_EPOCH};
    command->after = NAN;
    return STATUS_OK;
}

static status choose_id(world *live, command_list plan, command_record *command, error *err) {
    while (!command->id || find_command(plan, command->id) < plan.count) {
        TRY(world_generate_id(live, "command", &command->id, err));
    }
    return STATUS_OK;
}

status plan_add(world *live, vessel *craft, command_record *command, error *err) {
    const command_list *plan = &craft->record.plan;
    TRY(plan_complete(live, command, err));
    if (command->at.seconds < live->now) {
        return INVALID(err, "/at", "is already past: the save's time is %s s",
                       number_format(live->now).text);
    }
    if (command->id && find_command(*plan, command->id) < plan->count) {
        return FAIL_AT(err, STATUS_CONFLICT, "/id", "the plan already has a command \"%s\"",
                       command->id);
    }
    if (plan->count >= MOST_PLANNED) {
        return INVALID(err, "", "the plan is at the limit of %d commands", MOST_PLANNED);
    }
    TRY(choose_id(live, *plan, command, err));
    TRY(insert(live, craft, command, err));
    return command->at.seconds == live->now ? plan_run_first(live, craft, err) : STATUS_OK;
}

status plan_list(world *live, const char *id, page_query query, page *commands, arena *memory,
                 error *err) {
    vessel_record *record = NULL;
    TRY(world_read_stub(live, id, &record, memory, err));
    return page_of_array(record->plan.items, record->plan.count, sizeof(command_record), query,
                         commands, memory, err);
}

status plan_remove(world *live, const char *id, const char *command, error *err) {
    vessel *craft = NULL;
    TRY(residents_find(live, id, &craft, err));
    size_t index = find_command(craft->record.plan, command);
    if (index == craft->record.plan.count) {
        return FAIL(err, STATUS_NOT_FOUND, "the plan of \"%s\" has no command \"%s\"", id, command);
    }
    take_out(craft, index);
    return rails_plan(live, craft, err);
}

static const char *docked_part(const assembly *built, const char *vessel_id, const char *id) {
    for (size_t i = 0; id && i < built->structure.parts.count; i++) {
        const part_record *part = &built->structure.parts.items[i];
        if (part->home && text_equal(part->home->vessel, vessel_id) &&
            text_equal(part->home->id, id)) {
            return part->id;
        }
    }
    return NULL;
}

static const char *docked_edge(const assembly *built, const char *vessel_id, const char *id) {
    for (size_t i = 0; id && i < built->structure.graph.edges.count; i++) {
        const edge_record *edge = &built->structure.graph.edges.items[i];
        if (edge->home && text_equal(edge->home->vessel, vessel_id) &&
            text_equal(edge->home->id, id)) {
            return edge->id;
        }
    }
    return NULL;
}

/* A command for parts that a carrier now holds goes to it, under their ids there. */
static status follow_docking(world *live, const vessel *craft, command_record *command,
                             const char **id, error *err) {
    vessel *carrier = NULL;
    TRY(residents_find(live, craft->record.docked_to, &carrier, err));
    TRY(residents_load_detail(live, carrier, err));
    if (!carrier->detail) {
        return STATUS_OK; /* It is damaged, and the command will be refused. */
    }
    const assembly *built = &carrier->detail->built;
    command_record moved = *command;
    moved.edge = docked_edge(built, craft->id, command->edge);
    moved.part = docked_part(built, craft->id, command->part);
    moved.from = docked_part(built, craft->id, command->from);
    moved.to = docked_part(built, craft->id, command->to);
    if (moved.edge || moved.part || (moved.from && moved.to)) {
        *command = moved;
        *id = carrier->id;
    }
    return STATUS_OK;
}

static bool is_refusal(status result) {
    return result != STATUS_OK && result < STATUS_BUSY;
}

static status run_first(world *live, vessel *craft, arena *scratch, error *err) {
    command_record command = *craft->record.plan.items;
    const char *id = craft->id;
    TRY(record_adopt(&COMMAND_RECORD, &command, scratch, err));
    take_out(craft, 0);
    TRY(rails_plan(live, craft, err));
    TRY(craft->record.docked_to ? follow_docking(live, craft, &command, &id, err) : STATUS_OK);
    status result = order_carry_out(&(order){live, &command, id, .memory = scratch}, err);
    if (!is_refusal(result)) {
        return result;
    }
    char cause[ERROR_TEXT_SIZE];
    event_record event = event_of(EVENT_COMMAND_FAILED, craft->id, live->now);
    event.command = command.id;
    const char *reason = error_describe(err, cause);
    *err = (error){0};
    return journal_log(live, event, err, "could not carry out `%s`: %s",
                       COMMAND_CHOICE.choices[command.type], reason);
}

status plan_run_first(world *live, vessel *craft, error *err) {
    arena scratch = {0};
    status result = run_first(live, craft, &scratch, err);
    arena_release(&scratch);
    return result;
}

/* Returns the vessel that holds the part now, and renames it as that one knows it. */
static vessel *follow_part(const assembly *built, vessel *const *holders, const char **id) {
    for (size_t i = 0; *id && i < built->structure.parts.count; i++) {
        const part_record *part = &built->structure.parts.items[i];
        if (holders[i] && text_equal(part->id, *id)) {
            bool is_home = part->home && text_equal(part->home->vessel, holders[i]->id);
            *id = is_home ? part->home->id : *id;
            return holders[i];
        }
    }
    return NULL;
}

static vessel *follow_edge(const assembly *built, vessel *const *holders, const char **id) {
    for (size_t i = 0; *id && i < built->joined.edge_count; i++) {
        const edge_record *edge = &built->structure.graph.edges.items[i];
        vessel *holder = holders[built->joined.ends[i].parent];
        if (holder && holder == holders[built->joined.ends[i].child] && text_equal(edge->id, *id)) {
            *id = edge->home && text_equal(edge->home->vessel, holder->id) ? edge->home->id : *id;
            return holder;
        }
    }
    return NULL;
}

static vessel *follow_command(const assembly *built, vessel *const *holders,
                              command_record *moved) {
    const char **subject = moved->from ? &moved->from : moved->port ? &moved->port : &moved->part;
    follow_part(built, holders, &moved->to);
    return moved->edge ? follow_edge(built, holders, &moved->edge)
                       : follow_part(built, holders, subject);
}

status plan_follow_parts(world *live, vessel *craft, const assembly *built, vessel *const *holders,
                         error *err) {
    command_list *plan = &craft->record.plan;
    size_t before = plan->count;
    for (size_t i = 0; i < plan->count;) {
        command_record moved = plan->items[i];
        vessel *holder = follow_command(built, holders, &moved);
        if (holder && holder != craft && holder->record.plan.count < MOST_PLANNED) {
            TRY(choose_id(live, holder->record.plan, &moved, err));
            TRY(insert(live, holder, &moved, err));
            take_out(craft, i);
        } else {
            i++;
        }
    }
    return plan->count < before ? rails_plan(live, craft, err) : STATUS_OK;
}
