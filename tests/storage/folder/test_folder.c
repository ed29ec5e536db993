/* The save folder: round trips, edits by hand, and what is refused. */
#include "tests/storage/folder/scratch.h"

static void reads_back_what_was_written(void **state) {
    scratch *s = *state;
    assert_int_equal(folder_write("save", &s->old, &s->err), STATUS_OK);
    assert_true(save_holds(s, &s->old));
    assert_int_equal(folder_write("save/", &s->new, &s->err), STATUS_OK);
    assert_true(save_holds(s, &s->new));
    assert_false(path_exists("save/catalog.json") || path_exists("save/vessels/gone"));
    text_list names;
    assert_int_equal(folder_list("save/vessels/ship", &names, &s->memory, &s->err), STATUS_OK);
    const char *expected[] = {"_vessel.json", "graph.json", "islands.json", "parts.json"};
    assert_int_equal(names.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(names.items[i], expected[i]);
    }
}

static void takes_ids_from_names_and_ignores_strays(void **state) {
    scratch *s = *state;
    assert_int_equal(folder_write("save", &s->old, &s->err), STATUS_OK);
    put_file("save/designs/a.json", "{\"parts\":" PARTS_JSON "}");
    put_file("save/vessels/ship/_vessel.json", "{" MOTION_JSON "}");
    put_file("save/events.jsonl", EVENT_JSON "\r\n\r\n" EVENT_JSON);
    put_file("save/designs/a.json~", "junk");
    put_file("save/designs/._a.json", "junk");
    put_file("save/vessels/.DS_Store", "junk");
    assert_true(save_holds(s, &s->old));
    put_file("save/_save.json", "{}");
    s->old.save.id = "save";
    assert_true(save_holds(s, &s->old));
}

static void names_the_file_and_place_of_a_fault(void **state) {
    static const char *const cases[][3] = {
        {"save/_save.json", "{\"warp\":1,\"format\":2}", "_save.json: /format: format 2"},
        {"save/vessels/ship/_vessel.json", "{\"warp\":1,\"format\":3}", "/format: format 3"},
        {"save/vessels/ship/_vessel.json", "{\"id\":\"boat\"}", "ship/_vessel.json: /id"},
        {"save/vessels/ship/parts.json", "[{\"mas\":1}]", "parts.json: /0/mas"},
        {"save/vessels/ship/graph.json", "{\n<<<<<<<", "graph.json: line 2"},
        {"save/designs/a.json", DESIGN_JSON("b"), "a.json: /id"},
        {"save/events.jsonl", EVENT_JSON "\n\n{}", "events.jsonl: line 3: /time"},
        {"save/designs/my tug.json", "{}", "must be an id"},
    };
    scratch *s = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[ERROR_TEXT_SIZE];
        archive_record archive;
        assert_int_equal(folder_write("save", &s->old, &s->err), STATUS_OK);
        put_file(cases[i][0], cases[i][1]);
        assert_int_not_equal(folder_read("save", &archive, &s->memory, &s->err), STATUS_OK);
        assert_contains(error_describe(&s->err, text), cases[i][2]);
    }
}

static void refuses_a_vessel_that_lost_a_file(void **state) {
    scratch *s = *state;
    archive_record archive;
    assert_int_equal(folder_write("save", &s->old, &s->err), STATUS_OK);
    assert_int_equal(file_remove("save/vessels/ship/_vessel.json", &s->err), STATUS_OK);
    assert_int_equal(folder_read("save", &archive, &s->memory, &s->err), STATUS_NOT_FOUND);
    assert_contains(s->err.detail, "ship/_vessel.json");
}

static void refuses_a_foreign_folder_and_bad_ids(void **state) {
    scratch *s = *state;
    archive_record archive;
    put_file("catalog.json", "someone else's");
    assert_int_equal(folder_write(".", &s->old, &s->err), STATUS_CONFLICT);
    assert_int_equal(folder_read(".", &archive, &s->memory, &s->err), STATUS_UNREADABLE);
    assert_int_equal(folder_write("save", &s->old, &s->err), STATUS_OK);
    s->new.vessels.items[0].vessel.id = "../ship";
    assert_int_equal(folder_write("save", &s->new, &s->err), STATUS_INVALID);
    assert_false(path_exists("save/.vesseld-writing"));
    assert_true(save_holds(s, &s->old));
}

static void readers_share_and_writers_exclude(void **state) {
    scratch *s = *state;
    archive_record archive;
    int lock = -1;
    assert_int_equal(folder_write("save", &s->old, &s->err), STATUS_OK);
    assert_int_equal(folder_lock("save", false, &lock, &s->err), STATUS_OK);
    assert_int_equal(folder_write("save", &s->new, &s->err), STATUS_BUSY);
    assert_true(save_holds(s, &s->old));
    close(lock);
    assert_int_equal(folder_lock("save", true, &lock, &s->err), STATUS_OK);
    assert_int_equal(folder_read("save", &archive, &s->memory, &s->err), STATUS_BUSY);
    close(lock);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(reads_back_what_was_written),
        SCRATCH_TEST(takes_ids_from_names_and_ignores_strays),
        SCRATCH_TEST(names_the_file_and_place_of_a_fault),
        SCRATCH_TEST(refuses_a_vessel_that_lost_a_file),
        SCRATCH_TEST(refuses_a_foreign_folder_and_bad_ids),
        SCRATCH_TEST(readers_share_and_writers_exclude),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
