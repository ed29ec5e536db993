/* Whole files and folders: caps, order, and what must not be overwritten or followed. */
#include "tests/storage/folder/scratch.h"

static void creates_once_and_reads_under_a_cap(void **state) {
    scratch *s = *state;
    buffer text = {0};
    buffer_append_text(&text, "four");
    assert_int_equal(file_create("file", &text, &s->err), STATUS_OK);
    assert_int_equal(file_create("file", &text, &s->err), STATUS_STORAGE);
    assert_int_equal(file_read("file", 3, &text, &s->err), STATUS_TOO_LARGE);
    assert_int_equal(file_read("none", 4, &text, &s->err), STATUS_NOT_FOUND);
    assert_int_equal(file_read("file", 4, &text, &s->err), STATUS_OK);
    assert_string_equal(text.bytes, "fourfour");
    buffer_release(&text);
    char path[PATH_MAX];
    assert_int_equal(path_format(path, &s->err, "%*s", PATH_MAX, ""), STATUS_STORAGE);
}

static void lists_bytewise_and_removes_without_following_links(void **state) {
    scratch *s = *state;
    text_list names;
    assert_int_equal(folder_create("kept/inner", &s->err), STATUS_OK);
    assert_int_equal(folder_create("tree/a/deep", &s->err), STATUS_OK);
    assert_int_equal(symlink("../kept", "tree/Z"), 0);
    assert_false(path_is_folder("tree/Z"));
    assert_int_equal(folder_list("tree", &names, &s->memory, &s->err), STATUS_OK);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "Z");
    assert_int_equal(folder_remove("tree", &s->err), STATUS_OK);
    assert_true(!path_exists("tree") && path_is_folder("kept/inner"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(creates_once_and_reads_under_a_cap),
        SCRATCH_TEST(lists_bytewise_and_removes_without_following_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
