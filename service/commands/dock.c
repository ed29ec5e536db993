/* `dock` berths a vessel at another that is near, packed or not, however their ports are turned. */
#include "service/commands/order.h"
#include "service/save/steering.h"
#include "service/world/docking.h"

/* Unless both ports would capture from further, or faster. */
static const double BERTHING_RANGE = 10; /* m */
static const double BERTHING_SPEED = 2;  /* m/s */

enum { MOST_PORT_PAIRS = 10000000 };

static status find_target(const order *given, vessel **target, error *err) {
    const char *id = given->command->target;
    status found = steering_find(given->live, id, target, err);
    if (found == STATUS_NOT_FOUND) {
        return INVALID(err, "", "there is no vessel \"%s\"", id);
    }
    TRY(found);
    if (*target == given->craft) {
        return INVALID(err, "", "a vessel cannot dock with itself");
    }
    TRY(order_require_forces(*target, err));
    return order_require_parts(given->live, *target, err);
}

/* Gives the usable ports of one group, on the part `id` if that is given. */
static status select_ports(const vessel *craft, port_list all, uint32_t group, const char *id,
                           port_list *usable, arena *memory, error *err) {
    uint32_t part = 0;
    *usable = (port_list){0};
    TRY(id ? order_find_part(craft, id, &part, err) : STATUS_OK);
    for (size_t i = 0; i < all.count; i++) {
        const port *each = &all.items[i];
        if (each->group == group && (!id || each->part == part) && ports_could_mate(each, each)) {
            TRY(ARENA_GROW(memory, *usable, err));
            usable->items[usable->count++] = *each;
        }
    }
    return usable->count > 0 ? STATUS_OK
                             : FAIL(err, STATUS_CONFLICT,
                                    "the %s \"%s\" has no docking port that is free and active",
                                    id ? "part" : "vessel", id ? id : craft->id);
}

static status find_nearest(port_list own, port_list theirs, const port *best[2], error *err) {
    if (own.count * theirs.count > MOST_PORT_PAIRS) {
        return FAIL_AT(err, STATUS_TOO_COSTLY, "/port",
                       "is required past the limit of %d pairs of ports", MOST_PORT_PAIRS);
    }
    double least = INFINITY;
    for (size_t i = 0; i < own.count; i++) {
        for (size_t j = 0; j < theirs.count; j++) {
            const port *a = &own.items[i];
            const port *b = &theirs.items[j];
            double distance = vec3_distance(a->state.position, b->state.position);
            if (distance < least && ports_could_mate(a, b)) {
                least = distance;
                best[0] = a;
                best[1] = b;
            }
        }
    }
    return best[0] ? STATUS_OK
                   : FAIL(err, STATUS_CONFLICT, "no two of their ports have the same size");
}

static status check_gap(const port *a, const port *b, error *err) {
    port_gap gap = ports_gap(a, b);
    double most_distance =
        fmax(BERTHING_RANGE, fmin(a->component->capture_range, b->component->capture_range));
    double most_speed =
        fmax(BERTHING_SPEED, fmin(a->component->capture_speed, b->component->capture_speed));
    if (gap.distance <= most_distance && gap.speed <= most_speed) {
        return STATUS_OK;
    }
    return FAIL(err, STATUS_CONFLICT,
                "the ports are %.6g m apart and move at %.6g m/s against each other; docking needs "
                "%.6g m and %.6g m/s or less",
                gap.distance, gap.speed, most_distance, most_speed);
}

status order_dock(const order *given, error *err) {
    const command_record *command = given->command;
    vessel *pair[2] = {given->craft};
    port_list all, own, theirs;
    const port *best[2] = {NULL};
    TRY_UNDER(find_target(given, &pair[1], err), err, "/target");
    TRY(docking_list_ports(given->live, pair, &all, given->memory, err));
    TRY_UNDER(select_ports(pair[0], all, 0, command->port, &own, given->memory, err), err, "%s",
              command->port ? "/port" : "");
    TRY_UNDER(select_ports(pair[1], all, 1, command->target_port, &theirs, given->memory, err), err,
              "%s", command->target_port ? "/target_port" : "/target");
    TRY(find_nearest(own, theirs, best, err));
    TRY(check_gap(best[0], best[1], err));
    return docking_join(given->live, pair, best, given->memory, err);
}
