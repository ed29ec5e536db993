/* Ledgers with no light, against closed forms and against a simulation in small steps. */
#include "tests/service/resources/economies.h"

#define DAY 86400.0
#define EXACT 1e-12 /* Round-off, in values near 1. */

static void a_source_drains_before_its_target(void **state) {
    (void)state;
    draft plan = new_draft(0);
    int side = add_pool(&plan, "fuel", 100, 100), core = add_pool(&plan, "fuel", 100, 100);
    add_duct(&plan, side, core, NAN);
    PROCESS(&plan, IN(core, 1));
    ledger *book = open_ledger(&plan, NULL);
    ledger_page page = ledger_at(book, -5);
    assert_true(page.end == 100 && page.pools[side].amount == 100 && page.mass_rate == -1);
    page = ledger_at(book, 130);
    assert_true(page.pools[side].amount == 0 && page.pools[core].amount == 70);
    assert_true(isnan(page.pools[side].emptied) && !page.pools[side].news);
    assert_true(ledger_next_change(book, 199) == INFINITY);
    assert_true(ledger_next_change(book, INFINITY) == 200);
    page = ledger_at(book, INFINITY);
    assert_true(page.pools[side].emptied == 200 && page.pools[core].news && isinf(page.end));
    arena_release(&plan.memory);
}

static void propellants_run_out_together_at_the_time_foretold(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 2000; trial++) {
        draft plan = new_draft(pow(10, random_uniform(&source, 0, 13)));
        double rate = random_uniform(&source, 0.1, 9),
               burn = pow(10, random_uniform(&source, -9, 5));
        int fuel = add_pool(&plan, "fuel", 0.9 * rate * burn, 1e7);
        int oxidizer = add_pool(&plan, "oxidizer", 1.1 * rate * burn, 1e7);
        int fumes = add_pool(&plan, "fumes", 0, 1e7);
        add_pool(&plan, "fuel", 5, 5);
        plan.economy.pools.items[3].locked = true;
        PROCESS(&plan, IN(fuel, 0.9 * rate), IN(oxidizer, 1.1 * rate), OUT(fumes, rate));
        double time = ledger_next_change(open_ledger(&plan, NULL), INFINITY);
        assert_true(time > plan.economy.time);
        assert_near(time, plan.economy.time + burn, 1e-15 * time);
        ledger_page page = ledger_at(open_ledger(&plan, NULL), time);
        for (int i = fuel; i <= oxidizer; i++) {
            assert_true(page.pools[i].amount == 0 && page.pools[i].kept == 0);
            assert_true(page.pools[i].news && page.pools[i].emptied == time && page.rates[i] == 0);
        }
        assert_true(page.shares[0] == 0 && page.pools[3].amount == 5);
        assert_near(page.pools[fumes].amount, rate * burn, EXACT * rate * burn);
        arena_release(&plan.memory);
    }
}

static void a_fall_within_a_day_of_the_last_is_not_news(void **state) {
    (void)state;
    for (int late = 0; late <= 1; late++) {
        draft plan = new_draft(0);
        int water = add_pool(&plan, "water", 10, 10);
        plan.economy.pools.items[water].emptied = 10 - DAY - late;
        PROCESS(&plan, IN(water, 1));
        ledger *book = open_ledger(&plan, NULL);
        assert_true(ledger_at(book, 5).pools[water].emptied == 10 - DAY - late);
        assert_true(ledger_next_change(book, DAY) == (late ? 10 : INFINITY));
        pool_state pool = ledger_at(book, 20).pools[water];
        assert_true(pool.emptied == 10 && pool.news == late);
        arena_release(&plan.memory);
    }
}

