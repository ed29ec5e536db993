#include "service/commands/order.h"

#include <string.h>

#include "schema/records/limits.h"
#include "service/save/steering.h"
#include "service/world/propagators.h"
#include "service/world/restart.h"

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
    [COMMAND_STAGE] = {order_stage, .moves = true},
    [COMMAND_THROTTLE] = {order_throttle, .moves = true},
    [COMMAND_ATTITUDE] = {order_attitude, .moves = true},
    [COMMAND_BURN] = {order_burn, .moves = true},
    [COMMAND_TRANSFER] = {order_transfer, .moves = false},
};

status order_carry_out(order *given, error *err) {
    const struct handler *row = &HANDLERS[given->command->type];
    TRY(residents_find(given->live, given->id, &given->craft, err));
    const char *carrier = row->reaches_carrier ? given->craft->record.docked_to : NULL;
    TRY(steering_find(given->live, carrier ? carrier : given->id, &given->craft, err));
    TRY(row->moves ? order_require_forces(given->craft, err) : STATUS_OK);
    TRY(order_require_parts(given->live, given->craft, err));
    TRY(restart_catch_up(given->live, given->craft, err));
    return row->run(given, err);
}

status order_require_parts(world *live, vessel *craft, error *err) {
    TRY(residents_load_detail(live, craft, err));
    return craft->detail ? STATUS_OK
                         : FAIL(err, STATUS_CONFLICT, "the vessel \"%s\" has no parts", craft->id);
}

status order_require_forces(const vessel *craft, error *err) {
    return propagator_of(&craft->record)->feels_forces
               ? STATUS_OK
               : FAIL(err, STATUS_CONFLICT, "\"%s\" has the %s propagator, which feels no forces",
                      craft->id, PROPAGATOR_CHOICE.choices[craft->record.handling.propagator]);
}

/* Parts and edges both begin with their id. */
static status find_member(const void *items, size_t count, size_t size, const char *noun,
                          const char *id, uint32_t *index, error *err) {
    suggestion best = {.word = id};
    for (*index = 0; *index < count; ++*index) {
        const char *candidate = *(const char *const *)((const char *)items + *index * size);
        if (strcmp(candidate, id) == 0) {
            return STATUS_OK;
        }
        suggestion_offer(&best, candidate);
    }
    return best.nearest ? INVALID(err, "", "the vessel has no %s \"%s\"; the nearest is \"%s\"",
                                  noun, id, best.nearest)
                        : INVALID(err, "", "the vessel has no %ss", noun);
}

status order_find_part(const vessel *craft, const char *id, uint32_t *index, error *err) {
    part_list parts = craft->detail->built.structure.parts;
    return find_member(parts.items, parts.count, sizeof *parts.items, "part", id, index, err);
}

status order_find_edge(const vessel *craft, const char *id, uint32_t *index, error *err) {
    edge_list edges = craft->detail->built.structure.graph.edges;
    return find_member(edges.items, edges.count, sizeof *edges.items, "edge", id, index, err);
}

status order_find_tank(const assembly *built, uint32_t part, const char *resource,
                       stock_record **stock, error *err) {
    *stock = stocks_find(built->traits[part].resources, resource);
    return *stock ? STATUS_OK
                  : INVALID(err, "", "the part \"%s\" has no tank for \"%s\"",
                            built->structure.parts.items[part].id, resource);
}

bool order_is_held(const vessel *craft) {
    const vessel_record *record = &craft->record;
    return record->anchor.path.type == PATH_PINNED ||
           (record->flight && record->flight->contacts.count > 0);
}

/* The part alone takes it at worst, and whatever it is joined to only slows it. */
static bool can_take(const mass_properties *part, vec3 anchor, double impulse) {
    principal_inertia inertia = inertia_principal(part->inertia);
    double least = inertia_least_moment(&inertia);
    return impulse / part->mass <= MOST_SPEED / 2.0 &&
           impulse * vec3_distance(anchor, part->center) / least <= MOST_SPIN;
}

status order_check_release(const order *given, uint32_t edge, double impulse, error *err) {
    const assembly *built = &given->craft->detail->built;
    edge_ends ends = built->joined.ends[edge];
    vec3 anchor = built->structure.graph.edges.items[edge].anchor;
    if (!can_take(&built->masses[ends.parent], anchor, impulse) ||
        !can_take(&built->masses[ends.child], anchor, impulse)) {
        const char *cause = given->command->edge ? "/edge" : "";
        return INVALID(err, given->command->type == COMMAND_UNDOCK ? "/impulse" : cause,
                       "a push of %g N·s could take a part past the limits on speed or spin",
                       impulse);
    }
    return STATUS_OK;
}

status order_release(const order *given, uint32_t edge, double impulse, error *err) {
    TRY(order_check_release(given, edge, impulse, err));
    return separation_apply(given->live, given->craft, &(severance){&edge, 1, .impulses = &impulse},
                            err);
}
