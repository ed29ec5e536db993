/* Edits to ConfigNode text. */
#include <string.h>

#include "storage/ksp/writing/patch.h"
#include "tests/support/check.h"

typedef struct bench {
    arena memory;
    config_entry root;
    config_patch patch;
    error err;
} bench;

static void begin(bench *work, const char *text) {
    *work = (bench){0};
    assert_int_equal(config_parse(text, strlen(text), &work->root, &work->memory, &work->err), 0);
    work->patch = (config_patch){.source = work->root.text, .memory = &work->memory};
}

static void end(bench *work, const char *wanted) {
    buffer out = {0};
    assert_int_equal(patch_apply(&work->patch, &out, &work->err), wanted ? 0 : STATUS_CONFLICT);
    if (wanted) {
        assert_string_equal(buffer_text(&out), wanted);
    }
    buffer_release(&out);
    arena_release(&work->memory);
}

static void only_the_values_change(void **state) {
    (void)state;
    bench work;
    begin(&work, "\xef\xbb\xbfx  =  1 // one\r\n\ty = 2.50\r\nz = a");
    patch_text(&work.patch, config_value(&work.root, "z"), "b = c", &work.err);
    patch_number(&work.patch, config_value(&work.root, "y"), 2.5, &work.err);
    patch_number(&work.patch, config_value(&work.root, "x"), 0.1 + 0.2, &work.err);
    end(&work, "\xef\xbb\xbfx  =  0.30000000000000004 // one\r\n\ty = 2.50\r\nz = b = c");
}

static void a_removal_takes_only_lines_of_its_own(void **state) {
    (void)state;
    bench work;
    begin(&work, "x = 1\r\n\tA\r\n\t{\r\n\t}\r\n\tB { }\r\nC { } D {\r\n} // kept\r\n");
    patch_remove(&work.patch, config_node(&work.root, "B"), &work.err);
    patch_remove(&work.patch, config_node(&work.root, "A"), &work.err);
    patch_remove(&work.patch, config_node(&work.root, "D"), &work.err);
    end(&work, "x = 1\r\nC { }  // kept\r\n");
}

static void what_would_break_the_file_is_refused(void **state) {
    (void)state;
    static const char *const texts[] = {"a{", "}", "a//b", "a\nb", "a\rb"};
    bench work;
    begin(&work, "\nx = 1\n");
    const config_entry *value = config_value(&work.root, "x");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(patch_text(&work.patch, value, texts[i], &work.err), STATUS_INVALID);
    }
    assert_int_equal(patch_number(&work.patch, value, NAN, &work.err), STATUS_INVALID);
    assert_int_equal(patch_number(&work.patch, value, INFINITY, &work.err), STATUS_INVALID);
    assert_int_equal(work.err.line, 2);
    end(&work, "\nx = 1\n");

    begin(&work, "A\n{\nx = 1\n}\n");
    patch_number(&work.patch, config_node(&work.root, "A")->first, 2, &work.err);
    patch_remove(&work.patch, config_node(&work.root, "A"), &work.err);
    end(&work, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_values_change),
        cmocka_unit_test(a_removal_takes_only_lines_of_its_own),
        cmocka_unit_test(what_would_break_the_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
