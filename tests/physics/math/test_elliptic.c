/* Elliptic functions and integrals against values from mpmath at 260 digits. */
#include <float.h>

#include "physics/math/elliptic.h"
#include "tests/support/check.h"

/* A dozen transformations or duplications cost about a rounding each. */
static const double ROUND_OFF = 16 * DBL_EPSILON;

static const struct {
    double u, complement, n;
    elliptic_point point;
    double third_kind;
} CASES[] = {
    {0.7, 1, 0.5, {0.644217687237691, 0.7648421872844885, 1.0}, 0.09206144277561491},
    {0.3,
     0.9,
     0,
     {0.2947185013226463, 0.9555841171650632, 0.9917140671311693},
     0.008810320428055567},
    {-1.2,
     0.5,
     1,
     {-0.8618163432148742, 0.5072204555888319, 0.6655482273478058},
     -0.25956678722399074},
    {2.9,
     0.1,
     0.25,
     {0.9961193963285645, 0.08801220516505752, 0.13292361255787483},
     1.5866912717537298},
    {0.01,
     1e-08,
     1,
     {0.00999966667999946, 0.9999500020832486, 0.9999500020832486},
     3.3330000387252743e-07},
    {15.0,
     1e-08,
     0.5,
     {0.9999999999998129, 6.117637782864387e-07, 6.118455037207504e-07},
     9.419720165755349},
    {19.5, 1e-08, 1e-09, {1.0, 3.118191063471287e-09, 1.0474880214509004e-08}, 18.499999981833334},
    {1.5,
     1e-70,
     0.75,
     {0.9051482536448664, 0.4250960349422805, 0.4250960349422805},
     0.41846555747511577},
    {-120.0, 1e-70, 1, {-1.0, 1.5335296147444e-52, 1.5335296147444e-52}, -59.60730091830128},
};

static void test_functions_keep_their_relative_accuracy(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        elliptic_point got = elliptic_functions(CASES[i].u, CASES[i].complement);
        elliptic_point want = CASES[i].point;
        /* Rounding u moves cn and dn by up to u dn times as much. */
        double tolerance = ROUND_OFF * (1 + fabs(CASES[i].u)) * want.dn;
        assert_near(got.sn, want.sn, ROUND_OFF * fabs(want.sn));
        assert_near(got.cn, want.cn, tolerance);
        assert_near(got.dn, want.dn, tolerance);
    }
}

static void test_integrals(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_near(elliptic_argument(CASES[i].point) / CASES[i].u, 1, ROUND_OFF);
        assert_near(elliptic_third_kind(CASES[i].point, CASES[i].n) / CASES[i].third_kind, 1,
                    ROUND_OFF);
    }
}

static void test_quarter_periods(void **state) {
    (void)state;
    const double cases[][2] = {{1, PI / 2},
                               {0.5, 2.1565156474996434},
                               {1e-8, 19.806975105072258},
                               {1e-70, 162.56725087070308}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        double complement = cases[i][0], quarter = cases[i][1];
        assert_near(elliptic_argument((elliptic_point){1, 0, complement}) / quarter, 1, ROUND_OFF);
        assert_near(elliptic_functions(quarter, complement).dn / complement, 1,
                    quarter * ROUND_OFF);
        assert_near(elliptic_functions(2 * quarter, complement).cn, -1, quarter * ROUND_OFF);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_functions_keep_their_relative_accuracy),
        cmocka_unit_test(test_integrals),
        cmocka_unit_test(test_quarter_periods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
