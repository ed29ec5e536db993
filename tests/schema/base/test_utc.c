/* Dates against published facts, and against ERFA's own chain of conversions with its full series.
 */
#include <erfa.h>
#include <erfam.h>
#include <float.h>
#include <stdio.h>

#include "schema/base/utc.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

static double parsed(const char *text) {
    double seconds = NAN;
    error err;
    if (utc_parse(text, &seconds, &err) != STATUS_OK) {
        fail_msg("%s", err.detail);
    }
    return seconds;
}

static void assert_formats(double seconds, const char *want) {
    char text[UTC_TEXT_SIZE];
    assert_true(utc_format(seconds, text));
    assert_string_equal(text, want);
}

static void known_dates_have_their_times(void **state) {
    (void)state;
    /* TDB is within 2 ms of TT. */
    assert_near(parsed("2017-01-01T00:00:00Z"), 6209.5 * 86400 + 69.184, 2e-3);
    assert_near(parsed("2000-01-01T11:58:55.816Z"), 0, 2e-3);
    assert_near(parsed("2017-01-01") - parsed("2016-12-31T23:59:59Z"), 2, 1e-6);
    assert_near(parsed("2017-01-01") - parsed("2016-12-31T23:59:60.75Z"), 0.25, 1e-6);
}

static void every_spelling_gives_one_time(void **state) {
    (void)state;
    const char *same[] = {"2024-03-01t00:00:00z", "2024-03-01 00:00:00Z",
                          "2024-03-01T05:30:00+05:30", "2024-02-29T00:01:00-23:59",
                          "2024-03-01T00:00:00.00000000000000000000000000001-00:00"};
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_true(utc_looks_like_date(same[i]));
        assert_near(parsed(same[i]), parsed("2024-03-01"), 0);
    }
    assert_formats(parsed("1990-12-31T15:59:60-08:00"), "1990-12-31T23:59:60Z");
    assert_formats(parsed("2017-01-01T00:59:60.5+01:00"), "2016-12-31T23:59:60.5Z");
    const char *others[] = {"", "2024", "2024-", "1e-5", "-2024", "now-1d", "1000d"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_false(utc_looks_like_date(others[i]));
    }
}

static void bad_dates_say_why(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"", "not a date"},
        {"2024-3-1", "not a date"},
        {"2024-03-01T", "not a date"},
        {"2024-03-01T12:00Z", "not a date"},
        {"2024-03-01T12:00:00.Z", "not a date"},
        {"2024-03-01T12:00:00", "ambiguous"},
        {"2024-03-01T12:00:00+24:00", "time zone"},
        {"2024-03-01T12:00:00+0200", "time zone"},
        {"2024-03-01T12:00:00Zx", "time zone"},
        {"2023-02-29", "calendar"},
        {"2100-02-29", "calendar"},
        {"2024-13-01", "calendar"},
        {"2024-03-01T24:00:00Z", "clock"},
        {"2016-12-31T23:59:61Z", "clock"},
        {"2017-12-31T23:59:60Z", "leap second"},
        {"2016-12-31T23:58:60Z", "leap second"},
        {"2016-12-31T23:59:60+01:00", "leap second"},
        {"1968-01-31T23:59:59.95Z", "skipped"},
        {"0000-12-31", "0001 to 9999"},
        {"9999-12-31T23:59:59-00:01", "0001 to 9999"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double seconds;
        error err;
        assert_int_equal(utc_parse(cases[i][0], &seconds, &err), STATUS_INVALID);
        assert_contains(err.detail, cases[i][0]);
        assert_contains(err.detail, cases[i][1]);
    }
}

static void edges_read_back_and_round(void **state) {
    (void)state;
    const char *texts[] = {"0001-01-01T00:00:00Z",        "9999-12-31T23:59:59.9999Z",
                           "1959-12-31T23:59:59.999999Z", "1960-01-01T00:00:00Z",
                           "1971-12-31T23:59:60.1Z",      "1972-01-01T00:00:00Z",
                           "2016-12-31T23:59:60.999999Z", "2020-10-10T10:10:10.000001Z"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_formats(parsed(texts[i]), texts[i]);
    }
    assert_formats(parsed("2016-12-31T23:59:59.9999998Z"), "2016-12-31T23:59:60Z");
    assert_formats(parsed("2016-12-31T23:59:60.9999998Z"), "2017-01-01T00:00:00Z");
    assert_formats(parsed("2017-12-31T23:59:59.9999998Z"), "2018-01-01T00:00:00Z");
    const double outside[] = {NAN, INFINITY, -DBL_MAX, parsed(texts[0]) - 1, parsed(texts[1]) + 1};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        char text[UTC_TEXT_SIZE];
        assert_false(utc_format(outside[i], text));
    }
}

static double by_erfa(int year, int month, int day, int hour, int minute, double second) {
    double whole, part;
    assert_true(eraDtf2d("UTC", year, month, day, hour, minute, second, &whole, &part) >= 0);
    eraUtctai(whole, part, &whole, &part);
    eraTaitt(whole, part, &whole, &part);
    return (whole - ERFA_DJ00) * ERFA_DAYSEC +
           (part * ERFA_DAYSEC + eraDtdb(whole, part, 0, 0, 0, 0));
}

static void check_random_dates(random_source *source, int first_year, int last_year, int digits) {
    for (int i = 0; i < 3000; i++) {
        int year = first_year + random_below(source, last_year - first_year + 1);
        int month = 1 + random_below(source, 12), day = 1 + random_below(source, 28);
        int hour = random_below(source, 24), minute = random_below(source, 60);
        double unit = pow(10, -digits);
        double second = (10 * random_below(source, (int)(5.9 / unit)) + 7) * unit;
        char text[64];
        snprintf(text, sizeof text, "%04d-%02d-%02dT%02d:%02d:%0*.*fZ", year, month, day, hour,
                 minute, digits + 3, digits, second);
        double seconds = parsed(text);
        /* The cubic's error in the monthly term of TDB - TT, and one rounding. */
        assert_near(seconds, by_erfa(year, month, day, hour, minute, second),
                    5e-8 + DBL_EPSILON * fabs(seconds));
        assert_formats(seconds, text);
    }
}

static void random_dates_match_erfa_and_read_back(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    check_random_dates(&source, 1959, 2030, 6);
    check_random_dates(&source, 1728, 2271, 6);
    check_random_dates(&source, 1, 9999, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_dates_have_their_times),
        cmocka_unit_test(every_spelling_gives_one_time),
        cmocka_unit_test(bad_dates_say_why),
        cmocka_unit_test(edges_read_back_and_round),
        cmocka_unit_test(random_dates_match_erfa_and_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
