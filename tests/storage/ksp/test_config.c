/* The ConfigNode parser: its syntax, the places that it keeps, and what it refuses. */
#include <string.h>

#include "schema/base/buffer.h"
#include "storage/ksp/values.h"
#include "tests/support/check.h"

static void keeps_order_lines_and_bytes(void **state) {
    (void)state;
    const char *text = "\xef\xbb\xbf"
                       "A // note { }\r\n{\r\n\tmy key =  x = y \r\n\thttp://a = b\r\n\tempty =\r\n"
                       "\tB { n = 1 } B { n = 2 }\r\n}";
    arena memory = {0};
    config_entry root;
    error err;
    assert_int_equal(config_parse(text, strlen(text), &root, &memory, &err), STATUS_OK);
    const config_entry *outer = config_node(&root, "A");
    assert_int_equal(outer->line, 1);
    assert_ptr_equal(outer->text.start, text + 3);
    assert_int_equal(outer->text.length, strlen(text) - 3);
    const config_entry *value = config_value(outer, "my key");
    assert_int_equal(value->line, 3);
    assert_ptr_equal(value->text.start, strstr(text, "x = y"));
    assert_int_equal(value->text.length, 5);
    assert_true(config_value_is(outer, "empty", ""));
    assert_null(config_value(outer, "B"));
    assert_int_equal(config_count(config_node(outer, "B")), 2);
    assert_true(config_span_is(config_next(config_node(outer, "B"))->text, "B { n = 2 }"));
    arena_release(&memory);
}

static void expect_refusal(const char *text, size_t length, int line, const char *cause) {
    arena memory = {0};
    config_entry root;
    error err;
    assert_int_not_equal(config_parse(text, length, &root, &memory, &err), STATUS_OK);
    assert_int_equal(err.line, line);
    assert_contains(err.detail, cause);
    arena_release(&memory);
}

static void refuses_with_the_line(void **state) {
    (void)state;
    expect_refusal("A\n{\nB\n{\nk = v", 13, 3, "\"B\" is never closed");
    expect_refusal("A { }\n}", 7, 2, "closes no block");
    expect_refusal("k = v\n\0\0", 8, 2, "zero byte");
    buffer deep = {0};
    for (int i = 0; i < 1000; i++) {
        buffer_append_text(&deep, "A {\n");
    }
    expect_refusal(deep.bytes, deep.length, CONFIG_MOST_DEPTH + 1, "nested");
    buffer_release(&deep);
}

static void refuses_too_many_entries_before_it_builds_any(void **state) {
    (void)state;
    const size_t length = 2 * ((size_t)CONFIG_MOST_ENTRIES + 1);
    char *text = test_malloc(length);
    for (size_t i = 0; i < length; i++) {
        text[i] = i % 2 ? '\n' : '=';
    }
    arena memory = {0};
    config_entry root;
    error err;
    assert_int_equal(config_parse(text, length, &root, &memory, &err), STATUS_TOO_LARGE);
    assert_contains(err.detail, "limit of 16777216");
    assert_int_equal(arena_size(&memory), 0);
    test_free(text);
}

static void reads_numbers_as_the_game_writes_them(void **state) {
    (void)state;
    const char *text = "v = -2.5E-07, NaN,-Infinity\ncomma = 1,5\nword = 12kg";
    arena memory = {0};
    config_entry root;
    error err;
    double numbers[4];
    assert_int_equal(config_parse(text, strlen(text), &root, &memory, &err), STATUS_OK);
    assert_int_equal(config_numbers(&root, "v", numbers, 3, &err), STATUS_OK);
    assert_true(numbers[0] == -2.5e-7 && isnan(numbers[1]) && numbers[2] == -INFINITY);
    assert_int_equal(config_numbers(&root, "v", numbers, 4, &err), STATUS_INVALID);
    assert_int_equal(config_numbers(&root, "comma", numbers, 1, &err), STATUS_INVALID);
    assert_int_equal(config_numbers(&root, "word", numbers, 1, &err), STATUS_INVALID);
    assert_int_equal(err.line, 3);
    arena_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_order_lines_and_bytes),
        cmocka_unit_test(refuses_with_the_line),
        cmocka_unit_test(refuses_too_many_entries_before_it_builds_any),
        cmocka_unit_test(reads_numbers_as_the_game_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