/* Water falls from 8 to 4 while the ore lasts, and then rises to 7. */
static void kept_follows_contents_down_and_room_up(void **state) {
    (void)state;
    draft plan = new_draft(0);
    int water = add_pool(&plan, "water", 8, 10), ore = add_pool(&plan, "ore", 4, 4);
    PROCESS(&plan, IN(water, 2), IN(ore, 1));
    PROCESS(&plan, OUT(water, 1));
    ledger *book = open_ledger(&plan, NULL);
    assert_near(ledger_at(book, 7).pools[water].kept, 4.0 / 8 * 3 / 6, EXACT);
    assert_near(ledger_at(book, 2).pools[water].kept, 6.0 / 8, EXACT);
    assert_true(ledger_at(book, 10).pools[water].kept == 0);
    arena_release(&plan.memory);
}

/* One of two tanks runs dry at 10 s, which is no news, and its engine falls to `feed`. */
static double change_with(double feed, double share, double mass_rate) {
    draft plan = new_draft(0);
    int fuel = add_pool(&plan, "fuel", 10 * (1 - feed), 10);
    add_duct(&plan, add_pool(&plan, "fuel", 1e6, 1e6), fuel, feed);
    PROCESS(&plan, IN(fuel, 1));
    plan.economy.processes.items[0].share = share;
    plan.economy.mass_rate = mass_rate;
    double time = ledger_next_change(open_ledger(&plan, NULL), 1000);
    arena_release(&plan.memory);
    return time;
}

static void what_the_economy_states_is_watched(void **state) {
    (void)state;
    assert_true(change_with(0.5, NAN, NAN) == INFINITY);
    assert_true(change_with(0.9995, 1, -1) == INFINITY);
    assert_near(change_with(0.998, 1, NAN), 10, 1e-9);
    assert_near(change_with(0.998, NAN, -1), 10, 1e-9);
    assert_true(change_with(0, 1, NAN) == 10);
    assert_true(change_with(0.5, 0, NAN) == 1);
    assert_true(change_with(0.5, NAN, 0) == 1);
}

static void round_off_is_not_a_change_of_mass(void **state) {
    (void)state;
    draft plan = new_draft(0);
    for (int i = 0; i < 3; i++) {
        add_pool(&plan, "stuff", 500, 1000);
    }
    PROCESS(&plan, IN(0, 0.3), OUT(1, 0.1), OUT(2, 0.2));
    plan.economy.mass_rate = 0;
    ledger *book = open_ledger(&plan, NULL);
    assert_true(ledger_at(book, 0).mass_rate != 0);
    assert_true(ledger_next_change(book, 100) == INFINITY);
    arena_release(&plan.memory);
}

static void a_long_walk_is_cut_short(void **state) {
    (void)state;
    enum { TANKS = 3000 };
    draft plan = new_draft(0);
    for (int i = 0; i < TANKS; i++) {
        int tank = add_pool(&plan, "fuel", i + 1, TANKS);
        PROCESS(&plan, IN(tank, 1));
    }
    ledger *book = open_ledger(&plan, NULL);
    double time = ledger_next_change(book, INFINITY);
    assert_true(time >= 16 && time < TANKS / 10.0);
    assert_true(ledger_at(book, time).pools[TANKS - 1].amount == TANKS - time);
    int64_t work = ledger_work(book);
    ledger_page page = ledger_at(book, 1e9);
    assert_true(isinf(page.end) && page.rates[TANKS - 1] == 0);
    assert_true(ledger_work(book) == work);
    arena_release(&plan.memory);
}

enum { POOLS = 5, PROCESSES = 6, STEPS = 40000 };
#define STEP 2.5e-4

/* Every process turns earlier pools into later ones. A reserve, after them, is piped to one. */
static draft random_factory(random_source *source) {
    draft plan = new_draft(0);
    for (int i = 0; i < POOLS; i++) {
        add_pool(&plan, "stuff", random_uniform(source, 0, 2), random_uniform(source, 2, 4));
    }
    add_duct(&plan, add_pool(&plan, "stuff", 3, 4), random_below(source, POOLS),
             random_uniform(source, 0.1, 2));
    for (int i = 0; i < PROCESSES; i++) {
        int from = random_below(source, POOLS + 1) - 1;
        int to = from + 1 + random_below(source, POOLS - from);
        flow_record flows[] = {IN(from, random_uniform(source, 0.2, 2)),
                               {to, random_uniform(source, 0.2, 2), random_below(source, 4) == 0}};
        add_process(&plan, flows + (from < 0), (size_t)(from >= 0) + (to < POOLS));
    }
    return plan;
}

