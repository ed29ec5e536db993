/* A real service under strain: long and racing advances, kill -9 and a full disk. */
#include <sys/resource.h>

#include "tests/support/database.h"
#include "tests/support/errand.h"
#include "tests/support/fixtures.h"
#include "tests/support/json.h"
#include "tests/support/random.h"

#define SAVE "/v1/saves/s"

/* Far more steps than the budget of an advance allows. */
#define ENDLESS "{\"by\": \"100y\"}"

static const char *launch_of(workspace *space, int number) {
    return json_text(
        space, "{'id': 'v%03d', 'design': " LOPSIDED ", " ADRIFT ", 'angular_velocity': [1, 2, 3]}",
        number, EXACT(((vec3){1e5 * number, 0, 0})), "[0, 1, 0]");
}

/* One vessel, which is always stepped. */
static void make_save(const service *running, const char *id) {
    workspace *space = running->process.space;
    service_expect(
        running, 201, "POST", "/v1/saves",
        json_text(space, "{'id': '%s', 'system': 'void', 'settings': {'sleep': false}}", id));
    service_expect(running, 201, "POST", workspace_format(space, "/v1/saves/%s/vessels", id),
                   launch_of(space, 0));
    service_expect(running, 200, "PUT", workspace_format(space, "/v1/saves/%s/observers/v000", id),
                   NULL);
}

static double wait_until_after(const service *running, double time) {
    for (int naps = 0;; process_nap(&naps)) {
        double now = number_at(service_expect(running, 200, "GET", SAVE, NULL), "time");
        if (now > time) {
            return now;
        }
    }
}

static void check_sound(workspace *space) {
    run_ok(space, "check", "s");
    if (!on_postgres()) {
        assert_string_equal(save_run(space, "s", "PRAGMA integrity_check"), "ok");
        assert_string_equal(save_run(space, "s", "PRAGMA foreign_key_check"), "");
    }
}

static void reads_and_writes_go_on_during_a_long_advance(void **state) {
    workspace *space = *state;
    service running = service_start(space, NULL);
    make_save(&running, "s");
    errand *advance = errand_start(&running, SAVE "/advance", ENDLESS);
    wait_until_after(&running, 0);
    json_t *seen = service_expect(&running, 200, "GET", SAVE "/vessels/v000/state", NULL);
    assert_near(number_at(seen, "position/1"), number_at(seen, "time"), 1e-6);
    json_t *added = service_expect(&running, 201, "POST", SAVE "/vessels", launch_of(space, 1));
    make_save(&running, "other");
    wait_until_after(&running, number_at(added, "launched"));
    json_t *queued =
        service_expect(&running, 503, "POST", SAVE "/advance", "{\"by\": 1, \"budget\": 0.05}");
    assert_contains(text_at(queued, "detail"), "another advance");
    assert_false(errand_has_ended(advance));

    service_stop(&running);
    http_reply reply = errand_finish(advance);
    assert_json(reply.json, "", "{'from': 0, 'stopped_by': 'shutdown'}");
    service_restart(&running);
    assert_json(service_expect(&running, 200, "GET", SAVE, NULL), "time", "%s",
                EXACT(number_at(reply.json, "to")));
}

static void a_read_sees_the_last_commit_of_any_process(void **state) {
    workspace *space = *state;
    service running = service_start(space, NULL);
    make_save(&running, "s");
    const char *vessel = SAVE "/vessels/v000";
    service_expect(&running, 200, "GET", vessel, NULL);
    service_expect(&running, 200, "PATCH", vessel, "{\"name\": \"ours\"}");
    assert_json(service_expect(&running, 200, "GET", vessel, NULL), "name", "'ours'");
    save_run(space, "s", "UPDATE vessels SET name = 'a'; UPDATE save SET name = 'b'");
    assert_json(service_expect(&running, 200, "GET", vessel, NULL), "name", "'a'");
    assert_json(service_expect(&running, 200, "GET", SAVE, NULL), "name", "'b'");
    service_expect(&running, 204, "DELETE", SAVE "/observers/v000", NULL);
    service_expect(&running, 204, "DELETE", vessel, NULL);
    service_expect(&running, 404, "GET", vessel, NULL);
}

static void racing_advances_take_turns(void **state) {
    enum { RACERS = 8, EACH = 500 };
    service running = service_start(*state, NULL);
    make_save(&running, "s");
    errand *racers[RACERS];
    for (int i = 0; i < RACERS; i++) {
        racers[i] = errand_start(&running, SAVE "/advance", json_text(*state, "{'by': %d}", EACH));
    }
    unsigned turns_taken = 0;
    for (int i = 0; i < RACERS; i++) {
        json_t *reply = errand_finish(racers[i]).json;
        assert_near(number_at(reply, "to") - number_at(reply, "from"), EACH, 0);
        turns_taken |= 1U << (unsigned)(number_at(reply, "from") / EACH);
    }
    assert_int_equal(turns_taken, (1U << RACERS) - 1);
    assert_json(service_expect(&running, 200, "GET", SAVE, NULL), "time", "%d", RACERS * EACH);
}

