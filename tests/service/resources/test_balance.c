/* Shares and flows against closed forms, and the rules that any balance must keep. */
#include "service/resources/balance.h"
#include "tests/service/resources/economies.h"

/* A few hundred roundings of values near 1. */
#define EXACT 1e-12

static balance_result strike_in(draft *plan, const double *light, bool *settled, int64_t *work) {
    const economy_record *economy = &plan->economy;
    arena *memory = &plan->memory;
    size_t pools = economy->pools.count, processes = economy->processes.count;
    pool_bounds *bounds = arena_allocate(memory, pools, sizeof *bounds);
    double *exposures = arena_allocate(memory, processes, sizeof(double));
    balance_result result = {arena_allocate(memory, processes, sizeof(double)),
                             arena_allocate(memory, economy->ducts.count, sizeof(double)),
                             arena_allocate(memory, pools, sizeof(double))};
    for (size_t i = 0; i < pools; i++) {
        const pool_record *pool = &economy->pools.items[i];
        bounds[i] = (pool_bounds){pool->amount == 0, pool->amount == pool->capacity};
    }
    for (size_t i = 0; i < processes; i++) {
        exposures[i] = light ? light[i] : 1;
    }
    balance *scales = NULL;
    error err;
    assert_int_equal(balance_open(economy, &scales, memory, &err), STATUS_OK);
    *settled = balance_solve(scales, bounds, exposures, &result);
    *work = balance_work(scales);
    return result;
}

static balance_result strike(draft *plan) {
    bool settled = false;
    int64_t work = 0;
    balance_result result = strike_in(plan, NULL, &settled, &work);
    assert_true(settled);
    return result;
}

#define assert_values(got, ...)                                                                    \
    for (size_t at = 0; at < COUNT_OF(((double[]){__VA_ARGS__})); at++) {                          \
        double want = ((double[]){__VA_ARGS__})[at];                                               \
        assert_near((got)[at], want, EXACT *fabs(want));                                           \
    }

static void a_battery_does_not_cap_the_flow_through_it(void **state) {
    (void)state;
    for (int capacity = 0; capacity <= 50; capacity += 50) {
        draft plan = new_draft(0);
        int charge = add_pool(&plan, "charge", capacity, capacity);
        int oxygen = add_pool(&plan, "oxygen", 0, 9);
        PROCESS(&plan, OUT(charge, 10));
        PROCESS(&plan, IN(charge, 1), OUT(oxygen, 0.001));
        balance_result got = strike(&plan);
        assert_values(got.shares, 0.1, 1);
        assert_values(got.rates, 0, 0.001);
        arena_release(&plan.memory);
    }
}

static void consumers_slow_alike_and_leave_their_surplus(void **state) {
    (void)state;
    draft plan = new_draft(0);
    int charge = add_pool(&plan, "charge", 0, 5), ore = add_pool(&plan, "ore", 0, 5);
    PROCESS(&plan, OUT(charge, 8));
    PROCESS(&plan, OUT(ore, 0.1));
    PROCESS(&plan, IN(charge, 10), IN(ore, 1));
    PROCESS(&plan, IN(charge, 2));
    PROCESS(&plan, IN(charge, 4));
    bool settled = false;
    int64_t work = 0;
    balance_result got = strike_in(&plan, (double[]){0.5, 1, 1, 1, 1}, &settled, &work);
    assert_values(got.shares, 0.5, 1, 0.1, 0.5, 0.5);
    assert_values(got.rates, 0, 0);
    arena_release(&plan.memory);
}

static void undumped_producers_get_the_room_first(void **state) {
    (void)state;
    for (int use = 3; use <= 7; use += 4) {
        draft plan = new_draft(0);
        int water = add_pool(&plan, "water", 5, 5);
        PROCESS(&plan, OUT(water, 2));
        PROCESS(&plan, OUT(water, 4));
        PROCESS(&plan, DUMP(water, 9));
        PROCESS(&plan, IN(water, use));
        balance_result got = strike(&plan);
        assert_values(got.shares, fmin(use / 6.0, 1), fmin(use / 6.0, 1), 1, 1);
        assert_values(got.rates, 0);
        arena_release(&plan.memory);
    }
}

