/* Turns an economy into junctions and movers, once for all the balances that are struck on it. */
#include "service/resources/balance_model.h"

#include <math.h>

static bool duct_is_open(const economy_record *economy, const duct_record *duct) {
    return !economy->pools.items[duct->from].locked && !economy->pools.items[duct->to].locked &&
           (isnan(duct->max_rate) || duct->max_rate > 0);
}

/* On a ring no pool can drain first, so its pools are one junction. */
static void find_junctions(balance *scales) {
    const economy_record *economy = scales->economy;
    digraph_clear(&scales->graph, economy->pools.count);
    for (size_t i = 0; i < economy->ducts.count; i++) {
        const duct_record *duct = &economy->ducts.items[i];
        if (duct_is_open(economy, duct)) {
            digraph_link(&scales->graph, (size_t)duct->from, (size_t)duct->to);
        }
    }
    digraph_sort(&scales->graph);
    scales->junctions.count = scales->graph.component_count;
    for (size_t i = 0; i < economy->pools.count; i++) {
        scales->junction_of[i] = scales->graph.component[i];
    }
}

static void add_tap(balance *scales, size_t owner, size_t index, double rate, bool dumped) {
    if (rate != 0) {
        scales->taps.items[scales->taps.count++] = (tap){owner, index, rate, dumped};
        scales->movers.items[owner].tap_count++;
        scales->junctions.items[index].tap_count++;
    }
}

/* What one process does to one junction. */
typedef struct exchange {
    double firm, dumped;
} exchange;

/* A process that takes from a junction and gives to it does only the difference. `sums`, by
 * junction, are zero before and after. */
static void add_process(balance *scales, size_t owner, exchange *sums) {
    const process_record *process = &scales->economy->processes.items[owner];
    mover *added = &scales->movers.items[owner];
    added->taps = scales->taps.items + scales->taps.count;
    for (size_t i = 0; i < process->flows.count; i++) {
        const flow_record *flow = &process->flows.items[i];
        bool dumped = flow->dumped && flow->rate > 0;
        exchange *sum = &sums[scales->junction_of[flow->pool]];
        if (scales->economy->pools.items[flow->pool].locked) {
            added->blocked |= !dumped && flow->rate != 0;
        } else {
            *(dumped ? &sum->dumped : &sum->firm) += flow->rate;
        }
    }
    for (size_t i = 0; i < process->flows.count; i++) {
        size_t index = scales->junction_of[process->flows.items[i].pool];
        double reused = fmin(sums[index].dumped, fmax(-sums[index].firm, 0));
        add_tap(scales, owner, index, sums[index].firm + reused, false);
        add_tap(scales, owner, index, sums[index].dumped - reused, true);
        sums[index] = (exchange){0};
    }
}

static void add_duct(balance *scales, size_t owner, const duct_record *duct) {
    size_t from = scales->junction_of[duct->from], to = scales->junction_of[duct->to];
    scales->movers.items[owner] = (mover){
        .taps = scales->taps.items + scales->taps.count,
        .duct = true,
        .blocked = from == to || !duct_is_open(scales->economy, duct),
        .top_speed = isnan(duct->max_rate) ? INFINITY : duct->max_rate,
    };
    if (!scales->movers.items[owner].blocked) {
        add_tap(scales, owner, from, -1, false);
        add_tap(scales, owner, to, 1, false);
        scales->junctions.items[from].piped = scales->junctions.items[to].piped = true;
    }
}

static status gather_taps(balance *scales, arena *memory, error *err) {
    const tap **room = NULL;
    TRY(ALLOCATED(room = arena_allocate(memory, scales->taps.count, sizeof(const tap *)), err));
    for (size_t i = 0; i < scales->junctions.count; i++) {
        junction *each = &scales->junctions.items[i];
        each->taps = room;
        room += each->tap_count;
        each->tap_count = 0;
    }
    for (size_t i = 0; i < scales->taps.count; i++) {
        junction *tapped = &scales->junctions.items[scales->taps.items[i].junction];
        tapped->taps[tapped->tap_count++] = &scales->taps.items[i];
    }
    return STATUS_OK;
}

/* In this order one sweep carries demand up a whole chain, and one back carries shortage down. */
static void order_sweep(balance *scales) {
    size_t count = scales->junctions.count, placed = 0;
    digraph_clear(&scales->graph, count + scales->movers.count);
    for (size_t i = 0; i < scales->taps.count; i++) {
        const tap *each = &scales->taps.items[i];
        if (each->rate < 0) {
            digraph_link(&scales->graph, each->junction, count + each->mover);
        } else {
            digraph_link(&scales->graph, count + each->mover, each->junction);
        }
    }
    digraph_sort(&scales->graph);
    for (size_t i = 0; i < scales->graph.vertex_count; i++) {
        if (scales->graph.order[i] < count) {
            scales->sweep[placed++] = scales->graph.order[i];
        }
    }
}

status balance_lay_out(balance *scales, arena *memory, error *err) {
    const economy_record *economy = scales->economy;
    size_t pools = economy->pools.count, processes = economy->processes.count;
    size_t most_taps = 2 * economy->ducts.count;
    for (size_t i = 0; i < processes; i++) {
        most_taps += economy->processes.items[i].flows.count;
    }
    scales->movers.count = processes + economy->ducts.count;
    exchange *sums = NULL;
    TRY(ARENA_NEW(memory, sums, pools, err));
    TRY(ARENA_NEW(memory, scales->junction_of, pools, err));
    TRY(ARENA_NEW(memory, scales->junctions.items, pools, err));
    TRY(ARENA_NEW(memory, scales->sweep, pools, err));
    TRY(ARENA_NEW(memory, scales->movers.items, scales->movers.count, err));
    TRY(ARENA_NEW(memory, scales->taps.items, most_taps, err));
    TRY(digraph_open(&scales->graph, pools + scales->movers.count, most_taps, memory, err));

    find_junctions(scales);
    for (size_t i = 0; i < processes; i++) {
        add_process(scales, i, sums);
    }
    for (size_t i = 0; i < economy->ducts.count; i++) {
        add_duct(scales, processes + i, &economy->ducts.items[i]);
    }
    order_sweep(scales);
    return gather_taps(scales, memory, err);
}
