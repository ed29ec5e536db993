/* KSP files sent as they are. What the command line makes of the same file is the reference. */
#include "tests/storage/ksp/game.h"
#include "tests/support/service.h"

#define SFS "/v1/saves/a/import/sfs"
#define CRAFT "/v1/saves/a/import/craft"

static service start_with_gamedata(workspace *space) {
    return service_start(space, WORDS("--gamedata", GAME_DATA));
}

static json_t *upload(const service *running, int code, const char *path, const char *file) {
    return service_expect(running, code, "POST", path,
                          workspace_read(running->process.space, file));
}

static http_reply upload_with(const service *running, const char *path, const char *file,
                              const char *header) {
    const char *text = workspace_read(running->process.space, file);
    return service_send(running, "POST", path, text, strlen(text), WORDS(header));
}

static void assert_saves_alike(const service *running) {
    json_t *sent = service_expect(running, 200, "GET", "/v1/saves/a/export", NULL);
    json_t *read = service_expect(running, 200, "GET", "/v1/saves/b/export", NULL);
    json_object_del(tree_at(sent, "save"), "id");
    json_object_del(tree_at(read, "save"), "id");
    assert_true(json_equal(sent, read));
}

static void a_save_and_a_craft_become_what_the_command_makes(void **state) {
    workspace *space = *state;
    service running = start_with_gamedata(space);
    json_t *sent = upload(&running, 201, SFS "?fly_nodes=true", GAME_SAVE);
    outcome read = run_ok(space, "import", GAME_SAVE, "b", "--fly-nodes", "--json");
    assert_true(number_at(sent, "vessels") == 4);
    assert_true(json_equal(tree_at(sent, "report"), tree_at(read.json, "report")));
    assert_int_equal(count_at(sent, "notes"), count_at(sent, "report"));
    assert_contains(read.errors, text_at(sent, "notes/0"));

    sent = upload(&running, 201, CRAFT, GAME_CRAFT);
    read = run_ok(space, "import", GAME_CRAFT, "b", "--json");
    assert_int_equal(json_object_del(sent, "notes"), 0);
    assert_true(json_equal(sent, read.json));
    assert_saves_alike(&running);
    service_stop(&running);
}

static void without_gamedata_a_save_is_plain_and_a_craft_is_refused(void **state) {
    workspace *space = *state;
    service running = service_start(space, NULL);
    workspace_write("copy.sfs", workspace_read(space, GAME_SAVE));
    assert_string_equal(text_at(upload(&running, 201, SFS, "copy.sfs"), "report/0/kind"),
                        "unrated_part");
    run_ok(space, "import", "copy.sfs", "b");
    assert_contains(text_at(upload(&running, 422, CRAFT, GAME_CRAFT), "detail"),
                    "vesseld serve --gamedata DIR");
    assert_contains(text_at(upload(&running, 422, CRAFT "?gamedata=.", GAME_CRAFT), "detail"),
                    "gamedata");
    assert_saves_alike(&running);
    service_stop(&running);
    assert_contains(run_exits(space, 1, "serve", "--gamedata", "absent").errors, "absent");
}

/* The save knows its file by the hash of the bytes that were sent. */
static void a_save_in_utf16_can_be_written_back(void **state) {
    workspace *space = *state;
    const char *text = workspace_read(space, GAME_SAVE);
    size_t length = 2;
    char *wide = arena_allocate(&space->memory, strlen(text) + 1, 2);
    wide[0] = '\xff';
    wide[1] = '\xfe';
    for (; *text; text++, length += 2) {
        wide[length] = (char)(*text & 0x7f);
        wide[length + 1] = '\0';
    }
    workspace_write_bytes("wide.sfs", wide, length);
    service running = service_start(space, NULL);
    assert_int_equal(service_send(&running, "POST", SFS, wide, length, NULL).status, 201);
    service_expect(&running, 200, "POST", "/v1/saves/a/advance", "{\"to\": 1100}");
    run_ok(space, "export", "a", "wide.sfs");
    assert_true(number_at(run_ok(space, "import", "wide.sfs", "b", "--json").json, "time") == 1100);
    service_stop(&running);
}

static void a_fault_gives_its_line_and_changes_nothing(void **state) {
    workspace *space = *state;
    service running = start_with_gamedata(space);
    json_t *problem = service_expect(&running, 400, "POST", SFS, "GAME\n{\n}\n}\n");
    assert_true(number_at(problem, "line") == 4);
    assert_contains(text_at(problem, "detail"), "closes no block");
    assert_contains(text_at(service_expect(&running, 400, "POST", SFS, NULL), "detail"), "no GAME");
    assert_contains(text_at(upload(&running, 400, SFS, GAME_CRAFT), "detail"), "is a KSP craft");
    upload(&running, 404, CRAFT, GAME_CRAFT);

    service_expect(&running, 201, "POST", "/v1/saves", "{\"id\": \"a\"}");
    assert_contains(text_at(upload(&running, 400, CRAFT, GAME_SAVE), "detail"), "not a KSP craft");
    problem = service_expect(&running, 422, "POST", CRAFT,
                             "ship = Odd\nPART\n{\npart = unheardOf_1\n}\n");
    assert_contains(text_at(problem, "detail"),
                    "lacks 1 of the kinds of part in this craft: unheardOf");
    assert_null(strstr(text_at(problem, "detail"), GAME_DATA));
    assert_int_equal(
        count_at(service_expect(&running, 200, "GET", "/v1/saves/a/designs", NULL), "items"), 0);
    service_stop(&running);
}

static void nothing_is_replaced_unasked_and_a_retry_acts_once(void **state) {
    workspace *space = *state;
    service running = start_with_gamedata(space);
    const char *const cases[][3] = {{SFS, GAME_SAVE, "Idempotency-Key: save"},
                                    {CRAFT, GAME_CRAFT, "Idempotency-Key: craft"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        http_reply first = upload_with(&running, cases[i][0], cases[i][1], cases[i][2]);
        http_reply again = upload_with(&running, cases[i][0], cases[i][1], cases[i][2]);
        assert_int_equal(again.status, 201);
        assert_string_equal(reply_header(space, again, "Idempotent-Replayed"), "true");
        assert_string_equal(again.text, first.text);
        upload(&running, 409, cases[i][0], cases[i][1]);
    }
    upload(&running, 200, CRAFT "?replace=true", GAME_CRAFT);
    assert_string_equal(text_at(upload(&running, 201, CRAFT "?id=twin", GAME_CRAFT), "id"), "twin");
    assert_int_equal(
        upload_with(&running, SFS "?replace=true", GAME_SAVE, "If-Match: \"stale\"").status, 412);
    upload(&running, 201, SFS "?replace=true", GAME_SAVE);
    service_expect(&running, 404, "GET", "/v1/saves/a/designs/twin", NULL);
    service_stop(&running);
}

static void a_file_may_be_larger_than_other_bodies(void **state) {
    workspace *space = *state;
    const char *text = workspace_read(space, GAME_SAVE);
    service running = service_start(space, NULL);
    service_expect(&running, 201, "POST", SFS,
                   workspace_format(space, "%s//%*s", text, 17 << 20, ""));
    service_stop(&running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_save_and_a_craft_become_what_the_command_makes),
        workspace_test(without_gamedata_a_save_is_plain_and_a_craft_is_refused),
        workspace_test(a_save_in_utf16_can_be_written_back),
        workspace_test(a_fault_gives_its_line_and_changes_nothing),
        workspace_test(nothing_is_replaced_unasked_and_a_retry_acts_once),
        workspace_test(a_file_may_be_larger_than_other_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
