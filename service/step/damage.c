#include "service/step/damage.h"

#include "service/vessel/stress.h"
#include "service/world/refit.h"
#include "service/world/separation.h"

/* [m/s] Vessels that wake, or part, leaning on each other have not collided. */
static const double LEAST_FRESH_SPEED = 1e-3;

static bool was_stepped(const step_arrays *step, uint32_t index) {
    return index < step->awake_count && !step->mechanisms.items[index].result.unstable;
}

static bool same_pair(const contact *a, const contact *b) {
    return a->memory.key.mechanisms[0] == b->memory.key.mechanisms[0] &&
           a->memory.key.mechanisms[1] == b->memory.key.mechanisms[1];
}

/* For the `count` contacts of one pair of vessels. */
static status log_collision(world *live, const contact *contacts, size_t count, error *err) {
    const step_arrays *step = live->step;
    const uint32_t *ends = contacts->memory.key.mechanisms;
    double speed = -1;
    for (size_t i = 0; i < count; i++) {
        if (contacts[i].was_met) {
            return STATUS_OK;
        }
        speed = contacts[i].pressed ? fmax(speed, contacts[i].speed) : speed;
    }
    bool fresh = step->mechanisms.items[ends[0]].fresh || step->mechanisms.items[ends[1]].fresh;
    if (speed < (fresh ? LEAST_FRESH_SPEED : 0)) {
        return STATUS_OK;
    }
    event_record event =
        event_of(EVENT_COLLISION, step->flyers.items[ends[0]].craft->id, live->now);
    event.other = step->flyers.items[ends[1]].craft->id;
    event.speed = speed;
    return journal_log(live, event, err, "met %s at %.1f m/s", event.other, speed);
}

static status log_arrival(world *live, const flyer *moved, footing support, error *err) {
    const vessel *craft = moved->craft;
    if (!(moved->struck_ground || footing_is_firm(support)) ||
        footing_is_firm(anchor_footing(&craft->record.anchor))) {
        return STATUS_OK;
    }
    state_vector state = moved->start.state;
    double speed =
        vec3_distance(state.velocity, vec3_cross(craft->track.body->spin, state.position));
    TRY(journal_log_at_body(live, craft, EVENT_IMPACT, speed, "hit", err));
    const char *what = support == FOOTING_WATER ? "splashed down on" : "landed on";
    return footing_is_firm(support) && !moved->struck_ground
               ? journal_log_at_body(live, craft, EVENT_LANDED, speed, what, err)
               : STATUS_OK;
}

status damage_log_meetings(world *live, error *err) {
    const step_arrays *step = live->step;
    const contact *contacts = step->report.contacts;
    for (size_t first = 0, end = 0; first < step->report.contact_count; first = end) {
        const uint32_t *ends = contacts[first].memory.key.mechanisms;
        bool crashed = false;
        for (; end < step->report.contact_count && same_pair(&contacts[first], &contacts[end]);
             end++) {
            crashed = crashed || contacts[end].crashed[0];
        }
        if (ends[1] == CONTACT_GROUND) {
            step->flyers.items[ends[0]].struck_ground =
                step->flyers.items[ends[0]].struck_ground || crashed;
        } else if (was_stepped(step, ends[0])) {
            TRY(log_collision(live, &contacts[first], end - first, err));
        }
    }
    for (uint32_t i = 0; i < step->awake_count; i++) {
        TRY(was_stepped(step, i) ? log_arrival(live, &step->flyers.items[i],
                                               step->mechanisms.items[i].result.support, err)
                                 : STATUS_OK);
    }
    return STATUS_OK;
}

/* By vessel and part, and of two blows to one part the harder first. */
static int compare_crashes(const void *a, const void *b) {
    const crash *first = a, *second = b;
    if (first->flyer != second->flyer) {
        return first->flyer < second->flyer ? -1 : 1;
    }
    if (first->part != second->part) {
        return first->part < second->part ? -1 : 1;
    }
    if (first->speed != second->speed) {
        return first->speed > second->speed ? -1 : 1;
    }
    return (first->other > second->other) - (first->other < second->other);
}

