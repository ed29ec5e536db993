#include "service/world/separation.h"

#include "service/career/life_support.h"
#include "service/commands/plan.h"
#include "service/vessel/homes.h"
#include "service/vessel/momenta.h"
#include "service/vessel/succession.h"
#include "service/world/rebuild.h"
#include "storage/sql/vessels.h"

#define DEBRIS " debris"

typedef struct separation {
    world *live;
    vessel *craft;
    const assembly *built; /* As it was. */
    vessel_motion frame;
    section whole;
    cut_plan plan;
    const char *debris_name;
    text_list new_vessels;
    vessel **holders; /* By part, once it has one. */
    arena memory;
} separation;

/* Returns the way in which an edge's child leaves its parent, in design axes: out of the parent's
 * node, else into the child's, else from the one part to the other, else the parent's +z. */
static vec3 line_of_edge(const assembly *built, uint32_t index) {
    const edge_record *edge = &built->structure.graph.edges.items[index];
    edge_ends ends = built->joined.ends[index];
    const part_record *parent = &built->structure.parts.items[ends.parent];
    const part_record *child = &built->structure.parts.items[ends.child];
    const node_record *outer = traits_find_node(&built->traits[ends.parent], edge->parent_node);
    const node_record *inner = traits_find_node(&built->traits[ends.child], edge->child_node);
    if (outer) {
        return quat_rotate(parent->rotation, outer->direction);
    }
    if (inner) {
        return quat_rotate(child->rotation, vec3_scale(-1, inner->direction));
    }
    vec3 between = vec3_subtract(child->position, parent->position);
    return vec3_is_zero(between) ? quat_rotate(parent->rotation, (vec3){0, 0, 1}) : between;
}

/* The two impulses are opposite and act at one point, so neither total momentum changes. */
static void push_apart(separation *work, uint32_t edge, double impulse) {
    const assembly *built = work->built;
    edge_ends ends = built->joined.ends[edge];
    rigid_motion *motions = work->whole.motions;
    rigid_motion anchor =
        rigid_motion_at(&motions[ends.parent], built->structure.graph.edges.items[edge].anchor);
    vec3 push =
        vec3_scale(impulse, quat_rotate(anchor.rotation, vec3_unit(line_of_edge(built, edge))));
    momenta_push(&built->masses[ends.child], &motions[ends.child], anchor.position, push);
    momenta_push(&built->masses[ends.parent], &motions[ends.parent], anchor.position,
                 vec3_scale(-1, push));
}

static status mark_port(separation *work, const port *leaving, const char *parting, error *err) {
    const part_traits *traits = &work->built->traits[leaving->part];
    part_record *part = &work->whole.structure.parts.items[leaving->part];
    TRY(part_own_components(part, traits, &work->memory, err));
    part->traits.components.items[leaving->index].parting = parting;
    return STATUS_OK;
}

/* Every pair that the cut leaves in range is marked, and not only one that was docked: two vessels
 * may touch at several ports. Pairs that share a port share a mark. */
static status mark_parting_ports(separation *work, error *err) {
    port_list ports = {0};
    uint32_t *cluster_of = NULL;
    const char **marks = NULL;
    TRY(rebuild_list_ports(work->live, work->craft, (state_vector){0}, 0, &ports, &work->memory,
                           err));
    TRY(ARENA_NEW(&work->memory, cluster_of, ports.count, err));
    TRY(ARENA_NEW(&work->memory, marks, ports.count, err));
    for (size_t i = 0; i < ports.count; i++) {
        ports.items[i].group = work->plan.piece_of[ports.items[i].part];
    }
    ports_find_clusters(ports, cluster_of);
    for (size_t i = 0; i < ports.count; i++) {
        uint32_t first = cluster_of[i];
        if (first != i && !marks[first]) {
            TRY(world_generate_id(work->live, "parting", &marks[first], err));
            TRY(mark_port(work, &ports.items[first], marks[first], err));
        }
        TRY(first != i ? mark_port(work, &ports.items[i], marks[first], err) : STATUS_OK);
    }
    return STATUS_OK;
}

static status plan_cut(separation *work, const severance *cut, error *err) {
    TRY(cut_plan_start(&work->built->joined, &work->plan, &work->memory, err));
    for (size_t i = 0; i < cut->edge_count; i++) {
        work->plan.severed[cut->edges[i]] = true;
    }
    for (size_t i = 0; i < cut->part_count; i++) {
        work->plan.destroyed[cut->parts[i]] = true;
    }
    cut_plan_complete(&work->built->joined, &work->plan);
    return work->craft->detail->has_ports ? mark_parting_ports(work, err) : STATUS_OK;
}

static status add_effects_on_no_part(separation *work, effect_list *effects, error *err) {
    for (size_t i = 0; i < work->whole.effects.count; i++) {
        if (work->whole.effects.items[i].at.part == NO_INTEGER) {
            TRY(ARENA_GROW(&work->memory, *effects, err));
            effects->items[effects->count++] = work->whole.effects.items[i];
        }
    }
    return STATUS_OK;
}

