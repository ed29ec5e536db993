#include "service/vessel/merge.h"

#include <string.h>

#include "schema/base/text.h"
#include "schema/records/limits.h"
#include "service/vessel/homes.h"
#include "service/vessel/momenta.h"
#include "service/vessel/naming.h"

/* The result has room for one more. */
static void *concatenate(const void *first, size_t first_count, const void *second,
                         size_t second_count, size_t size, arena *memory) {
    char *both = arena_allocate(memory, first_count + second_count + 1, size);
    if (both && first_count > 0) {
        memcpy(both, first, first_count * size);
    }
    if (both && second_count > 0) {
        memcpy(both + first_count * size, second, second_count * size);
    }
    return both;
}

/* Sets the list `both` to the items of `first` and then of `second`, and yields a status. */
#define JOIN_LISTS(memory, both, first, second, err)                                               \
    ((both).count = (first).count + (second).count,                                                \
     ALLOCATED((both).items = concatenate((first).items, (first).count, (second).items,            \
                                          (second).count, sizeof *(both).items, memory),           \
               err))

static void keep_effects_on_parts(effect_list *effects) {
    size_t kept = 0;
    for (size_t i = 0; i < effects->count; i++) {
        if (effects->items[i].at.part != NO_INTEGER) {
            effects->items[kept++] = effects->items[i];
        }
    }
    effects->count = kept;
}

static status check_count(size_t count, size_t most, const char *noun, error *err) {
    return count <= most
               ? STATUS_OK
               : FAIL(err, STATUS_CONFLICT,
                      "together they would have %zu %s, past the limit of %zu", count, noun, most);
}

static status check_counts(const section *a, const section *b, error *err) {
    const graph_record *graphs[] = {&a->structure.graph, &b->structure.graph};
    TRY(check_count(a->structure.parts.count + b->structure.parts.count, MOST_PARTS, "parts", err));
    TRY(check_count(graphs[0]->edges.count + graphs[1]->edges.count + 1, MOST_EDGES, "edges", err));
    TRY(check_count(graphs[0]->pipes.count + graphs[1]->pipes.count, MOST_EDGES, "pipes", err));
    return check_count(a->effects.count + b->effects.count, MOST_EFFECTS, "effects", err);
}

static rigid_motion port_motion(const mate *side) {
    return rigid_motion_at(&side->parts.motions[side->port->part], side->port->place);
}

/* Turns and carries the absorbed parts until the ports are mated. Their motion against each other
 * turns with them, so that no joint is strained. Returns the change to the kept design axes. */
static transform snap(const mate *kept, mate *absorbed) {
    rigid_motion berth = port_motion(kept);
    rigid_motion coming = port_motion(absorbed);
    vec3 inwards = quat_rotate(berth.rotation, vec3_scale(-1, kept->port->direction));
    quat turn = quat_between(quat_rotate(coming.rotation, absorbed->port->direction), inwards);
    for (size_t i = 0; i < absorbed->parts.structure.parts.count; i++) {
        rigid_motion *motion = &absorbed->parts.motions[i];
        motion->position = vec3_subtract(motion->position, coming.position);
        motion->velocity = vec3_subtract(motion->velocity, coming.velocity);
        whole_turn(motion, 1, turn);
        motion->position = vec3_add(motion->position, berth.position);
        motion->velocity = vec3_add(motion->velocity, coming.velocity);
    }
    quat rotation = quat_normalise(
        quat_multiply(quat_inverse(berth.rotation), quat_multiply(turn, coming.rotation)));
    return (transform){
        vec3_subtract(kept->port->place, quat_rotate(rotation, absorbed->port->place)), rotation};
}

/* Puts both sides' motions in one array, and mates them there. */
static status bring_together(mate *kept, mate *absorbed, bool held, transform *to_kept,
                             arena *memory, error *err) {
    size_t first = kept->parts.structure.parts.count;
    size_t second = absorbed->parts.structure.parts.count;
    mass_properties *masses = concatenate(kept->built->masses, first, absorbed->built->masses,
                                          second, sizeof *masses, memory);
    rigid_motion *motions = concatenate(kept->parts.motions, first, absorbed->parts.motions, second,
                                        sizeof *motions, memory);
    TRY(ALLOCATED(masses && motions, err));
    kept->parts.motions = motions;
    absorbed->parts.motions = motions + first;
    whole_motion before;
    TRY(momenta_of(masses, motions, first + second, &before, memory, err));
    *to_kept = snap(kept, absorbed);
    if (!held) {
        momenta_impose(masses, motions, first + second, &before);
    }
    return STATUS_OK;
}

/* It is called dock.ABSORBED if it can be, and otherwise gets an id when it is assembled. */
static status add_edge(const mate *kept, const mate *absorbed, edge_list *edges, arena *memory,
                       error *err) {
    const char *id = arena_format(memory, "dock.%s", absorbed->id);
    TRY(ALLOCATED(id, err));
    bool usable = text_is_id(id);
    for (size_t i = 0; usable && i < edges->count; i++) {
        usable = strcmp(edges->items[i].id, id) != 0;
    }
    edge_record *edge = &edges->items[edges->count++];
    record_init(&VESSEL_EDGE, edge);
    edge->id = usable ? id : NULL;
    edge->parent = kept->parts.structure.parts.items[kept->port->part].id;
    edge->child = absorbed->parts.structure.parts.items[absorbed->port->part].id;
    edge->parent_node = kept->port->component->node;
    edge->child_node = absorbed->port->component->node;
    edge->anchor = kept->port->place;
    edge->docking = true;
    return STATUS_OK;
}

static status join_sections(const section *a, section *b, section *both, arena *memory,
                            error *err) {
    const structure_record *first = &a->structure;
    const structure_record *second = &b->structure;
    for (size_t i = 0; i < b->effects.count; i++) {
        b->effects.items[i].at.part += (int64_t)first->parts.count;
    }
    *both = (section){.motions = a->motions};
    graph_record *links = &both->structure.graph;
    TRY(JOIN_LISTS(memory, both->structure.parts, first->parts, second->parts, err));
    TRY(JOIN_LISTS(memory, links->edges, first->graph.edges, second->graph.edges, err));
    TRY(JOIN_LISTS(memory, links->pipes, first->graph.pipes, second->graph.pipes, err));
    return JOIN_LISTS(memory, both->effects, a->effects, b->effects, err);
}

status merge_mates(mate *kept, mate *absorbed, bool held, section *merged, arena *memory,
                   error *err) {
    transform to_kept;
    keep_effects_on_parts(&absorbed->parts.effects);
    TRY(check_counts(&kept->parts, &absorbed->parts, err));
    TRY(bring_together(kept, absorbed, held, &to_kept, memory, err));
    if (!section_fits(&absorbed->parts, to_kept)) {
        return FAIL(err, STATUS_CONFLICT,
                    "in the design axes of \"%s\", a part or an effect would be past its limits",
                    kept->id);
    }
    TRY(homes_record(&absorbed->parts.structure, absorbed->id, memory, err));
    TRY(naming_make_way(&absorbed->parts, absorbed->id, &kept->parts, memory, err));
    section_express(&absorbed->parts, to_kept);
    TRY(join_sections(&kept->parts, &absorbed->parts, merged, memory, err));
    return add_edge(kept, absorbed, &merged->structure.graph.edges, memory, err);
}
