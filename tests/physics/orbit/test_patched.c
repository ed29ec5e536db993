/* Whole flights between Kerbin and the Mun: against references, and through tangent hand-overs. */
#include "tests/physics/orbit/flight.h"
#include "tests/physics/orbit/samples.h"
#include "tests/physics/orbit/table.h"

static const double MUN_SPHERE = 2429559.1;
static const double MONTH = 2592000;

/* The table's tolerances allow for chaos and have floors. A tenth of them is asked for. */
static const double MARGIN = 0.1;

enum { WHAT = 1, BODY, TIME, TIME_TOLERANCE, STATE, POSITION_TOLERANCE = 11, VELOCITY_TOLERANCE };

static flight kerbin_and_mun(moon_sphere *mun) {
    orbital_elements elements = {.semi_major_axis = 12e6, .mean_anomaly = 1.7};
    *mun = (moon_sphere){conic_from_elements(KERBIN_GM, &elements, 0), MUN_SPHERE};
    return (flight){.gm = {KERBIN_GM, 65138398000},
                    .around = {{6e5, 84159286, mun, 1}, {2e5, MUN_SPHERE, NULL, 0}}};
}

static crossing_kind kind_named(const char *name) {
    if (strcmp(name, "soi_enter") == 0) {
        return CROSSING_ENTRY;
    }
    if (strcmp(name, "soi_exit") == 0) {
        return CROSSING_EXIT;
    }
    return strcmp(name, "impact") == 0 ? CROSSING_SURFACE : CROSSING_NONE;
}

static void check_event(flight *vessel, const table *row, int body) {
    crossing next = flight_next(vessel, MONTH);
    assert_int_equal(next.kind, kind_named(row->text[WHAT]));
    assert_int_equal(next.kind == CROSSING_ENTRY ? MOON : vessel->body, body);
    assert_near(next.time, row->number[TIME], MARGIN * row->number[TIME_TOLERANCE]);
    if (body == MOON && next.kind != CROSSING_SURFACE) {
        flight_hand_over(vessel, next.time);
    }
}

static void check_end(const flight *vessel, const table *row, int body) {
    double time = fmin(flight_next(vessel, MONTH).time, MONTH);
    assert_true((time == MONTH) == (strcmp(row->text[WHAT], "orbiting") == 0));
    assert_int_equal(vessel->body, body);
    state_vector got = conic_state_at(&vessel->orbit, time);
    state_vector want = table_state(row, STATE);
    assert_vec3_near(got.position, want.position, MARGIN * row->number[POSITION_TOLERANCE]);
    assert_vec3_near(got.velocity, want.velocity, MARGIN * row->number[VELOCITY_TOLERANCE]);
}

static void matches_the_reference_flights(void **state) {
    (void)state;
    moon_sphere mun;
    flight vessel = kerbin_and_mun(&mun);
    int flown = 0;
    table rows;
    for (table_open(&rows, TABLE_PATH("patched.csv")); table_next(&rows);) {
        int body = strcmp(rows.text[BODY], "Mun") == 0 ? MOON : PLANET;
        if (strcmp(rows.text[WHAT], "start") == 0) {
            vessel.body = body;
            vessel.orbit = conic_from_state(vessel.gm[body], table_state(&rows, STATE), 0);
        } else if (kind_named(rows.text[WHAT]) != CROSSING_NONE) {
            check_event(&vessel, &rows, body);
        } else {
            check_end(&vessel, &rows, body);
            flown++;
        }
    }
    assert_int_equal(flown, 12);
}

/* Returns a state within round-off, or a little more, of touching the Mun's sphere. */
static state_vector sample_tangent(random_source *random) {
    quat turn = random_rotation(random);
    double height = random_uniform(random, -1, 1) * sample_decades(random, -11, -3);
    double slope = random_uniform(random, -1, 1) * sample_decades(random, -17, -3);
    double speed = sample_decades(random, -1, 4);
    return (state_vector){quat_rotate(turn, (vec3){MUN_SPHERE + height, 0, 0}),
                          quat_rotate(turn, (vec3){slope * speed, speed, 0})};
}

static void tangent_hand_overs_never_loop(void **state) {
    (void)state;
    random_source random = random_start(__func__);
    moon_sphere mun;
    flight vessel = kerbin_and_mun(&mun);
    int crossed = 0;
    for (int i = 0; i < 10000; i++) {
        double start = i % 4 ? sample_decades(&random, 0, 13) : 0;
        vessel.body = MOON;
        vessel.orbit = conic_from_state(vessel.gm[MOON], sample_tangent(&random), start);
        if (random_below(&random, 2)) {
            flight_hand_over(&vessel, start);
        }
        for (int hop = 0;; hop++) {
            crossing next = flight_next(&vessel, start + 1000);
            if (next.time >= start + 1000) {
                break;
            }
            assert_int_equal(next.kind, vessel.body == MOON ? CROSSING_EXIT : CROSSING_ENTRY);
            /* Out, in and out again is the most that a graze can do. */
            assert_true(hop < 3);
            assert_true(hop == 0 || next.time > vessel.orbit.epoch);
            flight_hand_over(&vessel, next.time);
            crossed++;
        }
    }
    assert_true(crossed > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_the_reference_flights),
        cmocka_unit_test(tangent_hand_overs_never_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