/* Solves nothing: each process takes its share of what is in the tanks, and of the room there. */
static void step_processes(const economy_record *economy, double *amounts) {
    double wanted[POOLS] = {0}, offered[POOLS] = {0}, changes[POOLS] = {0};
    const process_record *all = economy->processes.items;
    for (const process_record *process = all; process < all + PROCESSES; process++) {
        for (size_t k = 0; k < process->flows.count; k++) {
            flow_record flow = process->flows.items[k];
            (flow.rate < 0 ? wanted : offered)[flow.pool] +=
                flow.dumped ? 0 : fabs(flow.rate) * STEP;
        }
    }
    for (const process_record *process = all; process < all + PROCESSES; process++) {
        double share = 1;
        for (size_t k = 0; k < process->flows.count; k++) {
            flow_record flow = process->flows.items[k];
            double room = economy->pools.items[flow.pool].capacity - amounts[flow.pool];
            double most =
                flow.rate < 0 ? amounts[flow.pool] / wanted[flow.pool] : room / offered[flow.pool];
            share = flow.dumped ? share : fmin(share, most);
        }
        for (size_t k = 0; k < process->flows.count; k++) {
            flow_record flow = process->flows.items[k];
            /* Dumping stops a little short of full, to leave the room to the others. */
            double room = economy->pools.items[flow.pool].capacity - amounts[flow.pool];
            bool vented = flow.dumped && room < offered[flow.pool] + 8 * STEP;
            changes[flow.pool] += vented ? 0 : share * flow.rate * STEP;
        }
    }
    for (int i = 0; i < POOLS; i++) {
        amounts[i] += changes[i];
    }
}

static void step_factory(const economy_record *economy, double *amounts, double *mark) {
    const duct_record *duct = economy->ducts.items;
    step_processes(economy, amounts);
    /* The duct restores its target to a mark, which is clear of the jitter at either bound. */
    double highest = economy->pools.items[duct->to].capacity - 48 * STEP;
    double loss = fmin(fmax(*mark, 16 * STEP), highest) - amounts[duct->to];
    double moved = fmax(fmin(fmin(loss, duct->max_rate * STEP), amounts[duct->from]), 0);
    amounts[duct->from] -= moved;
    amounts[duct->to] += moved;
    *mark = fmin(fmax(*mark, amounts[duct->to] - 8 * STEP), amounts[duct->to] + 8 * STEP);
}

/* The steps keep up to some tens of steps' flow in pools that should be at a bound. */
static void random_factories_match_small_steps(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 60; trial++) {
        draft plan = random_factory(&source);
        ledger *book = open_ledger(&plan, NULL);
        double amounts[POOLS + 1];
        for (int i = 0; i <= POOLS; i++) {
            amounts[i] = plan.economy.pools.items[i].amount;
        }
        double mark = amounts[plan.economy.ducts.items[0].to];
        for (int step = 1; step <= STEPS; step++) {
            step_factory(&plan.economy, amounts, &mark);
            for (int i = 0; step % 4000 == 0 && i <= POOLS; i++) {
                assert_near(ledger_at(book, step * STEP).pools[i].amount, amounts[i], 400 * STEP);
            }
        }
        arena_release(&plan.memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_drains_before_its_target),
        cmocka_unit_test(propellants_run_out_together_at_the_time_foretold),
        cmocka_unit_test(a_fall_within_a_day_of_the_last_is_not_news),
        cmocka_unit_test(kept_follows_contents_down_and_room_up),
        cmocka_unit_test(what_the_economy_states_is_watched),
        cmocka_unit_test(round_off_is_not_a_change_of_mass),
        cmocka_unit_test(a_long_walk_is_cut_short),
        cmocka_unit_test(random_factories_match_small_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
