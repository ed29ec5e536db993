/* Economies written out by hand, for the tests of the balance and the ledger. */
#ifndef TESTS_SERVICE_RESOURCES_ECONOMIES_H
#define TESTS_SERVICE_RESOURCES_ECONOMIES_H

#include "service/resources/ledger.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

#include <math.h>
#include <string.h>

typedef struct draft {
    economy_record economy;
    arena memory;
} draft;

#define IN(pool, rate) ((flow_record){pool, -(rate), false})
#define OUT(pool, rate) ((flow_record){pool, rate, false})
#define DUMP(pool, rate) ((flow_record){pool, rate, true})

/* Adds a process with the flows listed, and yields its index. */
#define PROCESS(plan, ...)                                                                         \
    add_process(plan, (flow_record[]){__VA_ARGS__}, COUNT_OF(((flow_record[]){__VA_ARGS__})))

static inline draft new_draft(double time) {
    return (draft){.economy = {.time = time, .mass_rate = NAN}};
}

static inline int add_pool(draft *plan, const char *resource, double amount, double capacity) {
    pool_list *pools = &plan->economy.pools;
    pools->items = arena_grow(&plan->memory, pools->items, pools->count, sizeof *pools->items);
    pools->items[pools->count] =
        (pool_record){resource, amount, capacity, 1, false, NAN, .spent = 0};
    return (int)pools->count++;
}

static inline int add_process(draft *plan, const flow_record *flows, size_t count) {
    process_list *all = &plan->economy.processes;
    flow_record *copy = arena_allocate(&plan->memory, count, sizeof *flows);
    memcpy(copy, flows, count * sizeof *flows);
    all->items = arena_grow(&plan->memory, all->items, all->count, sizeof *all->items);
    all->items[all->count] =
        (process_record){.flows = {copy, count}, .normal = {NAN, NAN, NAN}, .share = NAN};
    return (int)all->count++;
}

static inline int add_duct(draft *plan, int from, int to, double max_rate) {
    duct_list *ducts = &plan->economy.ducts;
    ducts->items = arena_grow(&plan->memory, ducts->items, ducts->count, sizeof *ducts->items);
    ducts->items[ducts->count] = (duct_record){from, to, max_rate};
    return (int)ducts->count++;
}

static inline ledger *open_ledger(draft *plan, const track *path) {
    ledger *book = NULL;
    error err;
    assert_int_equal(ledger_open(&plan->economy, path, &book, &plan->memory, &err), STATUS_OK);
    return book;
}

#endif
