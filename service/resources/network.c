#include "service/resources/network.h"

#include <assert.h>
#include <string.h>

#include "physics/math/disjoint.h"
#include "schema/base/name_map.h"

#define NO_POOL UINT32_MAX

typedef struct plumber {
    const save_record *save;
    const assembly *built;
    const bool *gone;
    network *pipes;
    name_map decoupled; /* The edges that decouplers name. */
    name_map part_ids;
    text_list piped; /* The resources of that kind that the vessel knows. */
    arena *memory;
} plumber;

static bool is_there(const plumber *work, size_t part) {
    return !work->gone || !work->gone[part];
}

static uint32_t *chain_of(const network *pipes, uint32_t part, resource_flow flow) {
    size_t count = pipes->part_count;
    return &pipes->first_pools[flow == FLOW_PART    ? part
                               : flow == FLOW_PIPED ? count + pipes->feeds[part]
                                                    : 2 * count];
}

static uint32_t find_in(const network *pipes, uint32_t pool, const char *resource) {
    while (pool != NO_POOL && strcmp(pipes->pools.items[pool].resource, resource) != 0) {
        pool = pipes->next_pools.items[pool];
    }
    return pool;
}

uint32_t network_find(const network *pipes, uint32_t part, const char *resource) {
    uint32_t pool = NO_POOL;
    for (resource_flow flow = FLOW_VESSEL; pool == NO_POOL && flow <= FLOW_PART; flow++) {
        pool = find_in(pipes, *chain_of(pipes, part, flow), resource);
    }
    assert(pool != NO_POOL && "only the resources that a component's record names have pools");
    return pool;
}

bool network_is_within_part(const network *pipes, uint32_t part, const char *resource) {
    return find_in(pipes, *chain_of(pipes, part, FLOW_PART), resource) != NO_POOL;
}

static status note_piped(plumber *work, const char *resource, error *err) {
    for (size_t i = 0; i < work->piped.count; i++) {
        if (strcmp(work->piped.items[i], resource) == 0) {
            return STATUS_OK;
        }
    }
    TRY(ARENA_GROW(work->memory, work->piped, err));
    work->piped.items[work->piped.count++] = resource;
    return STATUS_OK;
}

/* Finds or makes it. `resource` must outlive the network. */
static status pool_of(plumber *work, uint32_t part, const char *resource, bool locked,
                      uint32_t *pool, error *err) {
    network *pipes = work->pipes;
    const resource_record *kind = save_find_resource(work->save, resource);
    uint32_t *chain = locked ? &(uint32_t){NO_POOL} : chain_of(pipes, part, kind->flow);
    *pool = find_in(pipes, *chain, resource);
    if (*pool != NO_POOL) {
        return STATUS_OK;
    }
    TRY(ARENA_GROW(work->memory, pipes->pools, err));
    TRY(ARENA_GROW(work->memory, pipes->next_pools, err));
    pipes->next_pools.items[pipes->next_pools.count++] = *chain;
    *chain = *pool = (uint32_t)pipes->pools.count++;
    pipes->pools.items[*pool] = (pool_record){resource, .mass_per_unit = kind->mass_per_unit,
                                              .locked = locked, .emptied = NAN};
    return kind->flow == FLOW_PIPED ? note_piped(work, resource, err) : STATUS_OK;
}

static status find_feeds(plumber *work, error *err) {
    const assembly *built = work->built;
    uint32_t *feeds = work->pipes->feeds;
    for (size_t i = 0; i < built->fittings.count; i++) {
        const char *edge = assembly_component(built, i)->edge;
        TRY(edge ? name_map_put(&work->decoupled, edge, work, err) : STATUS_OK);
    }
    for (uint32_t i = 0; i < built->joined.part_count; i++) {
        feeds[i] = i;
    }
    for (size_t i = 0; i < built->joined.edge_count; i++) {
        const edge_record *edge = &built->structure.graph.edges.items[i];
        edge_ends ends = built->joined.ends[i];
        if (edge->crossfeed && !name_map_get(&work->decoupled, edge->id) &&
            is_there(work, ends.parent) && is_there(work, ends.child)) {
            disjoint_join(feeds, ends.parent, ends.child);
        }
    }
    for (uint32_t i = 0; i < built->joined.part_count; i++) {
        feeds[i] = disjoint_find(feeds, i);
    }
    return STATUS_OK;
}

static status add_tanks(plumber *work, uint32_t part, error *err) {
    network *pipes = work->pipes;
    stock_list stocks = work->built->traits[part].resources;
    for (stock_record *stock = stocks.items; stock < stocks.items + stocks.count; stock++) {
        uint32_t pool = 0;
        TRY(pool_of(work, part, stock->resource, stock->locked, &pool, err));
        TRY(ARENA_GROW(work->memory, pipes->tanks, err));
        pipes->tanks.items[pipes->tanks.count++] = (tank){stock, part, pool};
        pipes->pools.items[pool].capacity += stock->capacity;
    }
    return STATUS_OK;
}

static status add_users(plumber *work, uint32_t part, const component_record *component,
                        error *err) {
    const rate_list lists[] = {component->propellants, component->inputs, component->outputs};
    uint32_t pool = 0;
    for (const rate_list *list = lists; list < lists + COUNT_OF(lists); list++) {
        for (size_t i = 0; i < list->count; i++) {
            TRY(pool_of(work, part, list->items[i].resource, false, &pool, err));
        }
    }
    return component->resource ? pool_of(work, part, component->resource, false, &pool, err)
                               : STATUS_OK;
}

