#include "service/resources/amounts.h"

static void take_spent(const pool_record *pool, pool_state *state) {
    double left = fmax(0, state->amount - pool->spent);
    state->kept *= left < state->amount ? left / state->amount : 1;
    state->amount = left;
}

status amounts_of_pools(const economy_record *economy, ledger *book, double time,
                        pool_state **states, arena *memory, error *err) {
    ledger_page page = ledger_at(book, time);
    TRY(ARENA_NEW(memory, *states, economy->pools.count, err));
    for (size_t i = 0; i < economy->pools.count; i++) {
        (*states)[i] = page.pools[i];
        take_spent(&economy->pools.items[i], &(*states)[i]);
    }
    return STATUS_OK;
}

/* Gives each pool's amount and `kept`. Where the economy starts, they need no light worked out. */
static status walk_to(const track *path, ledger *book, double time, pool_state **states,
                      arena *memory, error *err) {
    const economy_record *economy = path->anchor->economy;
    if (time > economy->time) {
        TRY(book ? STATUS_OK : ledger_open(economy, path, &book, memory, err));
        return amounts_of_pools(economy, book, time, states, memory, err);
    }
    TRY(ARENA_NEW(memory, *states, economy->pools.count, err));
    for (size_t i = 0; i < economy->pools.count; i++) {
        (*states)[i] = (pool_state){economy->pools.items[i].amount, .kept = 1, .emptied = NAN};
        take_spent(&economy->pools.items[i], &(*states)[i]);
    }
    return STATUS_OK;
}

status amounts_of_vessel(const track *path, double time, stock_list *stocks, double *mass,
                         arena *memory, error *err) {
    return amounts_from_ledger(path, NULL, time, stocks, mass, memory, err);
}

status amounts_from_ledger(const track *path, ledger *book, double time, stock_list *stocks,
                           double *mass, arena *memory, error *err) {
    const anchor_record *anchor = path->anchor;
    pool_state *states = NULL;
    *stocks = anchor->resources;
    *mass = anchor->totals.mass;
    if (!anchor->economy || stocks->count == 0) {
        return STATUS_OK;
    }
    TRY(walk_to(path, book, time, &states, memory, err));
    TRY(ARENA_NEW(memory, stocks->items, stocks->count, err));
    for (size_t i = 0; i < stocks->count; i++) {
        stocks->items[i] = anchor->resources.items[i];
        stocks->items[i].amount = 0;
    }
    for (size_t i = 0; i < anchor->economy->pools.count; i++) {
        const pool_record *pool = &anchor->economy->pools.items[i];
        stock_record *sum = stocks_find(*stocks, pool->resource);
        if (sum) {
            sum->amount = fmin(sum->amount + states[i].amount, sum->capacity);
        }
        *mass += pool->mass_per_unit * (states[i].amount - pool->amount);
    }
    return STATUS_OK;
}

status amounts_of_parts(const save_record *save, const track *path, double time, assembly *built,
                        arena *memory, error *err) {
    const economy_record *economy = path->anchor->economy;
    network pipes;
    pool_state *states = NULL;
    if (!economy) {
        return STATUS_OK;
    }
    TRY(network_build(save, built, NULL, &pipes, memory, err));
    if (!network_holds(&pipes, economy->pools)) {
        return FAIL(err, STATUS_STORAGE,
                    "the save's database is damaged: a vessel's tanks do not match its economy");
    }
    TRY(walk_to(path, NULL, time, &states, memory, err));
    double *before = NULL;
    TRY(ARENA_NEW(memory, before, pipes.tanks.count, err));
    for (size_t i = 0; i < pipes.tanks.count; i++) {
        before[i] = pipes.tanks.items[i].stock->amount;
    }
    network_pour(&pipes, states);
    for (size_t i = 0; i < pipes.tanks.count; i++) {
        const tank *each = &pipes.tanks.items[i];
        built->structure.islands.items[built->island_of[each->part]].mass +=
            economy->pools.items[each->pool].mass_per_unit * (each->stock->amount - before[i]);
    }
    return STATUS_OK;
}
