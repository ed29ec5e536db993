/* Ledgers that skip whole orbits and days, against a walk of every page. */
#include "service/motion/replay.h"
#include "service/resources/walk.h"
#include "tests/service/resources/economies.h"
#include "tests/service/resources/sunlit.h"

#define DAY 86400.0
#define YEAR (365.25 * DAY)
#define PROMISE 1e-4 /* Of a pool's capacity or of what it has moved, whichever is less. */

enum { CHARGE, OXYGEN, WATER, POOLS };

/* A panel charges a battery, which splits water. A night in low orbit takes 21,000 of charge. */
static draft station(double panel, double battery, double water) {
    draft plan = new_draft(0);
    add_pool(&plan, "charge", battery / 2, battery);
    add_pool(&plan, "oxygen", 0, 1e5);
    add_pool(&plan, "water", water, water);
    PROCESS(&plan, OUT(CHARGE, panel));
    PROCESS(&plan, IN(CHARGE, 10), IN(WATER, 1e-3), OUT(OXYGEN, 1e-3));
    plan.economy.processes.items[0].solar = true;
    return plan;
}

static sunlit *in_low_orbit(double inclination) {
    sunlit *vessel = sunlit_new("sol", "Earth");
    sunlit_follow(vessel, sunlit_orbit(vessel, 4e5, 0.001, inclination));
    return vessel;
}

typedef struct comparison {
    int64_t plain_work, work;
    double first_news, change;
} comparison;

static void assert_alike(const pool_state *got, const pool_state *want, const double *moved,
                         const economy_record *economy, double time) {
    for (int i = 0; i < POOLS; i++) {
        double scale = fmin(moved[i], economy->pools.items[i].capacity);
        assert_near(got[i].amount, want[i].amount, PROMISE * scale);
        assert_near(got[i].kept, want[i].kept, 1e-3);
        /* A nightly fall is held to a second, and one that was long in coming to the promise. Just
         * after one, the other walk may not have got there. */
        double slack = got[i].news || want[i].news ? 1 + PROMISE * time : 1;
        if (!(time - fmax(got[i].emptied, want[i].emptied) < slack)) {
            assert_int_equal(got[i].news, want[i].news);
            assert_int_equal(isnan(got[i].emptied), isnan(want[i].emptied));
            assert_false(fabs(got[i].emptied - want[i].emptied) > slack);
        }
    }
}

/* Walks every page up to `until`, and holds the ledger to it here and there. */
static comparison compare(draft *plan, sunlit *vessel, double until) {
    walk_course course;
    walk plain;
    error err;
    assert_int_equal(walk_course_open(&course, &plan->economy, &vessel->path, &plan->memory, &err),
                     STATUS_OK);
    assert_int_equal(walk_open(&course, &plain, &plan->memory, &err), STATUS_OK);
    ledger *book = open_ledger(plan, &vessel->path);
    comparison result = {.first_news = INFINITY, .change = ledger_next_change(book, until)};
    until = fmin(until, result.change + DAY);
    double moved[POOLS] = {0}, time = until / 200;
    for (walk_rewind(&course, &plain); plain.start < until; walk_turn(&course, &plain)) {
        result.first_news = fmin(result.first_news, plain.news ? plain.start : INFINITY);
        for (int i = 0; i < POOLS; i++) {
            moved[i] += fabs(plain.rates[i]) * plain.duration;
        }
        if (time < plain.end) {
            pool_state want[POOLS];
            walk_read(&course, &plain, time, want);
            ledger_page page = ledger_at(book, time);
            assert_true(page.end > time);
            if (isfinite(page.end)) {
                assert_alike(page.pools, want, moved, &plan->economy, time);
            }
            time = plain.end + until / 200;
        }
    }
    book = open_ledger(plan, &vessel->path);
    ledger_at(book, until);
    result.work = ledger_work(book);
    result.plain_work = course.work + balance_work(course.scales) + sunlight_work(course.light);
    arena_release(&plan->memory);
    sunlit_free(vessel);
    return result;
}

static void a_year_of_plenty_is_skipped(void **state) {
    (void)state;
    draft plan = station(100, 5e4, 1e5);
    comparison got = compare(&plan, in_low_orbit(0.1), YEAR);
    assert_true(isinf(got.change) && isinf(got.first_news));
    assert_true(got.work * 20 < got.plain_work);
}

/* The first is full at each dusk, and the second never is. */
static void a_battery_that_dies_every_night_keeps_its_time(void **state) {
    (void)state;
    for (int weak = 0; weak <= 1; weak++) {
        draft plan = station(weak ? 13 : 100, 1.5e4, 1e5);
        plan.economy.pools.items[CHARGE].emptied = 0;
        comparison got = compare(&plan, in_low_orbit(0.1), YEAR);
        assert_true(isinf(got.change) && isinf(got.first_news));
        assert_true(got.work * 10 < got.plain_work);
    }
}

static void a_store_that_runs_out_after_months_is_news(void **state) {
    (void)state;
    draft plan = station(100, 1.5e4, 1e4);
    plan.economy.pools.items[CHARGE].emptied = 0;
    comparison got = compare(&plan, in_low_orbit(0.3), YEAR);
    assert_true(got.first_news > 100 * DAY);
    assert_near(got.change, got.first_news, PROMISE * got.first_news);
    assert_true(got.work * 5 < got.plain_work);
}

