/* Long orbits under J2 and under thrust, against a Taylor integrator that worked in 128 bits. These
 * are what INTEGRATOR_TOLERANCE is set by. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "physics/integrator/integrator.h"
#include "tests/support/check.h"

#define STANDARD_GRAVITY 9.80665
#define MARGIN 5

enum { VALUES = 7, MASS = 6, FLIGHTS = 12, STEPS_BETWEEN_ANCHORS = 256 };

typedef struct flight {
    double mu, radius, j2, thrust, isp, time;
    double first[VALUES], last[VALUES];
    double position_tolerance, velocity_tolerance;
} flight;

static vec3 vector_of(const double *values) {
    return (vec3){values[0], values[1], values[2]};
}

static void flight_rates(const void *context, double time, const double *values, double *rates) {
    (void)time;
    const flight *law = context;
    double r = vec3_length(vector_of(values));
    double k = 1.5 * law->j2 * law->radius * law->radius / (r * r);
    double w = 5 * values[2] * values[2] / (r * r);
    double push = law->thrust / values[MASS] / vec3_length(vector_of(values + 3));
    for (int i = 0; i < 3; i++) {
        double oblateness = 1 + k * ((i == 2 ? 3 : 1) - w);
        rates[i] = values[3 + i];
        rates[3 + i] = push * values[3 + i] - law->mu / (r * r * r) * values[i] * oblateness;
    }
    rates[MASS] = -law->thrust / (law->isp * STANDARD_GRAVITY);
}

static bool read_flight(FILE *file, flight *row) {
    char line[1024];
    if (!fgets(line, sizeof line, file)) {
        return false;
    }
    double numbers[sizeof *row / sizeof(double)];
    char *cursor = strchr(line, ',');
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        numbers[i] = strtod(cursor + 1, &cursor);
    }
    memcpy(row, numbers, sizeof *row);
    return true;
}

/* Begins again at `fraction` of every 256th step, unless that is NaN. */
static void fly(const flight *row, double fraction, double *values) {
    ode system = {VALUES, flight_rates, row, 3, {{3, 1}, {3, 1e-3}, {1, 1}}, INTEGRATOR_TOLERANCE};
    integrator run;
    integrator_begin(&run, &system, row->first, 0);
    double left = row->time;
    while (run.end < left) {
        if (run.steps == STEPS_BETWEEN_ANCHORS && !isnan(fraction)) {
            double later = left - (run.start + fraction * (run.end - run.start));
            integrator_values_at(&run, &system, left - later, values);
            integrator_begin(&run, &system, values, run.next_step);
            left = later;
        }
        assert_true(integrator_step(&run, &system, INFINITY));
    }
    integrator_values_at(&run, &system, left, values);
}

static void check_flights(double fraction) {
    FILE *file = fopen(SOURCE_DIR "/tests/data/orbit/perturbed.csv", "r");
    assert_non_null(file);
    char header[256];
    assert_non_null(fgets(header, sizeof header, file));
    int count = 0;
    for (flight row; read_flight(file, &row); count++) {
        double got[VALUES];
        fly(&row, fraction, got);
        assert_vec3_near(vector_of(got), vector_of(row.last), row.position_tolerance / MARGIN);
        assert_vec3_near(vector_of(got + 3), vector_of(row.last + 3),
                         row.velocity_tolerance / MARGIN);
        /* The mass falls steadily, so only each anchor's rounding is lost. */
        assert_near(got[MASS], row.last[MASS], 1e-14 * row.last[MASS]);
    }
    fclose(file);
    assert_int_equal(count, FLIGHTS);
}

static void unbroken_flights_match(void **state) {
    (void)state;
    check_flights(NAN);
}

static void flights_begun_again_from_dense_output_match(void **state) {
    (void)state;
    for (int eighths = 1; eighths <= 8; eighths++) {
        check_flights(eighths / 8.0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unbroken_flights_match),
        cmocka_unit_test(flights_begun_again_from_dense_output_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