static status find_holder(separation *work, heir chosen, vessel **holder, error *err) {
    *holder = work->craft;
    if (chosen.keeps_id || chosen.undocked) {
        return chosen.undocked ? residents_find(work->live, chosen.undocked, holder, err)
                               : STATUS_OK;
    }
    TRY(refit_spawn(work->live, work->craft, work->debris_name, holder, err));
    TRY(ARENA_GROW(&work->memory, work->new_vessels, err));
    work->new_vessels.items[work->new_vessels.count++] = (*holder)->id;
    return STATUS_OK;
}

static status log_piece(separation *work, const vessel *holder, const piece *each, heir chosen,
                        error *err) {
    world *live = work->live;
    if (each->destroyed) {
        return journal_log(live, event_of(EVENT_DESTROYED, holder->id, live->now), err,
                           "lost the last of its own parts");
    }
    if (each->island_split) {
        TRY(journal_log(live, event_of(EVENT_ISLAND_SPLIT, holder->id, live->now), err,
                        "had an island come apart, and is held together by joints"));
    }
    event_record event = event_of(EVENT_UNDOCKED, holder->id, live->now);
    event.other = work->craft->id;
    return chosen.undocked ? journal_log(live, event, err, "undocked from %s", event.other)
                           : STATUS_OK;
}

/* A destroyed part is made a vessel only to be the wreck of an id that has nothing else. */
static status release_piece(separation *work, piece *each, heir chosen, error *err) {
    if (each->destroyed) {
        TRY(life_support_lose_parts(work->live, work->craft->id, each->parts.structure.parts, err));
    }
    if (each->destroyed && !chosen.keeps_id && !chosen.undocked) {
        return STATUS_OK;
    }
    vessel *holder = NULL;
    TRY(find_holder(work, chosen, &holder, err));
    TRY(chosen.keeps_id ? add_effects_on_no_part(work, &each->parts.effects, err) : STATUS_OK);
    TRY(rebuild_vessel(work->live, holder, &each->parts, &work->frame, &work->memory, err));
    if (!chosen.keeps_id && !chosen.undocked) {
        holder->record.expendable =
            !holder->record.crewed && !standing_of(&holder->detail->built).controlled;
    }
    for (size_t i = 0; i < each->sources.count; i++) {
        work->holders[each->sources.items[i]] = holder;
    }
    TRY(log_piece(work, holder, each, chosen, err));
    return each->destroyed ? refit_wreck(work->live, holder, err) : STATUS_OK;
}

static status name_debris(separation *work, error *err) {
    const char *name = work->craft->record.name ? work->craft->record.name : work->craft->id;
    work->debris_name =
        arena_format(&work->memory, "%s%s", name, text_ends_with(name, DEBRIS) ? "" : DEBRIS);
    return ALLOCATED(work->debris_name, err);
}

static status log_new_vessels(const separation *work, error *err) {
    event_record event = event_of(EVENT_SEPARATED, work->craft->id, work->live->now);
    event.new_vessels = work->new_vessels;
    if (event.new_vessels.count == 0) {
        return STATUS_OK;
    }
    return journal_log(work->live, event, err, "came apart, and left %s%s",
                       event.new_vessels.items[0],
                       event.new_vessels.count > 1 ? " and others" : "");
}

/* A passenger whose record is damaged cannot take its parts back, so they go as any others do. */
static status disinherit_damaged(separation *work, error *err) {
    text_list passengers = {0};
    TRY(residents_load_detail(work->live, work->craft, err));
    structure_record *structure = &work->craft->detail->built.structure;
    TRY(homes_list(structure->parts, &passengers, &work->memory, err));
    for (size_t i = 0; i < passengers.count; i++) {
        vessel_record *stub = NULL;
        TRY(store_find_vessel(work->live->library, passengers.items[i], &stub, &work->memory, err));
        if (stub && stub->damage) {
            homes_forget(structure, stub->id);
        }
    }
    return STATUS_OK;
}

static status separate(separation *work, const severance *cut, error *err) {
    TRY(disinherit_damaged(work, err));
    piece_list pieces;
    heir *heirs = NULL;
    TRY(rebuild_read(work->live, work->craft, &work->frame, &work->whole, &work->memory, err));
    work->built = &work->craft->detail->built;
    for (size_t i = 0; cut->impulses && i < cut->edge_count; i++) {
        push_apart(work, cut->edges[i], cut->impulses[i]);
    }
    TRY(ARENA_NEW(&work->memory, work->holders, work->built->joined.part_count, err));
    TRY(plan_cut(work, cut, err));
    TRY(cut_section(&work->whole, &work->built->joined, &work->plan, &pieces, &work->memory, err));
    TRY(succession_settle(work->built, pieces, &heirs, &work->memory, err));
    TRY(name_debris(work, err));
    for (size_t i = 0; i < pieces.count; i++) {
        TRY(release_piece(work, &pieces.items[i], heirs[i], err));
    }
    TRY(plan_follow_parts(work->live, work->craft, work->built, work->holders, err));
    return log_new_vessels(work, err);
}

status separation_apply(world *live, vessel *craft, const severance *cut, error *err) {
    separation work = {.live = live, .craft = craft};
    status result = separate(&work, cut, err);
    arena_release(&work.memory);
    return result;
}
