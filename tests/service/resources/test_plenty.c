/* Ledgers that prove their light to be enough, against a walk of every page. */
#include "service/resources/walk.h"
#include "tests/service/resources/economies.h"
#include "tests/service/resources/sunlit.h"

#define DAY 86400.0
#define YEAR (365.25 * DAY)
#define PROMISE 1e-4 /* Of the most that a pool has been from its start. */

enum { CHARGE, WATER, POOLS };

/* A panel charges a battery, which runs a pump. */
static draft relay(double panel, double charge, double battery, double pumping) {
    draft plan = new_draft(0);
    add_pool(&plan, "charge", charge, battery);
    add_pool(&plan, "water", 1e4, 1e4);
    plan.economy.pools.items[CHARGE].mass_per_unit = 0;
    PROCESS(&plan, OUT(CHARGE, panel));
    PROCESS(&plan, IN(CHARGE, 10), IN(WATER, pumping));
    plan.economy.processes.items[0].solar = true;
    return plan;
}

static sunlit *in_orbit(const char *system, const char *home, double altitude, double inclination) {
    sunlit *vessel = sunlit_new(system, home);
    sunlit_follow(vessel, sunlit_orbit(vessel, altitude, 0.01, inclination));
    return vessel;
}

static double assured_after_a_day(draft *plan, const sunlit *vessel) {
    ledger *book = open_ledger(plan, &vessel->path);
    ledger_next_change(book, DAY);
    return ledger_assured_until(book);
}

/* Holds the ledger to a full walk up to `until` or the first news, and returns the latter. */
static double compare(draft *plan, const sunlit *vessel, double until) {
    walk_course course;
    walk plain;
    error err;
    assert_int_equal(walk_course_open(&course, &plan->economy, &vessel->path, &plan->memory, &err),
                     STATUS_OK);
    assert_int_equal(walk_open(&course, &plain, &plan->memory, &err), STATUS_OK);
    ledger *book = open_ledger(plan, &vessel->path);
    double swing[POOLS] = {0};
    walk_rewind(&course, &plain);
    for (int page = 0; plain.start < until && !plain.news; page++) {
        double time = plain.start + plain.duration / 3;
        pool_state want[POOLS];
        walk_read(&course, &plain, time, want);
        for (int i = 0; i < POOLS; i++) {
            swing[i] = fmax(swing[i], fabs(want[i].amount - plan->economy.pools.items[i].amount));
            if (page % 31 == 0) {
                assert_near(ledger_at(book, time).pools[i].amount, want[i].amount,
                            PROMISE * swing[i]);
            }
        }
        walk_turn(&course, &plain);
    }
    return plain.news ? plain.start : INFINITY;
}

static void finish(draft *plan, sunlit *vessel) {
    arena_release(&plan->memory);
    sunlit_free(vessel);
}

static void a_relay_is_read_as_cheaply_after_a_century(void **state) {
    (void)state;
    sunlit *vessel = in_orbit("kerbol", "Kerbin", 1e5, 0.1);
    draft plan = relay(500, 1e6, 1e6, 0);
    assert_true(assured_after_a_day(&plan, vessel) == INFINITY);
    assert_true(isinf(compare(&plan, vessel, 30 * DAY)));
    ledger *soon = open_ledger(&plan, &vessel->path), *late = open_ledger(&plan, &vessel->path);
    ledger_at(soon, DAY);
    ledger_at(late, 100 * YEAR);
    assert_true(ledger_work(late) < 3 * ledger_work(soon));
    finish(&plan, vessel);
}

static void a_flat_battery_is_proved_once_it_has_charged(void **state) {
    (void)state;
    sunlit *vessel = in_orbit("sol", "Earth", 4e5, 0.9);
    draft plan = relay(500, 3e4, 2e6, 0);
    assert_true(assured_after_a_day(&plan, vessel) == INFINITY);
    assert_true(isinf(compare(&plan, vessel, 30 * DAY)));
    finish(&plan, vessel);
}

