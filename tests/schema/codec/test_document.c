/* JSON text to trees: encodings, limits and merge patches. */
#include <uchar.h>

#include "schema/base/buffer.h"
#include "schema/codec/document.h"
#include "tests/schema/samples.h"

static void assert_reads_as_name(const char *bytes, size_t length) {
    json_t *tree = NULL;
    error err;
    assert_int_equal(document_parse(bytes, length, &tree, &err), STATUS_OK);
    assert_string_equal(json_string_value(tree), "Ё月🚀");
    json_decref(tree);
}

static void reads_each_encoding_with_and_without_a_mark(void **state) {
    (void)state;
    static const char narrow[] = "\ufeff\"Ё月🚀\"";
    static const char16_t wide[] = u"\ufeff\"Ё月🚀\"";
    assert_reads_as_name(narrow, sizeof narrow - 1);
    assert_reads_as_name(narrow + 3, sizeof narrow - 4);
    for (size_t big = 0; big < 2; big++) {
        char bytes[sizeof wide - 2];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (char)(wide[i / 2] >> (i % 2 == big ? 0 : 8));
        }
        assert_reads_as_name(bytes, sizeof bytes);
        assert_reads_as_name(bytes + 2, sizeof bytes - 2);
        json_t *tree = NULL;
        error err;
        assert_int_equal(document_parse(bytes, sizeof bytes - 1, &tree, &err), STATUS_UNREADABLE);
    }
}

static void refuses_broken_text_with_its_line(void **state) {
    (void)state;
    static const char *const texts[] = {"{\"a\":1,\n\"a\":2}", "[\n\"\xff\"]", "[\nNaN]",
                                        "[\n1e999]", "{}\n{}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        json_t *tree = NULL;
        error err;
        assert_int_equal(document_parse(texts[i], strlen(texts[i]), &tree, &err),
                         STATUS_UNREADABLE);
        assert_int_equal(err.line, 2);
    }
}

static void bounds_depth_but_not_brackets_in_text(void **state) {
    (void)state;
    for (int depth = DOCUMENT_MOST_DEPTH; depth <= DOCUMENT_MOST_DEPTH + 1; depth++) {
        buffer text = {0};
        for (int i = -depth; i <= depth; i++) {
            const char *bracket = i < 0 ? "[" : "]";
            buffer_append_text(&text, i == 0 ? "\"\\\"[[\"" : bracket);
        }
        json_t *tree = NULL;
        error err;
        assert_int_equal(document_parse_sparingly(text.bytes, text.length, &tree, &err),
                         depth > DOCUMENT_MOST_DEPTH ? STATUS_TOO_LARGE : STATUS_OK);
        json_decref(tree);
        buffer_release(&text);
    }
}

static void merges_objects_and_replaces_the_rest(void **state) {
    (void)state;
    arena memory = {0};
    error err;
    json_t *target = json_loads(quoted("{'a':{'x':1,'y':2},'b':[1,2],'c':3}", &memory), 0, NULL);
    json_t *patch = json_loads(quoted("{'a':{'x':null},'b':[3],'c':{'z':null}}", &memory), 0, NULL);
    json_t *merged = json_loads(quoted("{'a':{'y':2},'b':[3],'c':{}}", &memory), 0, NULL);
    assert_int_equal(document_merge(target, patch, &err), STATUS_OK);
    assert_true(json_equal(target, merged));
    assert_int_equal(document_merge(target, json_null(), &err), STATUS_INVALID);
    json_decref(target);
    json_decref(patch);
    json_decref(merged);
    arena_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_encoding_with_and_without_a_mark),
        cmocka_unit_test(refuses_broken_text_with_its_line),
        cmocka_unit_test(bounds_depth_but_not_brackets_in_text),
        cmocka_unit_test(merges_objects_and_replaces_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