static void a_locked_pool_gives_and_takes_nothing(void **state) {
    (void)state;
    draft plan = new_draft(0);
    int spare = add_pool(&plan, "fuel", 2, 5), fuel = add_pool(&plan, "fuel", 2, 5);
    plan.economy.pools.items[spare].locked = true;
    add_duct(&plan, spare, fuel, NAN);
    PROCESS(&plan, IN(spare, 1));
    PROCESS(&plan, IN(fuel, 1), DUMP(spare, 1));
    balance_result got = strike(&plan);
    assert_values(got.shares, 0, 1);
    assert_values(got.rates, 0, -1);
    arena_release(&plan.memory);
}

/* Adds `length` empty pools, each turned into the next, and the last into `gain` of the first. */
static void add_loop(draft *plan, int length, double capacity, double gain) {
    for (int i = 0; i < length; i++) {
        add_pool(plan, "stuff", 0, capacity);
    }
    for (int i = 0; i < length; i++) {
        PROCESS(plan, IN(i, 1), OUT((i + 1) % length, i == length - 1 ? gain : 1));
    }
}

static void a_loop_runs_at_the_level_that_its_feed_sustains(void **state) {
    (void)state;
    /* Powers of two, so that 1 - loss is exact. */
    const struct {
        double loss, feed, level;
    } cases[] = {{0, 0, 1},
                 {0.5, 0, 0},
                 {0x1p-30, 0, 0},
                 {0.5, 0.125, 0.25},
                 {0x1p-30, 0x1p-32, 0.25},
                 {0x1p-30, 0x1p-29, 1}};
    for (size_t i = 0; i < 4 * COUNT_OF(cases); i++) {
        draft plan = new_draft(0);
        int length = i % 2 == 0 ? 2 : 500;
        add_loop(&plan, length, (double)(i & 2), 1 - cases[i / 4].loss);
        PROCESS(&plan, DUMP(0, cases[i / 4].feed));
        balance_result got = strike(&plan);
        for (int k = 0; k < length; k++) {
            assert_values(got.shares + k, cases[i / 4].level);
        }
        arena_release(&plan.memory);
    }
}

/* Until the smelter is found to have no ore, the loop seems short of charge. */
static void a_closed_loop_recovers_from_a_false_shortage(void **state) {
    (void)state;
    for (int turn = 0; turn < 5; turn++) {
        draft plan = new_draft(0);
        for (int i = 0; i < 5; i++) {
            add_pool(&plan, "stuff", 0, 1);
        }
        int water = turn, oxygen = (turn + 1) % 5, charge = (turn + 2) % 5;
        int ore = (turn + 3) % 5, rock = (turn + 4) % 5;
        PROCESS(&plan, IN(water, 1), IN(charge, 1), OUT(oxygen, 1));
        PROCESS(&plan, IN(oxygen, 1), OUT(water, 1));
        PROCESS(&plan, OUT(charge, 1));
        PROCESS(&plan, IN(charge, 9), IN(ore, 1));
        PROCESS(&plan, IN(rock, 1), OUT(ore, 1));
        balance_result got = strike(&plan);
        assert_values(got.shares, 1, 1, 1, 0, 0);
        arena_release(&plan.memory);
    }
}

static void ducts_share_equally_and_make_up_for_each_other(void **state) {
    (void)state;
    draft plan = new_draft(0);
    int core = add_pool(&plan, "fuel", 3, 9);
    for (int i = 0; i < 4; i++) {
        add_duct(&plan, add_pool(&plan, "fuel", i == 0 ? 0 : 5, 9), core, i == 1 ? 1 : NAN);
    }
    PROCESS(&plan, IN(core, 8));
    PROCESS(&plan, OUT(core, 1));
    balance_result got = strike(&plan);
    assert_values(got.flows, 0, 1, 3, 3);
    assert_values(got.rates, 0, 0, -1, -3, -3);
    arena_release(&plan.memory);
}

static void tankless_engines_share_a_narrow_pipe(void **state) {
    (void)state;
    draft plan = new_draft(0);
    int tank = add_pool(&plan, "fuel", 5, 9), manifold = add_pool(&plan, "fuel", 0, 0);
    add_duct(&plan, tank, manifold, 2);
    for (int rate = 1; rate <= 3; rate += 2) {
        int engine = add_pool(&plan, "fuel", 0, 0);
        add_duct(&plan, manifold, engine, NAN);
        PROCESS(&plan, IN(engine, rate));
    }
    balance_result got = strike(&plan);
    assert_values(got.shares, 0.5, 0.5);
    assert_values(got.flows, 2, 0.5, 1.5);
    assert_values(got.rates, -2, 0, 0, 0);
    arena_release(&plan.memory);
}

