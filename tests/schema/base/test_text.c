/* Durations, times, numbers, ids and UTF-8, as people and programs write them. */
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/duration.h"
#include "schema/base/number.h"
#include "schema/base/text.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

static void reads_durations(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double seconds;
    } good[] = {{"90m", 5400},    {"1d 6h", 108000}, {"1d+6h", 108000},
                {"-1m 30s", -90}, {"1.5e3", 1500},   {"2w", 1209600},
                {"1y", 31536000}, {"1kd", 21600},    {" 1KY ", 9201600}};
    static const char *const bad[] = {"",    "h",   "1d 6", "1M",  "1d -6h",
                                      "--1", "nan", "0x10", "1,5h"};
    double seconds = 0;
    error err;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_int_equal(duration_parse(good[i].text, &seconds, &err), STATUS_OK);
        assert_near(seconds, good[i].seconds, 0);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(duration_parse(bad[i], &seconds, &err), STATUS_INVALID);
    }
}

static void resolves_moments(void **state) {
    (void)state;
    moment when;
    double time = 0;
    error err;
    assert_int_equal(moment_parse("now - 1h", &when, &err), STATUS_OK);
    assert_int_equal(moment_resolve(when, (timeline){4000, NAN}, &time, &err), STATUS_OK);
    assert_near(time, 400, 0);
    assert_int_equal(moment_resolve(when, (timeline){-TIME_LIMIT, NAN}, &time, &err),
                     STATUS_INVALID);
    assert_int_equal(moment_parse("nowhere", &when, &err), STATUS_INVALID);
}

static void writes_numbers_short_and_exact(void **state) {
    (void)state;
    assert_string_equal(number_format(0.1).text, "0.1");
    assert_string_equal(number_format(-0.0).text, "0");
    assert_string_equal(number_format(999999999999999).text, "999999999999999");
    assert_string_equal(number_format(1e15).text, "1e15");
    assert_string_equal(number_format(DBL_TRUE_MIN).text, "5e-324");
    random_source source = random_start(__func__);
    for (int i = 0; i < 10000; i++) {
        double value = ldexp(random_uniform(&source, -1, 1), random_below(&source, 2040) - 1020);
        number_text text = number_format(value);
        double back = 0;
        assert_int_equal(number_parse(text.text, &back), strlen(text.text));
        assert_true(back == value && strtod(text.text, NULL) == value);
    }
}

static void tells_ids_and_utf8(void **state) {
    (void)state;
    static const char *const not_ids[] = {"", "..", "-a", "a/b", "a b", "é"};
    /* A lone continuation, an overlong form, a surrogate, past U+10FFFF, and cut short. */
    static const char *const not_utf8[] = {"\x80", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
                                           "\xe6\x9c"};
    for (size_t i = 0; i < COUNT_OF(not_ids); i++) {
        assert_false(text_is_id(not_ids[i]));
    }
    for (size_t i = 0; i < COUNT_OF(not_utf8); i++) {
        assert_int_equal(text_utf8_length(not_utf8[i]), 0);
    }
    char longest[ID_SIZE + 1] = "";
    memset(longest, 'a', ID_SIZE);
    assert_true(!text_is_id(longest) && text_is_id(longest + 1) && text_is_id("0_a-B.c"));
    assert_int_equal(text_utf8_length("月"), 3);
    assert_int_equal(text_utf8_length("🚀"), 4);
}

static void mends_each_byte_that_is_not_utf8(void **state) {
    (void)state;
    arena memory = {0};
    const char *sound = "Ёлка 月 🚀";
    assert_ptr_equal(text_mend(sound, &memory), sound);
    assert_string_equal(text_mend("\x80 月 \xff!\xe6\x9c", &memory),
                        "\uFFFD 月 \uFFFD!\uFFFD\uFFFD");
    arena_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_durations),
        cmocka_unit_test(resolves_moments),
        cmocka_unit_test(writes_numbers_short_and_exact),
        cmocka_unit_test(tells_ids_and_utf8),
        cmocka_unit_test(mends_each_byte_that_is_not_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
