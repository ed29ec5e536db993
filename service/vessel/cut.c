#include "service/vessel/cut.h"

#include "schema/base/name_map.h"

typedef struct dealer {
    const section *whole;
    const graph *joined;
    const cut_plan *plan;
    piece *pieces;
    uint32_t *places;                  /* By part: its index in its piece. */
    name_map part_pieces, edge_pieces; /* By id. */
    arena *memory;
} dealer;

status cut_plan_start(const graph *joined, cut_plan *plan, arena *memory, error *err) {
    *plan = (cut_plan){0};
    TRY(ARENA_NEW(memory, plan->severed, joined->edge_count, err));
    TRY(ARENA_NEW(memory, plan->destroyed, joined->part_count, err));
    return ARENA_NEW(memory, plan->piece_of, joined->part_count, err);
}

void cut_plan_complete(const graph *joined, cut_plan *plan) {
    for (size_t i = 0; i < joined->edge_count; i++) {
        edge_ends ends = joined->ends[i];
        plan->severed[i] |= plan->destroyed[ends.parent] || plan->destroyed[ends.child];
    }
    plan->piece_count = graph_find_pieces(joined, plan->severed, plan->piece_of);
}

static piece *piece_with(const dealer *work, size_t part) {
    return &work->pieces[work->plan->piece_of[part]];
}

static status make_room(dealer *work, error *err) {
    for (size_t i = 0; i < work->joined->part_count; i++) {
        work->places[i] = (uint32_t)piece_with(work, i)->sources.count++;
    }
    for (piece *to = work->pieces; to < work->pieces + work->plan->piece_count; to++) {
        size_t count = to->parts.structure.parts.count = to->sources.count;
        TRY(ARENA_NEW(work->memory, to->sources.items, count, err));
        TRY(ARENA_NEW(work->memory, to->parts.structure.parts.items, count, err));
        TRY(ARENA_NEW(work->memory, to->parts.motions, count, err));
    }
    return STATUS_OK;
}

static status deal_edges(dealer *work, error *err) {
    for (size_t i = 0; i < work->joined->edge_count; i++) {
        if (!work->plan->severed[i]) {
            const edge_record *edge = &work->whole->structure.graph.edges.items[i];
            piece *to = piece_with(work, work->joined->ends[i].parent);
            edge_list *edges = &to->parts.structure.graph.edges;
            TRY(ARENA_GROW(work->memory, *edges, err));
            edges->items[edges->count++] = *edge;
            TRY(name_map_put(&work->edge_pieces, edge->id, to, err));
        }
    }
    return STATUS_OK;
}

static void forget_lost_edges(const dealer *work, const part_record *part, const piece *holder) {
    for (size_t i = 0; i < part->traits.components.count; i++) {
        component_record *component = &part->traits.components.items[i];
        if (component->edge && name_map_get(&work->edge_pieces, component->edge) != holder) {
            component->edge = NULL;
        }
    }
}

static status deal_parts(dealer *work, error *err) {
    for (uint32_t i = 0; i < work->joined->part_count; i++) {
        const part_record *part = &work->whole->structure.parts.items[i];
        piece *to = piece_with(work, i);
        to->destroyed = work->plan->destroyed[i];
        to->sources.items[work->places[i]] = i;
        to->parts.structure.parts.items[work->places[i]] = *part;
        to->parts.motions[work->places[i]] = work->whole->motions[i];
        forget_lost_edges(work, part, to);
        TRY(name_map_put(&work->part_pieces, part->id, to, err));
    }
    return STATUS_OK;
}

static status deal_pipes(dealer *work, error *err) {
    pipe_list all = work->whole->structure.graph.pipes;
    for (size_t i = 0; i < all.count; i++) {
        piece *to = name_map_get(&work->part_pieces, all.items[i].from);
        if (to == name_map_get(&work->part_pieces, all.items[i].to)) {
            pipe_list *pipes = &to->parts.structure.graph.pipes;
            TRY(ARENA_GROW(work->memory, *pipes, err));
            pipes->items[pipes->count++] = all.items[i];
        }
    }
    return STATUS_OK;
}

static status deal_effects(dealer *work, error *err) {
    for (size_t i = 0; i < work->whole->effects.count; i++) {
        effect_record effect = work->whole->effects.items[i];
        if (effect.at.part != NO_INTEGER) {
            effect_list *effects = &piece_with(work, (size_t)effect.at.part)->parts.effects;
            effect.at.part = work->places[effect.at.part];
            TRY(ARENA_GROW(work->memory, *effects, err));
            effects->items[effects->count++] = effect;
        }
    }
    return STATUS_OK;
}

static status find_split_islands(dealer *work, error *err) {
    edge_list edges = work->whole->structure.graph.edges;
    uint32_t *before = NULL;
    uint32_t *after = NULL;
    const uint32_t **last_seen = NULL; /* By old island: a part of it. */
    TRY(ARENA_NEW(work->memory, before, work->joined->part_count, err));
    TRY(ARENA_NEW(work->memory, after, work->joined->part_count, err));
    TRY(ARENA_NEW(work->memory, last_seen, graph_find_islands(work->joined, edges, before), err));
    graph_find_islands_left(work->joined, edges, work->plan->severed, after);
    for (piece *each = work->pieces; each < work->pieces + work->plan->piece_count; each++) {
        for (size_t i = 0; i < each->sources.count; i++) {
            const uint32_t *part = &each->sources.items[i];
            const uint32_t *mate = last_seen[before[*part]];
            each->island_split |=
                mate && piece_with(work, *mate) == each && after[*mate] != after[*part];
            last_seen[before[*part]] = part;
        }
    }
    return STATUS_OK;
}

static status deal(dealer *work, error *err) {
    TRY(ARENA_NEW(work->memory, work->pieces, work->plan->piece_count, err));
    TRY(ARENA_NEW(work->memory, work->places, work->joined->part_count, err));
    TRY(make_room(work, err));
    TRY(deal_edges(work, err));
    TRY(deal_parts(work, err));
    TRY(deal_pipes(work, err));
    TRY(deal_effects(work, err));
    return find_split_islands(work, err);
}

status cut_section(const section *whole, const graph *joined, const cut_plan *plan,
                   piece_list *pieces, arena *memory, error *err) {
    dealer work = {.whole = whole, .joined = joined, .plan = plan, .memory = memory};
    status result = deal(&work, err);
    name_map_release(&work.part_pieces);
    name_map_release(&work.edge_pieces);
    *pieces = (piece_list){work.pieces, plan->piece_count};
    return result;
}