static status add_crew(plumber *work, uint32_t part, error *err) {
    crew_list crew = work->built->structure.parts.items[part].crew;
    uint32_t pool = 0;
    for (size_t i = 0; i < crew.count; i++) {
        for (size_t k = 0; k < crew.items[i].supplies.count; k++) {
            TRY(pool_of(work, part, crew.items[i].supplies.items[k].resource, false, &pool, err));
        }
    }
    return STATUS_OK;
}

static uint32_t index_of(const plumber *work, const char *part) {
    const part_record *found = name_map_get(&work->part_ids, part);
    return (uint32_t)(found - work->built->structure.parts.items);
}

static status add_ducts(plumber *work, const pipe_record *line, error *err) {
    network *pipes = work->pipes;
    uint32_t from = index_of(work, line->from), to = index_of(work, line->to);
    bool runs =
        is_there(work, from) && is_there(work, to) && pipes->feeds[from] != pipes->feeds[to];
    for (size_t i = 0; runs && i < work->piped.count; i++) {
        const char *resource = work->piped.items[i];
        uint32_t source = 0, target = 0;
        if (!line->resource || strcmp(line->resource, resource) == 0) {
            TRY(pool_of(work, from, resource, false, &source, err));
            TRY(pool_of(work, to, resource, false, &target, err));
            TRY(ARENA_GROW(work->memory, pipes->ducts, err));
            pipes->ducts.items[pipes->ducts.count++] =
                (duct_record){source, target, line->max_rate};
        }
    }
    return STATUS_OK;
}

static status plumb(plumber *work, error *err) {
    const assembly *built = work->built;
    part_list parts = built->structure.parts;
    pipe_list lines = built->structure.graph.pipes;
    TRY(find_feeds(work, err));
    for (uint32_t i = 0; i < parts.count; i++) {
        TRY(is_there(work, i) ? add_tanks(work, i, err) : STATUS_OK);
        TRY(lines.count > 0 ? name_map_put(&work->part_ids, parts.items[i].id, &parts.items[i], err)
                            : STATUS_OK);
    }
    for (size_t i = 0; i < built->fittings.count; i++) {
        uint32_t part = built->fittings.items[i].part;
        TRY(is_there(work, part) ? add_users(work, part, assembly_component(built, i), err)
                                 : STATUS_OK);
    }
    for (uint32_t i = 0; i < parts.count; i++) {
        TRY(is_there(work, i) ? add_crew(work, i, err) : STATUS_OK);
    }
    for (size_t i = 0; i < lines.count; i++) {
        TRY(add_ducts(work, &lines.items[i], err));
    }
    network_measure(work->pipes);
    return STATUS_OK;
}

status network_build(const save_record *save, const assembly *built, const bool *gone,
                     network *made, arena *memory, error *err) {
    size_t count = built->joined.part_count;
    *made = (network){.part_count = count};
    TRY(ARENA_NEW(memory, made->feeds, count, err));
    TRY(ARENA_NEW(memory, made->first_pools, 2 * count + 1, err));
    for (size_t i = 0; i <= 2 * count; i++) {
        made->first_pools[i] = NO_POOL;
    }
    plumber work = {save, built, gone, made, .memory = memory};
    status result = plumb(&work, err);
    name_map_release(&work.decoupled);
    name_map_release(&work.part_ids);
    return result;
}

void network_measure(network *pipes) {
    for (size_t i = 0; i < pipes->pools.count; i++) {
        pipes->pools.items[i].amount = 0;
    }
    for (const tank *each = pipes->tanks.items; each < pipes->tanks.items + pipes->tanks.count;
         each++) {
        pipes->pools.items[each->pool].amount += each->stock->amount;
    }
}

bool pool_equals(const pool_record *a, const pool_record *b) {
    return a->amount == b->amount && a->capacity == b->capacity && a->locked == b->locked &&
           strcmp(a->resource, b->resource) == 0;
}

bool network_holds(const network *pipes, pool_list pools) {
    bool same = pools.count == pipes->pools.count;
    for (size_t i = 0; same && i < pools.count; i++) {
        same = pool_equals(&pipes->pools.items[i], &pools.items[i]);
    }
    return same;
}

/* Empty and full are exact, or the tanks' sum would leave a crumb for the next anchor. */
static double amount_in(const stock_record *stock, const pool_record *pool, pool_state state) {
    if (state.amount == 0 || stock->capacity == pool->capacity) {
        return state.amount;
    }
    if (state.amount == pool->capacity) {
        return stock->capacity;
    }
    double spread = (state.amount - state.kept * pool->amount) / pool->capacity;
    return fmin(stock->capacity, fmax(0, state.kept * stock->amount + spread * stock->capacity));
}

bool network_pour(const network *pipes, const pool_state *states) {
    bool moved = false;
    for (const tank *each = pipes->tanks.items; each < pipes->tanks.items + pipes->tanks.count;
         each++) {
        const pool_record *pool = &pipes->pools.items[each->pool];
        double amount = amount_in(each->stock, pool, states[each->pool]);
        moved = moved || (pool->mass_per_unit > 0 && amount != each->stock->amount);
        each->stock->amount = amount + 0.0;
    }
    return moved;
}