static status list_crashes(step_arrays *step, error *err) {
    step->crashes.count = 0;
    for (size_t i = 0; i < step->report.contact_count; i++) {
        const contact *met = &step->report.contacts[i];
        const contact_key *key = &met->memory.key;
        for (int side = 0; side < 2; side++) {
            if (met->crashed[side] && was_stepped(step, key->mechanisms[side])) {
                crash blow = {key->mechanisms[side], key->parts[side], key->mechanisms[1 - side],
                              met->speed};
                TRY(ALLOCATED(ARRAY_ADD(step->crashes, blow), err));
            }
        }
    }
    if (step->crashes.count > 1) {
        qsort(step->crashes.items, step->crashes.count, sizeof(crash), compare_crashes);
    }
    return STATUS_OK;
}

/* Logs the loss of one part, or with a null `part` of the whole vessel. */
static status log_loss(world *live, const crash *blow, const char *part, error *err) {
    const vessel *craft = live->step->flyers.items[blow->flyer].craft;
    event_record event =
        event_of(part ? EVENT_PART_DESTROYED : EVENT_DESTROYED, craft->id, live->now);
    event.part = part;
    event.speed = blow->speed;
    if (blow->other == CONTACT_GROUND) {
        event.body = craft->track.body->name;
    } else {
        event.other = live->step->flyers.items[blow->other].craft->id;
    }
    return journal_log(live, event, err, "%s%s %s %s at %.1f m/s", part ? "lost " : "was destroyed",
                       part ? part : "", event.body ? "on" : "against",
                       event.body ? event.body : event.other, blow->speed);
}

static status break_edges(world *live, vessel *craft, error *err) {
    edge_list edges = craft->detail->built.structure.graph.edges;
    detail_record_loads(craft->detail);
    for (uint32_t i = 0; i < edges.count; i++) {
        const edge_record *edge = &edges.items[i];
        if (edge_is_overloaded(edge)) {
            event_record event = event_of(EVENT_JOINT_BROKEN, craft->id, live->now);
            event.edge = edge->id;
            TRY(journal_log(live, event, err, "broke at %s, under %.4g N and %.4g N·m", edge->id,
                            edge->load.force, edge->load.torque));
            TRY(ALLOCATED(ARRAY_ADD(live->step->broken_edges, i), err));
        }
    }
    return STATUS_OK;
}

/* For the vessel's `count` crashes, which begin at `first`. */
static status inflict(world *live, vessel *craft, size_t first, size_t count, error *err) {
    step_arrays *step = live->step;
    part_list parts = craft->detail->built.structure.parts;
    size_t lost = 0, hardest = first;
    for (size_t i = first; i < first + count; i++) {
        const crash *blows = step->crashes.items;
        lost += i == first || blows[i].part != blows[i - 1].part;
        hardest = blows[i].speed > blows[hardest].speed ? i : hardest;
    }
    if (lost == parts.count) {
        TRY(log_loss(live, &step->crashes.items[hardest], NULL, err));
        return refit_wreck(live, craft, err);
    }
    step->broken_edges.count = step->broken_parts.count = 0;
    for (size_t i = first; i < first + count; i++) {
        const crash *blow = &step->crashes.items[i];
        if (i == first || blow->part != blow[-1].part) {
            TRY(log_loss(live, blow, parts.items[blow->part].id, err));
            TRY(ALLOCATED(ARRAY_ADD(step->broken_parts, blow->part), err));
        }
    }
    TRY(craft->detail->machinery->breakable ? break_edges(live, craft, err) : STATUS_OK);
    severance cut = {step->broken_edges.items, step->broken_edges.count, step->broken_parts.items,
                     .part_count = lost};
    return cut.edge_count + lost > 0 ? separation_apply(live, craft, &cut, err) : STATUS_OK;
}

status damage_inflict(world *live, error *err) {
    step_arrays *step = live->step;
    TRY(list_crashes(step, err));
    for (size_t i = 0, end = 0; i < step->awake_count; i++) {
        size_t first = end;
        while (end < step->crashes.count && step->crashes.items[end].flyer == i) {
            end++;
        }
        const flyer *moved = &step->flyers.items[i];
        if ((end > first || moved->breakable) && was_stepped(step, (uint32_t)i)) {
            TRY(inflict(live, moved->craft, first, end - first, err));
        }
    }
    return STATUS_OK;
}