static void the_proof_ends_before_another_store_runs_out(void **state) {
    (void)state;
    sunlit *vessel = in_orbit("kerbol", "Kerbin", 3e5, 0.5);
    draft plan = relay(500, 1e6, 1e6, 4e-3);
    double dry = 1e4 / 4e-3;
    assert_near(assured_after_a_day(&plan, vessel), dry - DAY / 2, DAY / 2);
    assert_near(ledger_next_change(open_ledger(&plan, &vessel->path), YEAR), dry, 1e-3);
    assert_near(compare(&plan, vessel, YEAR), dry, 1e-3);
    finish(&plan, vessel);
}

/* Kerbin's nights take 6,400 from it, and the Mun's eclipses more than it has. */
static void a_battery_that_an_eclipse_empties_is_not_proved(void **state) {
    (void)state;
    sunlit *vessel = in_orbit("kerbol", "Kerbin", 1e5, 0);
    draft plan = relay(500, 8e3, 8e3, 0);
    assert_true(assured_after_a_day(&plan, vessel) == -INFINITY);
    double news = compare(&plan, vessel, 60 * DAY);
    assert_true(news > 3600 && news < 60 * DAY);
    assert_near(ledger_next_change(open_ledger(&plan, &vessel->path), 60 * DAY), news, 1);
    finish(&plan, vessel);
}

/* The most by which dark time outruns the share, over any stretch, is found as a queue's length. */
static void no_stretch_is_darker_than_its_bound(void **state) {
    (void)state;
    static const char *const homes[][2] = {{"kerbol", "Kerbin"}, {"kerbol", "Duna"},
                                           {"kerbol", "Ike"},    {"kerbol", "Eve"},
                                           {"sol", "Earth"},     {"sol", "Moon"}};
    random_source source = random_start(__func__);
    int bounded = 0;
    for (size_t trial = 0; trial < 2 * COUNT_OF(homes); trial++) {
        sunlit *vessel = sunlit_new(homes[trial / 2][0], homes[trial / 2][1]);
        sunlit_follow(vessel, trial % 2 ? sunlit_random_orbit(vessel, &source, 0.1)
                                        : sunlit_orbit(vessel, vessel->home->radius / 2, 0, 0));
        light_floor bound = sunlight_floor(vessel->light);
        double excess = 0, time = 0;
        bounded += bound.share < 1;
        while (bound.share < 1 && time < 400 * bound.period) {
            lit_spell next = sunlit_spell(vessel->light, time);
            assert_true(next.exposure == 0 || next.exposure >= bound.exposure);
            excess = fmax(0, excess + ((next.exposure == 0) - bound.share) * (next.end - time));
            assert_true(excess <= bound.lump);
            time = next.end;
        }
        sunlit_free(vessel);
    }
    assert_true(bounded >= 6);
}

static void answers_are_the_same_bits_in_any_order(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    sunlit *vessel = in_orbit("kerbol", "Kerbin", 2e5, 0.3);
    draft plan = relay(500, 3e4, 1e6, 1e-2);
    ledger *used = open_ledger(&plan, &vessel->path);
    double time = 0;
    for (int trial = 0; trial < 200; trial++) {
        double until = random_uniform(&source, 0, 14 * DAY);
        if (trial % 25 == 24) {
            assert_int_equal(ledger_next_change(used, until) <= until, until >= 1e6);
        }
        ledger_page got = ledger_at(used, time);
        ledger_page want = ledger_at(open_ledger(&plan, &vessel->path), time);
        assert_true(got.end == want.end && got.end > time);
        for (int i = 0; i < POOLS; i++) {
            assert_true(got.pools[i].amount == want.pools[i].amount &&
                        got.pools[i].kept == want.pools[i].kept);
        }
        const double choices[] = {until, got.end, got.end, nextafter(got.end, 0), time - 3000};
        time = fmin(fmax(choices[random_below(&source, COUNT_OF(choices))], 0), 14 * DAY);
    }
    finish(&plan, vessel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_relay_is_read_as_cheaply_after_a_century),
        cmocka_unit_test(a_flat_battery_is_proved_once_it_has_charged),
        cmocka_unit_test(the_proof_ends_before_another_store_runs_out),
        cmocka_unit_test(a_battery_that_an_eclipse_empties_is_not_proved),
        cmocka_unit_test(no_stretch_is_darker_than_its_bound),
        cmocka_unit_test(answers_are_the_same_bits_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
