/* ETags cover what a client can edit, and conditions are judged in the write's own turn. */
#include <pthread.h>
#include <string.h>

#include "tests/support/game.h"

#define SAVE "/v1/saves/" GAME_ID

enum { RACERS = 6 };

static const struct {
    const char *path, *method, *body;
} RECORDS[] = {
    {"", "PATCH", "{'meta': {'n': %d}}"},
    {"/vessels/v", "PATCH", "{'name': 'ship %d'}"},
    {"/vessels/v/effects/push", "PUT", "{'type': 'force', 'value': [%d, 0, 0]}"},
    {"/designs/d", "PUT", "{'parts': [{'id': 'core', 'mass': %d, " CUBE "}]}"},
    {"/parts/block", "PUT", "{'mass': %d, " CUBE "}"},
    {"/career", "PATCH", "{'science': %d}"},
    {"/contracts/c", "PATCH", "{'name': 'deal %d'}"},
    {"/alarms/a", "PATCH", "{'name': 'bell %d'}"},
    {"/crew/m", "PATCH", "{'name': 'pilot %d'}"},
};

static api_request request_of(game *save, const char *method, const char *path, const char *body) {
    return (api_request){method, workspace_format(save->space, SAVE "%s", path), body,
                         .body_length = strlen(body)};
}

static game_reply send_if(game *save, const char *method, const char *path, const char *body,
                          const char *match, const char *none_match) {
    api_request request = request_of(save, method, path, body);
    request.if_match = match;
    request.if_none_match = none_match;
    return game_handle(save, request);
}

static const char *etag_of(game *save, const char *path) {
    game_reply reply = game_request(save, "GET", path, NULL);
    assert_int_equal(reply.head.etag[0], '"');
    return workspace_format(save->space, "%s", reply.head.etag);
}

static game_reply edit(game *save, size_t row, int value, const char *match) {
    const char *body = json_text(save->space, RECORDS[row].body, value);
    return send_if(save, RECORDS[row].method, RECORDS[row].path, body, match, NULL);
}

static game *furnished(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    game_send(save, 201, "POST", "/contracts", "{'id': 'c'}");
    game_send(save, 201, "POST", "/alarms", "{'id': 'a', 'time': 5}");
    game_send(save, 201, "POST", "/crew", "{'id': 'm'}");
    for (size_t i = 0; i < COUNT_OF(RECORDS); i++) {
        assert_int_equal(edit(save, i, 1, NULL).head.status / 100, 2);
    }
    return save;
}

static void an_etag_follows_edits_and_not_time(void **state) {
    game *save = furnished(state);
    for (size_t i = 0; i < COUNT_OF(RECORDS); i++) {
        const char *old = etag_of(save, RECORDS[i].path);
        game_advance(save, (double)i + 1);
        game_restart(save);
        game_reply changed = edit(save, i, 2, workspace_format(save->space, "\"other\", %s", old));
        assert_int_equal(changed.head.status, 200);
        assert_string_not_equal(changed.head.etag, old);
        assert_string_equal(changed.head.etag, etag_of(save, RECORDS[i].path));

        const char *before = game_export(save);
        assert_json(edit(save, i, 3, old).json, "",
                    "{'status': 412, 'code': 'precondition_failed'}");
        assert_int_equal(
            edit(save, i, 3, workspace_format(save->space, "W/%s", changed.head.etag)).head.status,
            412);
        assert_same_text(game_export(save), before);
    }
}

static void a_record_that_is_known_is_not_sent_again(void **state) {
    game *save = furnished(state);
    const char *etag = etag_of(save, "/designs/d");
    game_reply known =
        send_if(save, "GET", "/designs/d", "", NULL, workspace_format(save->space, "W/%s", etag));
    assert_int_equal(known.head.status, 304);
    assert_string_equal(known.head.etag, etag);
    assert_string_equal(known.text, "");
    assert_int_equal(send_if(save, "GET", "/designs/d", "", NULL, "\"other\"").head.status, 200);
    assert_int_equal(send_if(save, "GET", "/vessels/v/state", "", NULL, "*").head.status, 200);
}

static void a_star_asks_whether_the_record_is_there(void **state) {
    game *save = furnished(state);
    const char *design = json_text(save->space, PROBE);
    assert_int_equal(send_if(save, "PUT", "/designs/new", design, "*", NULL).head.status, 412);
    assert_int_equal(send_if(save, "PUT", "/designs/new", design, NULL, "*").head.status, 201);
    assert_int_equal(send_if(save, "PUT", "/designs/new", design, NULL, "*").head.status, 412);
    assert_int_equal(send_if(save, "PUT", "/designs/new", design, "*", NULL).head.status, 200);
}

static void no_write_ignores_a_condition(void **state) {
    static const char *const writes[][3] = {
        {"DELETE", "/vessels/v", ""},        {"DELETE", "", ""},
        {"PUT", "/observers/v", ""},         {"POST", "/import?replace", "{\"save\": {}}"},
        {"POST", "/advance", "{\"by\": 1}"}, {"PUT", "/vessels/v/controls", "{}"}};
    game *save = furnished(state);
    const char *before = game_export(save);
    for (size_t i = 0; i < COUNT_OF(writes); i++) {
        assert_int_equal(
            send_if(save, writes[i][0], writes[i][1], writes[i][2], "\"other\"", NULL).head.status,
            412);
    }
    assert_same_text(game_export(save), before);
    assert_int_equal(send_if(save, "PUT", "/observers/v", "", etag_of(save, ""), NULL).head.status,
                     200);
    assert_int_equal(send_if(save, "DELETE", "", "", etag_of(save, ""), NULL).head.status, 204);
}

typedef struct racer {
    host *saves;
    api_request request;
    int status;
    pthread_t thread;
} racer;

static void *run_racer(void *context) {
    racer *own = context;
    api_reply reply;
    api_handle(own->saves, &own->request, &reply);
    own->status = reply.status;
    buffer_release(&reply.body);
    return NULL;
}

static void of_edits_that_race_from_one_etag_one_wins(void **state) {
    game *save = furnished(state);
    const char *etag = etag_of(save, "/vessels/v");
    racer racers[RACERS];
    int won = 0;
    int lost = 0;
    for (int i = 0; i < RACERS; i++) {
        racers[i] = (racer){
            save->saves, .request = request_of(save, "PATCH", "/vessels/v",
                                               json_text(save->space, "{'name': 'racer %d'}", i))};
        racers[i].request.if_match = etag;
        assert_int_equal(pthread_create(&racers[i].thread, NULL, run_racer, &racers[i]), 0);
    }
    for (int i = 0; i < RACERS; i++) {
        pthread_join(racers[i].thread, NULL);
        won += racers[i].status == 200;
        lost += racers[i].status == 412;
    }
    assert_int_equal(won, 1);
    assert_int_equal(lost, RACERS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(an_etag_follows_edits_and_not_time),
        game_test(a_record_that_is_known_is_not_sent_again),
        game_test(a_star_asks_whether_the_record_is_there),
        game_test(no_write_ignores_a_condition),
        game_test(of_edits_that_race_from_one_etag_one_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