static void only_a_full_source_fills_its_target(void **state) {
    (void)state;
    const struct {
        double source, target, share, flow;
    } cases[] = {{4, 4, 1, 1}, {9, 4, 0.5, 2}, {9, 9, 0.25, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draft plan = new_draft(0);
        int source = add_pool(&plan, "fuel", cases[i].source, 9);
        int target = add_pool(&plan, "fuel", cases[i].target, 9);
        add_duct(&plan, source, target, 2);
        PROCESS(&plan, OUT(source, 4));
        PROCESS(&plan, IN(target, 1));
        balance_result got = strike(&plan);
        assert_values(got.shares, cases[i].share, 1);
        assert_values(got.flows, cases[i].flow);
        arena_release(&plan.memory);
    }
}

static void dumped_surplus_goes_down_a_duct_but_yields_to_undumped(void **state) {
    (void)state;
    for (int amount = 4; amount <= 9; amount += 5) {
        draft plan = new_draft(0);
        int source = add_pool(&plan, "water", 0, 0), target = add_pool(&plan, "water", amount, 9);
        add_duct(&plan, source, target, NAN);
        PROCESS(&plan, DUMP(source, 4));
        PROCESS(&plan, OUT(target, 2));
        PROCESS(&plan, IN(target, 3));
        balance_result got = strike(&plan);
        assert_values(got.shares, 1, 1, 1);
        assert_values(got.flows, amount == 9 ? 1 : 4);
        arena_release(&plan.memory);
    }
}

static void a_ring_of_ducts_is_one_pool(void **state) {
    (void)state;
    for (int amount = 0; amount <= 1; amount++) {
        draft plan = new_draft(0);
        add_pool(&plan, "fuel", 0, 0);
        add_pool(&plan, "fuel", amount, 1);
        add_pool(&plan, "fuel", amount, 3);
        for (int i = 0; i < 3; i++) {
            add_duct(&plan, i, (i + 1) % 3, NAN);
        }
        PROCESS(&plan, IN(0, 4));
        balance_result got = strike(&plan);
        assert_values(got.shares, amount);
        assert_values(got.rates, 0, -amount, -3 * amount);
        arena_release(&plan.memory);
    }
}

/* Each stage has an engine and a dry tank, and all are fed from the far end through one neck. */
static int64_t work_of_a_chain(int length) {
    draft plan = new_draft(0);
    add_pool(&plan, "fuel", 1, 1);
    for (int i = 1; i <= length; i++) {
        add_duct(&plan, i - 1, add_pool(&plan, "fuel", 0, i % 2), i == 1 ? length / 4.0 : NAN);
        PROCESS(&plan, IN(i, 1));
    }
    bool settled = false;
    int64_t work = 0;
    balance_result got = strike_in(&plan, NULL, &settled, &work);
    assert_true(settled);
    assert_near(got.shares[0], 0.25, 1e-9);
    assert_near(got.shares[length - 1], 0.25, 1e-9);
    arena_release(&plan.memory);
    return work;
}

static void cost_grows_in_step_with_a_chain(void **state) {
    (void)state;
    assert_true(work_of_a_chain(8000) < 12 * work_of_a_chain(800));
}

enum { POOLS = 6, PROCESSES = 7, DUCTS = 3, TANGLES = 20000 };

/* Pools are mostly at a bound, and ducts make no ring. */
static draft random_tangle(random_source *source) {
    draft plan = new_draft(0);
    for (int i = 0; i < POOLS; i++) {
        int capacity = random_below(source, 5) == 0 ? 0 : 2;
        add_pool(&plan, "stuff", random_below(source, capacity + 1), capacity);
    }
    for (int i = 0; i < PROCESSES; i++) {
        flow_record flows[3];
        int count = 1 + random_below(source, 3), pool = random_below(source, POOLS);
        for (int k = 0; k < count; k++) {
            double rate = random_uniform(source, -3, 3);
            pool = (pool + 1 + random_below(source, 2)) % POOLS;
            flows[k] = (flow_record){pool, rate, rate > 0 && random_below(source, 4) == 0};
        }
        add_process(&plan, flows, (size_t)count);
    }
    for (int i = random_below(source, DUCTS + 1); i > 0; i--) {
        int to = 1 + random_below(source, POOLS - 1), from = random_below(source, to);
        add_duct(&plan, from, to, random_below(source, 2) ? NAN : random_uniform(source, 0, 2));
    }
    return plan;
}

static void assert_nothing_is_invented(const economy_record *economy, balance_result got) {
    double net[POOLS] = {0}, dumped[POOLS] = {0};
    for (size_t i = 0; i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        assert_true(got.shares[i] >= 0 && got.shares[i] <= 1);
        for (size_t k = 0; k < process->flows.count; k++) {
            const flow_record *flow = &process->flows.items[k];
            net[flow->pool] += flow->rate * got.shares[i];
            dumped[flow->pool] += flow->dumped ? flow->rate * got.shares[i] : 0;
        }
    }
    for (size_t i = 0; i < economy->ducts.count; i++) {
        assert_true(got.flows[i] >= 0 &&
                    !(got.flows[i] > economy->ducts.items[i].max_rate + EXACT));
        net[economy->ducts.items[i].from] -= got.flows[i];
        net[economy->ducts.items[i].to] += got.flows[i];
    }
    for (size_t i = 0; i < POOLS; i++) {
        const pool_record *pool = &economy->pools.items[i];
        double ventable = pool->amount == pool->capacity ? dumped[i] : 0;
        assert_near(net[i] - got.rates[i], ventable / 2, ventable / 2 + 1e-10);
        assert_true(got.rates[i] >= 0 || pool->amount > 0);
        assert_true(got.rates[i] <= 0 || pool->amount < pool->capacity);
    }
}

static draft reversed(const economy_record *economy) {
    draft plan = new_draft(0);
    for (size_t i = POOLS; i-- > 0;) {
        add_pool(&plan, "stuff", economy->pools.items[i].amount, economy->pools.items[i].capacity);
    }
    for (size_t i = PROCESSES; i-- > 0;) {
        const process_record *process = &economy->processes.items[i];
        int added = add_process(&plan, process->flows.items, process->flows.count);
        for (size_t k = 0; k < process->flows.count; k++) {
            flow_record *flow = &plan.economy.processes.items[added].flows.items[k];
            flow->pool = POOLS - 1 - flow->pool;
        }
    }
    for (size_t i = economy->ducts.count; i-- > 0;) {
        const duct_record *duct = &economy->ducts.items[i];
        add_duct(&plan, POOLS - 1 - (int)duct->from, POOLS - 1 - (int)duct->to, duct->max_rate);
    }
    return plan;
}

static void tangles_keep_the_rules_in_any_order(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    int unsettled = 0, unlike = 0;
    for (int trial = 0; trial < TANGLES; trial++) {
        draft plan = random_tangle(&source), mirror = reversed(&plan.economy);
        bool settled = false, mirror_settled = false;
        int64_t work = 0;
        balance_result got = strike_in(&plan, NULL, &settled, &work);
        balance_result other = strike_in(&mirror, NULL, &mirror_settled, &work);
        assert_nothing_is_invented(&plan.economy, got);
        double gap = 0;
        for (int i = 0; i < PROCESSES; i++) {
            gap = fmax(gap, fabs(got.shares[i] - other.shares[PROCESSES - 1 - i]));
        }
        unsettled += !settled;
        unlike += gap > 1e-9;
        arena_release(&plan.memory);
        arena_release(&mirror.memory);
    }
    /* A tangle with feedback through both full and empty pools may have two balances, or one that
     * the sweeps circle. About 1 in 5,000 of these does. */
    assert_in_range(unsettled, 0, TANGLES / 1000);
    assert_in_range(unlike, 0, TANGLES / 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_battery_does_not_cap_the_flow_through_it),
        cmocka_unit_test(consumers_slow_alike_and_leave_their_surplus),
        cmocka_unit_test(undumped_producers_get_the_room_first),
        cmocka_unit_test(a_locked_pool_gives_and_takes_nothing),
        cmocka_unit_test(a_loop_runs_at_the_level_that_its_feed_sustains),
        cmocka_unit_test(a_closed_loop_recovers_from_a_false_shortage),
        cmocka_unit_test(ducts_share_equally_and_make_up_for_each_other),
        cmocka_unit_test(tankless_engines_share_a_narrow_pipe),
        cmocka_unit_test(only_a_full_source_fills_its_target),
        cmocka_unit_test(dumped_surplus_goes_down_a_duct_but_yields_to_undumped),
        cmocka_unit_test(a_ring_of_ducts_is_one_pool),
        cmocka_unit_test(cost_grows_in_step_with_a_chain),
        cmocka_unit_test(tangles_keep_the_rules_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
