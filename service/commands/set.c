/* `set` switches components, locks a tank, or gives a motor a new target. It changes a copy of the
 * structure, with the islands as they stand, so nothing moves and a mass override stays. */
#include "service/commands/order.h"
#include "service/vessel/section.h"
#include "service/world/restart.h"

static void switch_one(component_record *component, bool active) {
    component->active = active;
    if (component->type == COMPONENT_PARACHUTE && !active) {
        component->open = 0;
        component->opened = NAN;
    }
}

static size_t switch_components(part_traits *traits, const char *name, bool active) {
    component_record *all = traits->components.items;
    for (size_t i = 0; i < traits->components.count; i++) {
        if (text_equal(all[i].id, name)) {
            switch_one(&all[i], active);
            return 1;
        }
    }
    int type = choice_find(&COMPONENT_CHOICE, name);
    size_t count = 0;
    for (size_t i = 0; i < traits->components.count; i++) {
        if ((int)all[i].type == type) {
            switch_one(&all[i], active);
            count++;
        }
    }
    return count;
}

static status set_on_part(const order *given, assembly *copy, error *err) {
    const command_record *command = given->command;
    uint32_t index = 0;
    TRY_UNDER(order_find_part(given->craft, command->part, &index, err), err, "/part");
    part_record *part = &copy->structure.parts.items[index];
    stock_record *stock = NULL;
    if (command->resource) {
        TRY_UNDER(order_find_tank(copy, index, command->resource, &stock, err), err, "/resource");
        stock->locked = command->locked;
        return STATUS_OK;
    }
    TRY(part_own_components(part, &copy->traits[index], given->memory, err));
    if (switch_components(&part->traits, command->component, command->active) == 0) {
        return INVALID(err, "/component",
                       "the part \"%s\" has no component of the id or type \"%s\"", part->id,
                       command->component);
    }
    return STATUS_OK;
}

static status set_motor(const order *given, assembly *copy, error *err) {
    const command_record *command = given->command;
    uint32_t index = 0;
    TRY_UNDER(order_find_edge(given->craft, command->edge, &index, err), err, "/edge");
    const edge_record *edge = &copy->structure.graph.edges.items[index];
    if (!edge_axis(edge) || !edge->joint->motor) {
        return INVALID(err, "/edge", "\"%s\" has no motor", edge->id);
    }
    edge->joint->motor->speed = command->speed;
    edge->joint->motor->position = command->position;
    return STATUS_OK;
}

status order_set(const order *given, error *err) {
    world *live = given->live;
    vessel *craft = given->craft;
    assembly copy;
    vessel_detail *detail = NULL;
    TRY(residents_assemble(live, &craft->record, &copy, given->memory, err));
    TRY((given->command->edge ? set_motor : set_on_part)(given, &copy, err));
    TRY(detail_create(world_part_source(live), &copy.structure, craft->record.mass_override,
                      &detail, err));
    residents_replace_detail(live, craft, detail);
    TRY(residents_mark_changed(live, craft, err));
    return restart_vessel(live, craft, NULL, RESTART_DISTURBED, err);
}
