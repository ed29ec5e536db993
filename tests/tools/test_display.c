/* Units, safe text, tables, and the judging of URLs. No request is made. */
#include <locale.h>

#include "schema/base/duration.h"
#include "schema/base/terminal.h"
#include "schema/base/units.h"
#include "tests/support/check.h"
#include "tests/support/random.h"
#include "tools/cli/client/url.h"
#include "tools/cli/display/table.h"

static void quantities_keep_four_digits(void **state) {
    (void)state;
    assert_string_equal(units_distance(99999.99999).text, "100.0 km");
    assert_string_equal(units_distance(999999).text, "1.000 Mm");
    assert_string_equal(units_distance(-12.345678).text, "-12.35 m");
    assert_string_equal(units_distance(-1e-10).text, "0 m");
    assert_string_equal(units_distance(1e30).text, "1e+18 Tm");
    assert_string_equal(units_distance(NAN).text, "-");
    assert_string_equal(units_speed(2246.14).text, "2.246 km/s");
    assert_string_equal(units_mass(2970000).text, "2970 t");
    assert_string_equal(units_count(1, "event").text, "1 event");
    assert_string_equal(units_count(0, "event").text, "0 events");
}

static void durations_read_back_to_the_millisecond(void **state) {
    (void)state;
    assert_string_equal(units_duration(109800).text, "1d 6h 30m");
    assert_string_equal(units_duration(-0.0001).text, "0s");
    assert_string_equal(units_duration(-59.9996).text, "-1m");
    assert_string_equal(units_duration(31536000.02).text, "1y 0.02s");
    random_source source = random_start(__func__);
    for (int i = 0; i < 1000; i++) {
        double seconds = random_uniform(&source, -1, 1) * pow(10, random_uniform(&source, -3, 13));
        double again = 0;
        error err;
        assert_int_equal(duration_parse(units_duration(seconds).text, &again, &err), STATUS_OK);
        /* Half a millisecond, and the rounding of five terms. */
        assert_near(again, seconds, 0.0005 + 1e-15 * fabs(seconds));
    }
}

static void rough_durations_never_say_more_than_there_is(void **state) {
    (void)state;
    assert_string_equal(units_rough_duration(4 * 86400 - 1, 2).text, "3d 23h");
    assert_string_equal(units_rough_duration(4 * 86400 - 1e-9, 2).text, "4d");
    assert_string_equal(units_rough_duration(86400 + 3599, 2).text, "1d");
    assert_string_equal(units_rough_duration(3661, 2).text, "1h 1m");
    assert_string_equal(units_rough_duration(-3599.9, 2).text, "-59m 59s");
    assert_string_equal(units_rough_duration(31536000 + 90061, 4).text, "1y 1d 1h 1m");
    assert_string_equal(units_rough_duration(0.4, 2).text, "0s");
}

static void funds_are_grouped_by_thousands(void **state) {
    (void)state;
    assert_string_equal(units_funds(1234567.89).text, "1,234,568");
    assert_string_equal(units_funds(-100000).text, "-100,000");
    assert_string_equal(units_funds(12.5).text, "12.50");
    assert_string_equal(units_funds(0).text, "0");
}

static void control_characters_are_shown_and_not_sent(void **state) {
    (void)state;
    buffer out = {0};
    terminal_append(&out, "a\x1b[2J\n\xc2\x9b\xff\xe2\x80\xa8月", TERMINAL_ANY_WIDTH);
    assert_string_equal(buffer_text(&out), "a\\u001b[2J\\u000a\\u009b\xef\xbf\xbd\\u2028月");
    buffer_clear(&out);
    assert_int_equal(terminal_append(&out, "月月月", 5), 5);
    assert_string_equal(buffer_text(&out), "月月…");
    buffer_release(&out);
}

static void columns_line_up_by_width_on_the_screen(void **state) {
    (void)state;
    static const char *const cells[] = {"月月月", "1", "x", "e\xcc\x81", "22222", NULL};
    table grid = {.headings = (const char *const[]){"NAME", ">N", "LAST", NULL}};
    buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        table_add(&grid, cells[i]);
    }
    table_finish(&grid, "", &out);
    assert_string_equal(buffer_text(&out), "NAME        N  LAST\n"
                                           "月月月      1  x\n"
                                           "e\xcc\x81       22222  -\n");
    buffer_release(&out);
}

static void only_this_machine_counts_as_loopback(void **state) {
    (void)state;
    assert_int_equal(url_classify("http://127.0.0.1:7070"), URL_LOOPBACK_HTTP);
    assert_int_equal(url_classify("HTTP://LocalHost/base/"), URL_LOOPBACK_HTTP);
    assert_int_equal(url_classify("http://[::1]:1"), URL_LOOPBACK_HTTP);
    assert_int_equal(url_classify("https://127.0.0.1"), URL_LOOPBACK_HTTPS);
    assert_int_equal(url_classify("http://127.0.0.1.saves.invalid"), URL_ELSEWHERE);
    assert_int_equal(url_classify("http://127.0.0.1:80@saves.invalid"), URL_ELSEWHERE);
    assert_int_equal(url_classify("http://127.0.0.1/?a"), URL_UNUSABLE);
    assert_int_equal(url_classify("127.0.0.1:7070"), URL_UNUSABLE);
    assert_int_equal(url_classify("ftp://127.0.0.1"), URL_UNUSABLE);
    assert_int_equal(url_classify(""), URL_UNUSABLE);
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantities_keep_four_digits),
        cmocka_unit_test(durations_read_back_to_the_millisecond),
        cmocka_unit_test(rough_durations_never_say_more_than_there_is),
        cmocka_unit_test(funds_are_grouped_by_thousands),
        cmocka_unit_test(control_characters_are_shown_and_not_sent),
        cmocka_unit_test(columns_line_up_by_width_on_the_screen),
        cmocka_unit_test(only_this_machine_counts_as_loopback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