static void a_kill_keeps_every_acknowledged_write(void **state) {
    enum { ROUNDS = 4, WRITERS = 24 };
    workspace *space = *state;
    random_source source = random_start(__func__);
    service running = service_start(space, NULL);
    make_save(&running, "s");
    for (int first = 1; first < ROUNDS * WRITERS; first += WRITERS) {
        errand *writers[WRITERS];
        for (int i = 0; i < WRITERS; i++) {
            writers[i] = errand_start(&running, SAVE "/vessels", launch_of(space, first + i));
        }
        int last_waited_for = random_below(&source, WRITERS);
        for (int naps = 0; !errand_has_ended(writers[last_waited_for]);) {
            process_nap(&naps);
        }
        service_kill(&running);
        bool acknowledged[WRITERS];
        for (int i = 0; i < WRITERS; i++) {
            acknowledged[i] = errand_finish(writers[i]).status == 201;
        }
        assert_true(acknowledged[last_waited_for]);
        service_restart(&running);
        for (int i = 0; i < WRITERS; i++) {
            const char *path = workspace_format(space, SAVE "/vessels/v%03d/parts", first + i);
            http_reply parts = service_request(&running, "GET", path, NULL);
            if (acknowledged[i] || parts.status != 404) {
                assert_int_equal(count_at(parts.json, "items"), 2);
            }
        }
    }
    service_kill(&running);
    check_sound(space);
}

static void an_advance_cut_short_by_a_kill_ends_as_a_whole_one_does(void **state) {
    workspace *space = *state;
    service running = service_start(space, NULL);
    make_save(&running, "s");
    make_save(&running, "whole");
    errand *advance = errand_start(&running, SAVE "/advance", ENDLESS);
    double seen = wait_until_after(&running, 0);
    service_kill(&running);
    assert_int_equal(errand_finish(advance).status, 0);
    service_restart(&running);
    json_t *rest = service_expect(&running, 200, "POST", SAVE "/advance", "{\"by\": 10}");
    assert_true(number_at(rest, "from") >= seen);
    service_expect(&running, 200, "POST", "/v1/saves/whole/advance",
                   json_text(space, "{'to': %s}", EXACT(number_at(rest, "to"))));
    json_t *got = service_expect(&running, 200, "GET", SAVE "/export", NULL);
    json_t *want = service_expect(&running, 200, "GET", "/v1/saves/whole/export", NULL);
    assert_same_text(tree_text(space, tree_at(got, "vessels")),
                     tree_text(space, tree_at(want, "vessels")));
}

static void limit_file_size(const service *running, rlim_t bytes) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = bytes < limit.rlim_cur ? bytes : limit.rlim_cur;
    assert_int_equal(prlimit(running->process.id, RLIMIT_FSIZE, &limit, NULL), 0);
}

static void a_full_disk_refuses_writes_until_there_is_room(void **state) {
    only_on_sqlite("files that the service itself writes");
    workspace *space = *state;
    service running = service_start(space, NULL);
    make_save(&running, "s");
    const char *before = service_request(&running, "GET", SAVE "/export", NULL).text;
    limit_file_size(&running, 4096);
    assert_json(service_expect(&running, 507, "POST", SAVE "/vessels", launch_of(space, 1)), "code",
                "'no_room'");
    service_expect(&running, 507, "POST", SAVE "/advance", "{\"by\": 60}");
    service_expect(&running, 507, "POST", SAVE "/import?replace", "{\"save\": {}}");
    service_expect(&running, 507, "POST", "/v1/saves", "{\"id\": \"new\"}");
    limit_file_size(&running, RLIM_INFINITY);
    assert_same_text(service_request(&running, "GET", SAVE "/export", NULL).text, before);
    service_expect(&running, 404, "GET", "/v1/saves/new", NULL);
    service_expect(&running, 201, "POST", SAVE "/vessels", launch_of(space, 1));

    limit_file_size(&running, 4096);
    service_expect(&running, 507, "POST", SAVE "/advance", "{\"by\": 60}");
    assert_json(service_expect(&running, 200, "GET", SAVE "/vessels/v001/state", NULL), "time",
                "0");
    limit_file_size(&running, RLIM_INFINITY);
    service_stop(&running);
    check_sound(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(reads_and_writes_go_on_during_a_long_advance),
        workspace_test(a_read_sees_the_last_commit_of_any_process),
        workspace_test(racing_advances_take_turns),
        workspace_test(a_kill_keeps_every_acknowledged_write),
        workspace_test(an_advance_cut_short_by_a_kill_ends_as_a_whole_one_does),
        workspace_test(a_full_disk_refuses_writes_until_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
