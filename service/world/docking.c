#include "service/world/docking.h"

#include <string.h>

#include "service/vessel/merge.h"
#include "service/vessel/succession.h"
#include "service/world/propagators.h"
#include "service/world/rebuild.h"
#include "service/world/restart.h"

/* How far from face to face two ports may be, and still capture. */
static const double CAPTURE_ANGLE_DEG = 10;

static bool is_pinned(const vessel *craft) {
    return craft->record.anchor.path.type == PATH_PINNED;
}

static bool is_kept(const vessel *craft, const vessel *other) {
    if (is_pinned(craft) != is_pinned(other)) {
        return is_pinned(craft);
    }
    standing own = standing_of(&craft->detail->built);
    standing rival = standing_of(&other->detail->built);
    return standing_is_above(own, rival) ||
           (!standing_is_above(rival, own) && strcmp(craft->id, other->id) < 0);
}

static status read_mate(world *live, vessel *craft, const port *at, vessel_motion *frame,
                        mate *side, arena *memory, error *err) {
    *side = (mate){.id = craft->id, .built = &craft->detail->built, .port = at};
    return rebuild_read(live, craft, frame, &side->parts, memory, err);
}

static void shift(section *parts, state_vector offset) {
    for (size_t i = 0; i < parts->structure.parts.count; i++) {
        parts->motions[i].position = vec3_add(parts->motions[i].position, offset.position);
        parts->motions[i].velocity = vec3_add(parts->motions[i].velocity, offset.velocity);
    }
}

static status log_docking(world *live, const vessel *kept, const vessel *absorbed, double speed,
                          bool ended_effects, error *err) {
    edge_list edges = kept->detail->built.structure.graph.edges;
    event_record event = event_of(EVENT_DOCKED, kept->id, live->now);
    event.kept = kept->id;
    event.absorbed = absorbed->id;
    event.edge = edges.items[edges.count - 1].id;
    event.speed = speed;
    return journal_log(live, event, err, "docked with %s%s", absorbed->id,
                       ended_effects ? ", whose effects that were on no part have ended" : "");
}

status docking_join(world *live, vessel *const pair[2], const port *const ports[2], arena *memory,
                    error *err) {
    TRY(restart_catch_up(live, pair[0], err));
    TRY(restart_catch_up(live, pair[1], err));
    size_t first = is_kept(pair[0], pair[1]) ? 0 : 1;
    vessel *kept = pair[first];
    vessel *absorbed = pair[1 - first];
    vessel_motion frame, other_frame;
    mate berth, coming;
    section merged;
    TRY(read_mate(live, kept, ports[first], &frame, &berth, memory, err));
    TRY(read_mate(live, absorbed, ports[1 - first], &other_frame, &coming, memory, err));
    shift(&coming.parts, rebuild_offset(live, kept, absorbed));
    TRY(merge_mates(&berth, &coming, is_pinned(kept), &merged, memory, err));
    bool ended_effects = coming.parts.effects.count < absorbed->record.effects.count;
    double speed = ports_gap(ports[0], ports[1]).speed;
    status result = rebuild_vessel(live, kept, &merged, &frame, memory, err);
    if (result == STATUS_INVALID && &kept->detail->built == berth.built) {
        error cause = *err;
        return FAIL(err, STATUS_CONFLICT, "together they would be past a limit: %s", cause.detail);
    }
    TRY(result);
    kept->record.expires = absorbed->record.expires = NAN;
    kept->record.expendable &= absorbed->record.expendable;
    return log_docking(live, kept, absorbed, speed, ended_effects, err);
}

status docking_list_ports(world *live, vessel *const pair[2], port_list *ports, arena *memory,
                          error *err) {
    *ports = (port_list){0};
    TRY(residents_load_detail(live, pair[0], err));
    TRY(residents_load_detail(live, pair[1], err));
    TRY(rebuild_list_ports(live, pair[0], (state_vector){0}, 0, ports, memory, err));
    return rebuild_list_ports(live, pair[1], rebuild_offset(live, pair[0], pair[1]), 1, ports,
                              memory, err);
}

static bool have_parted(const port *a, const port *b) {
    return a->component->parting && text_equal(a->component->parting, b->component->parting);
}

/* Returns whether the other vessel has ports that this one has left, and all are out of range. */
static bool is_clear(port_list ports, const port *marked) {
    bool seen = false;
    for (const port *other = ports.items; other < ports.items + ports.count; other++) {
        if (other->group != marked->group && have_parted(marked, other)) {
            if (ports_are_in_range(marked, other)) {
                return false;
            }
            seen = true;
        }
    }
    return seen;
}

/* Not detail_edit_component, which may edit in place: the list of ports must go on showing the
 * mark, or the other port of the pair would keep its own. */
static status arm(world *live, vessel *craft, const port *marked, error *err) {
    vessel_detail *detail = craft->detail;
    part_record *part = &detail->built.structure.parts.items[marked->part];
    part_traits *traits = &detail->built.traits[marked->part];
    TRY(part_own_components(part, traits, &detail->memory, err));
    traits->components = part->traits.components;
    traits->components.items[marked->index].parting = NULL;
    detail->structure_changed = true;
    return residents_mark_changed(live, craft, err);
}

static status arm_clear_ports(world *live, vessel *const pair[2], port_list ports, error *err) {
    for (size_t i = 0; i < ports.count; i++) {
        const port *each = &ports.items[i];
        if (each->component->parting && is_clear(ports, each)) {
            TRY(arm(live, pair[each->group], each, err));
        }
    }
    return STATUS_OK;
}

static bool can_capture(const port *a, const port *b, port_gap gap) {
    return ports_could_mate(a, b) && !have_parted(a, b) &&
           gap.speed <= fmin(a->component->capture_speed, b->component->capture_speed) &&
           gap.angle <= radians(CAPTURE_ANGLE_DEG);
}

/* Puts the nearest pair that can capture in `best`, which starts null, and returns whether there is
 * one. */
static bool find_capture(port_list ports, const port *best[2]) {
    double least = INFINITY;
    const port *pair[2];
    for (port_scan scan = ports_scan(ports); ports_next_pair(&scan, pair);) {
        port_gap gap = ports_gap(pair[0], pair[1]);
        if (gap.distance < least && can_capture(pair[0], pair[1], gap)) {
            least = gap.distance;
            best[0] = pair[0];
            best[1] = pair[1];
        }
    }
    return best[0] != NULL;
}

static status capture(world *live, vessel *const pair[2], bool *docked, arena *scratch,
                      error *err) {
    port_list ports;
    const port *best[2] = {NULL};
    TRY(docking_list_ports(live, pair, &ports, scratch, err));
    TRY(arm_clear_ports(live, pair, ports, err));
    if (!find_capture(ports, best)) {
        return STATUS_OK;
    }
    status result = docking_join(live, pair, best, scratch, err);
    *docked = result == STATUS_OK;
    return result == STATUS_CONFLICT ? STATUS_OK : result;
}

status docking_capture(world *live, vessel *first, vessel *second, bool *docked, error *err) {
    *docked = false;
    if (!propagator_of(&first->record)->feels_forces ||
        !propagator_of(&second->record)->feels_forces) {
        return STATUS_OK;
    }
    arena scratch = {0};
    status result = capture(live, (vessel *const[]){first, second}, docked, &scratch, err);
    arena_release(&scratch);
    return result;
}
