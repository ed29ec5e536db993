/* What each stage of a design gives. A stage lasts until the next would drop nothing of use: no
 * engine that runs, and no tank that is being drawn on. If the next drops nothing at all, it lasts
 * until every engine is out. */
#include <string.h>

#include "schema/records/limits.h"
#include "service/components/burning.h"
#include "service/components/stages.h"
#include "service/vessel/succession.h"

typedef struct paper_flight {
    const save_record *save;
    assembly *built;
    bool *severed;        /* By edge. */
    bool *gone, *leaving; /* By part: already, and at the next stage. */
    int64_t next;         /* That stage. */
    bool drops;           /* It takes a part away. */
    uint32_t *piece_of;
    standing *pieces;
    arena *memory;
} paper_flight;

/* Marks what is not in the piece that would keep the vessel's id. */
static void find_leaving(paper_flight *flight) {
    const assembly *built = flight->built;
    size_t count = graph_find_pieces(&built->joined, flight->severed, flight->piece_of), kept = 0;
    memset(flight->pieces, 0, count * sizeof *flight->pieces);
    for (size_t i = 0; i < built->joined.part_count; i++) {
        flight->pieces[flight->piece_of[i]].survives = !flight->gone[i];
        flight->pieces[flight->piece_of[i]].mass += built->masses[i].mass;
    }
    for (size_t i = 0; i < built->fittings.count; i++) {
        fitted self = component_at(built, i);
        flight->pieces[flight->piece_of[self.part]].controlled |=
            self.record->type == COMPONENT_CONTROL;
    }
    for (size_t i = 1; i < count; i++) {
        kept = standing_is_above(flight->pieces[i], flight->pieces[kept]) ? i : kept;
    }
    flight->drops = false;
    for (size_t i = 0; i < built->joined.part_count; i++) {
        flight->leaving[i] = flight->piece_of[i] != kept;
        flight->drops = flight->drops || flight->leaving[i] != flight->gone[i];
    }
}

/* Finds the next stage and what it will cut, without firing it. */
static status look_ahead(paper_flight *flight, arena *scratch, error *err) {
    index_list edges;
    flight->next = stages_next(flight->built, flight->gone);
    TRY(stages_find_cuts(flight->built, flight->next, &edges, scratch, err));
    for (size_t i = 0; i < edges.count; i++) {
        flight->severed[edges.items[i]] = true;
    }
    find_leaving(flight);
    return STATUS_OK;
}

static bool is_worth_keeping(const paper_flight *flight, const network *pipes,
                             const burning *burn) {
    bool useful = !flight->drops;
    for (size_t i = 0; !useful && i < burn->thrusters.count; i++) {
        uint32_t part = flight->built->fittings.items[burn->thrusters.items[i].fitting].part;
        useful = flight->leaving[part] && burn->page.shares[i] > 0;
    }
    for (size_t i = 0; !useful && i < pipes->tanks.count; i++) {
        const tank *each = &pipes->tanks.items[i];
        useful = flight->leaving[each->part] && each->stock->amount > 0 &&
                 burn->page.rates[each->pool] < 0;
    }
    return useful;
}

static double mass_left(const paper_flight *flight) {
    double mass = 0;
    for (size_t i = 0; i < flight->built->joined.part_count; i++) {
        mass += flight->gone[i] ? 0 : flight->built->masses[i].mass;
    }
    return mass;
}

static status fly_stage(paper_flight *flight, stage_figures *figures, arena *scratch, error *err) {
    assembly *built = flight->built;
    network pipes;
    burning burn = {.mass = mass_left(flight)};
    TRY(look_ahead(flight, scratch, err));
    TRY(network_build(flight->save, built, flight->gone, &pipes, scratch, err));
    TRY(burning_open(&burn, built, &pipes, flight->gone, true, scratch, err));
    figures->thrust = vec3_length(burning_thrust(&burn));
    figures->start_mass = burn.mass;
    while (is_worth_keeping(flight, &pipes, &burn) && burning_go_on(&burn, INFINITY, INFINITY)) {
    }
    figures->delta_v = burn.delta_v;
    figures->burn_time = burn.time;
    figures->end_mass = burn.mass;
    if (network_pour(&pipes, burn.page.pools)) {
        assembly_reweigh(flight->save, built, NULL);
        find_leaving(flight);
    }
    memcpy(flight->gone, flight->leaving, built->joined.part_count * sizeof *flight->gone);
    return STATUS_OK;
}

static status add_stage(paper_flight *flight, int64_t stage, stage_list *stages, error *err) {
    stage_figures figures = {.stage = stage};
    arena scratch = {0};
    TRY(stages_fire(flight->built, stage, flight->memory, err));
    status result = fly_stage(flight, &figures, &scratch, err);
    arena_release(&scratch);
    TRY(result);
    TRY(ARENA_GROW(flight->memory, *stages, err));
    stages->items[stages->count++] = figures;
    return STATUS_OK;
}

static bool has_unstaged_engine(const assembly *built) {
    for (size_t i = 0; i < built->fittings.count; i++) {
        const component_record *component = assembly_component(built, i);
        if (engine_is_ready(component) && component->stage == NO_INTEGER) {
            return true;
        }
    }
    return false;
}

/* With no engine to start with, what the first stage drops goes before anything has burnt. */
static status begin(paper_flight *flight, stage_list *stages, error *err) {
    size_t count = flight->built->joined.part_count;
    TRY(ARENA_NEW(flight->memory, flight->severed, flight->built->joined.edge_count, err));
    TRY(ARENA_NEW(flight->memory, flight->gone, count, err));
    TRY(ARENA_NEW(flight->memory, flight->leaving, count, err));
    TRY(ARENA_NEW(flight->memory, flight->piece_of, count, err));
    TRY(ARENA_NEW(flight->memory, flight->pieces, count, err));
    if (has_unstaged_engine(flight->built)) {
        return add_stage(flight, 0, stages, err);
    }
    TRY(look_ahead(flight, flight->memory, err));
    memcpy(flight->gone, flight->leaving, count * sizeof *flight->gone);
    return STATUS_OK;
}

status stages_compute(const save_record *save, assembly *built, stage_list *stages, arena *memory,
                      error *err) {
    paper_flight flight = {save, built, .memory = memory};
    *stages = (stage_list){0};
    TRY(begin(&flight, stages, err));
    while (flight.next != NO_INTEGER && stages->count < MOST_STAGES) {
        TRY(add_stage(&flight, flight.next, stages, err));
    }
    return stages->items ? STATUS_OK : ARENA_NEW(memory, stages->items, 0, err);
}