/* Nights lengthen and shorten with the seasons, and in steep orbits they end altogether. */
static void random_stations_miss_no_news(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 24; trial++) {
        sunlit *vessel = trial % 2 ? sunlit_new("sol", "Earth") : sunlit_new("kerbol", "Kerbin");
        sunlit_follow(vessel, trial % 8 == 0
                                  ? sunlit_site(vessel, 100, random_uniform(&source, -1, 1))
                                  : sunlit_random_orbit(vessel, &source, 0.1));
        draft plan =
            station(random_uniform(&source, 11, 30), pow(10, random_uniform(&source, 3.5, 7)),
                    pow(10, random_uniform(&source, 3.5, 5)));
        plan.economy.pools.items[CHARGE].emptied = 0;
        if (trial % 3 == 0) {
            plan.economy.processes.items[0].normal = vec3_unit(random_vec3(&source, 1));
        }
        comparison got = compare(&plan, vessel, YEAR / 2);
        assert_false(got.change > got.first_news * (1 + PROMISE) && got.first_news < 0.49 * YEAR);
    }
}

typedef struct answer {
    double end, amounts[POOLS], kept[POOLS], emptied, share;
} answer;

static answer ask(ledger *book, double time) {
    ledger_page page = ledger_at(book, time);
    answer got = {.end = page.end, .emptied = page.pools[CHARGE].emptied, .share = page.shares[1]};
    for (int i = 0; i < POOLS; i++) {
        got.amounts[i] = page.pools[i].amount;
        got.kept[i] = page.pools[i].kept;
    }
    return got;
}

static void answers_are_the_same_bits_in_any_order(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    sunlit *vessel = in_low_orbit(0.9);
    draft plan = station(13, 1.5e4, 3e3);
    plan.economy.pools.items[CHARGE].emptied = 0;
    ledger *used = open_ledger(&plan, &vessel->path);
    double change = ledger_next_change(open_ledger(&plan, &vessel->path), INFINITY), time = 0;
    for (int trial = 0; trial < 300; trial++) {
        double until = random_uniform(&source, 0, 60 * DAY);
        if (trial % 25 == 24) {
            assert_true(ledger_next_change(used, until) == (change <= until ? change : INFINITY));
        }
        answer got = ask(used, time), want = ask(open_ledger(&plan, &vessel->path), time);
        assert_memory_equal(&got, &want, sizeof got);
        assert_true(got.end > time);
        const double choices[] = {until, got.end, got.end, nextafter(got.end, 0), time - 3000};
        time = fmax(choices[random_below(&source, COUNT_OF(choices))], 0);
    }
    arena_release(&plan.memory);
    sunlit_free(vessel);
}

/* Two tanks trade their contents by day and night, and leak. Each runs dry in every orbit, and yet
 * neither forgets what it began with. */
static void a_leaking_loop_is_not_taken_to_repeat(void **state) {
    (void)state;
    draft plan = new_draft(0);
    add_pool(&plan, "charge", 1000, 2000);
    add_pool(&plan, "oxygen", 0, 1e7);
    add_pool(&plan, "water", 0, 2000);
    PROCESS(&plan, IN(WATER, 2), OUT(CHARGE, 2 - 2e-4), OUT(OXYGEN, 1));
    PROCESS(&plan, IN(CHARGE, 1), OUT(WATER, 1));
    plan.economy.processes.items[0].solar = true;
    plan.economy.pools.items[CHARGE].emptied = plan.economy.pools.items[WATER].emptied = 0;
    assert_true(isinf(compare(&plan, in_low_orbit(0.1), 60 * DAY).first_news));
}

static void an_integrated_track_is_walked_with_a_replay_of_its_own(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new("sol", "Earth");
    dynamics_record dynamics = {.full_gravity = true, .first_step = NAN};
    path_record path = sunlit_orbit(vessel, 4e5, 0.001, 0.1);
    path.type = PATH_INTEGRATED;
    vessel->anchor.dynamics = &dynamics;
    sunlit_follow(vessel, path);
    draft plan = station(100, 1.5e4, 1e5);
    ledger *book = open_ledger(&plan, &vessel->path);
    answer first = ask(book, DAY / 4);
    ask(book, DAY / 2);
    answer again = ask(book, DAY / 4);
    assert_memory_equal(&first, &again, sizeof first);
    assert_true(first.emptied > 0);
    assert_false(vessel->path.replay->begun);
    arena_release(&plan.memory);
    sunlit_free(vessel);
}

/* At this time the clock ticks in 2 ms, and the battery fills or empties in far less. */
static void a_tiny_battery_makes_progress_late_in_time(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    path_record path = sunlit_orbit(vessel, 4e5, 0, 0);
    path.time = 1e13;
    sunlit_follow(vessel, path);
    double made[2];
    for (int i = 0; i < 2; i++) {
        draft plan = station(100, i * 1e-9, 1e5);
        plan.economy.time = path.time;
        made[i] = ask(open_ledger(&plan, &vessel->path), path.time + 30 * DAY).amounts[OXYGEN];
        arena_release(&plan.memory);
    }
    assert_near(made[0], 1e-3 * 30 * DAY * (1 - asin(6 / 6.4) / PI), 2); /* Part of one night. */
    assert_near(made[1], made[0], PROMISE * made[0]);
    sunlit_free(vessel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_year_of_plenty_is_skipped),
        cmocka_unit_test(a_battery_that_dies_every_night_keeps_its_time),
        cmocka_unit_test(a_store_that_runs_out_after_months_is_news),
        cmocka_unit_test(random_stations_miss_no_news),
        cmocka_unit_test(answers_are_the_same_bits_in_any_order),
        cmocka_unit_test(a_leaking_loop_is_not_taken_to_repeat),
        cmocka_unit_test(an_integrated_track_is_walked_with_a_replay_of_its_own),
        cmocka_unit_test(a_tiny_battery_makes_progress_late_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
