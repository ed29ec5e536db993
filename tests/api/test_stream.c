/* What a stream says, read in process: events, frames, comments and its end. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/stream/peer.h"
#include "service/host/access.h"
#include "tests/support/game.h"
#include "tests/support/wire.h"

#define AT_REST "[0, 0, 0]"

/* Two cubes of 100 kg on a hinge, 2 m apart along x. */
#define HINGED                                                                                     \
    "{'parts': [{'id': 'a', 'mass': 100, " CUBE "}, {'id': 'b', 'mass': 100,"                      \
    "'position': [2, 0, 0], " CUBE "}], 'edges': [{'parent': 'a', 'child': 'b',"                   \
    "'joint': {'type': 'hinge', 'axis': [0, 0, 1]}}]}"

/* Returns the data of each message called `name`, or with null of each message. */
static json_t *data_of(workspace *space, const char *text, const char *name) {
    json_t *all = workspace_parse(space, "[]");
    const char *start = name ? workspace_format(space, "event: %s\ndata: ", name) : "\ndata: ";
    for (const char *at = strstr(text, start); at; at = strstr(at, start)) {
        at += strlen(start);
        json_array_append(
            all, workspace_parse(space, arena_text(&space->memory, at, strcspn(at, "\n"))));
    }
    return all;
}

static json_t *read_once(game *save, const char *query, const char *name) {
    game_reply reply =
        game_request(save, "GET", workspace_format(save->space, "/stream?%s", query), NULL);
    assert_int_equal(reply.head.status, 200);
    assert_string_equal(reply.head.content_type, "text/event-stream");
    return data_of(save->space, reply.text, name);
}

static void launch_row(game *save, int count) {
    buffer batch = {0};
    for (int i = 0; i < count; i++) {
        buffer_append_format(&batch,
                             "%c{'id': 'v%d', 'design': " PROBE ", 'state': {'body': 'Void',"
                             "'position': [%d, 0, 0], 'velocity': [0, 1, 0]}}",
                             i ? ',' : '[', i, 10 * i);
    }
    game_send(save, 201, "POST", "/vessels", "%s]", batch.bytes);
    buffer_release(&batch);
}

static void a_stream_gives_what_the_log_does(void **state) {
    game *save = game_new(state, VOID);
    launch_row(save, 1100);
    game_delete(save, "/vessels/v7");
    static const char *const queries[] = {"after=0", "after=499", "after=1101", "after=0&vessel=v7",
                                          "after=3&type=removed"};
    static const size_t counts[] = {1101, 602, 0, 2, 1};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        json_t *sent = read_once(save, queries[i], NULL);
        assert_int_equal(json_array_size(sent), counts[i]);
        assert_true(json_equal(sent, game_list(save, "/events?%s&limit=10000", queries[i])));
    }
    assert_string_equal(game_request(save, "GET", "/stream", NULL).text, "id: 1101\n\n");
    assert_contains(game_request(save, "GET", "/stream?after=1100", NULL).text,
                    "id: 1101\nevent: removed\ndata: {\"seq\":1101,");
}

static void a_name_cannot_start_a_message(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, "'name': 'a\\r\\n\\ndata: 1', " ADRIFT, AT_REST, AT_REST);
    assert_json(read_once(save, "after=0", NULL), "", "[{'vessel_name': 'a\\r\\n\\ndata: 1'}]");
}

static void a_bad_query_is_refused_by_name(void **state) {
    game *save = game_new(state, VOID);
    game_refuses_get(save, 422, "/range", "/stream?range=5");
    game_refuses_get(save, 422, "/rate", "/stream?rate=5");
    game_refuses_get(save, 422, "/rate", "/stream?near=v&rate=0");
    game_refuses_get(save, 422, "/after", "/stream?after=-1");
    game_refuses_get(save, 422, "/type", "/stream?type=frame");
    assert_contains(game_refuses_get(save, 404, NULL, "/stream?near=ghost"), "ghost");
    game_refuses_get(save, 404, NULL, "/v1/saves/other/stream");
}

static void a_frame_has_the_islands_of_what_is_in_range(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "eye", PROBE, ADRIFT, AT_REST, AT_REST);
    game_launch(save, "arm", HINGED, ADRIFT, "[0, 30, 0]", "[0, 0, 4]");
    game_launch(save, "far", PROBE, ADRIFT, "[3001, 0, 0]", AT_REST);
    game_advance(save, 10);
    assert_json(read_once(save, "near=eye", "frame"), "",
                "[{'time': 10, 'near': 'eye', 'body': 'Void', 'omitted': 0, 'vessels': ["
                "{'id': 'eye', 'distance': 0}, {'id': 'arm', 'distance': 50, 'islands': ["
                "{'id': 'a', 'center_of_mass': [0, 0, 0], 'position': [-1, 30, 40],"
                "'velocity': [0, 0, 4], 'rotation': [0, 0, 0, 1]},"
                "{'id': 'b', 'center_of_mass': [2, 0, 0], 'position': [1, 30, 40]}]}]}]");
    assert_int_equal(count_at(read_once(save, "near=eye&range=49", "frame"), "0/vessels"), 1);
    game_observe(save, "['eye']");
    assert_json(read_once(save, "near=far&range=4000", "frame"), "0/vessels",
                "[{'id': 'far'}, {'id': 'eye', 'simulation': 'physical'}, {'id': 'arm'}]");
}

static void a_frame_reaches_across_the_edge_of_a_sphere(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "out", PROBE, OVER_PLANET, "[9570000, 0, 0]", "[0, 600, 0]");
    game_launch(save, "in", PROBE,
                "'state': {'body': 'Moon', 'position': [-2429000, 0, 0], 'velocity': [0, 9, 0]}");
    json_t *frame = tree_at(read_once(save, "near=out", "frame"), "0");
    assert_json(frame, "", "{'body': 'Planet', 'vessels': [{'id': 'out'}, {'id': 'in'}]}");
    state_vector seen = motion_at(frame, "vessels/1/islands/0");
    assert_vec3_near(seen.position, (vec3){MOON_DISTANCE - 2429000, 0, 0}, 1e-6);
    assert_vec3_near(seen.velocity, (vec3){0, 9 + sqrt(PLANET_GM / MOON_DISTANCE), 0}, 1e-9);
}

static void a_frame_keeps_the_nearest_of_a_crowd(void **state) {
    game *save = game_new(state, VOID);
    launch_row(save, 260);
    json_t *frame = tree_at(read_once(save, "near=v0", "frame"), "0");
    assert_int_equal(count_at(frame, "vessels"), 256);
    assert_json(frame, "vessels/255", "{'id': 'v255', 'distance': 2550}");
    assert_json(frame, "omitted", "4");
}

static void the_description_has_the_stream_and_jobs(void **state) {
    game *save = game_empty(state);
    json_t *paths = tree_at(game_get(save, "/v1/openapi.json"), "paths");
    json_t *route = tree_at(json_object_get(paths, "/v1/saves/{save}/stream"), "get");
    assert_non_null(json_object_get(tree_at(route, "responses/200/content"), "text/event-stream"));
    assert_contains(tree_text(save->space, route), "Last-Event-ID");
    route = tree_at(json_object_get(paths, "/v1/saves/{save}/advance"), "post");
    assert_json(route, "parameters/1", "{'name': 'Prefer', 'in': 'header'}");
    assert_non_null(tree_at(route, "responses/202/content"));
}

/* A stream over a game's host, as the server would hold it. */
typedef struct tap {
    game *save;
    stream_hub *hub;
    stream *source;
    buffer out;
} tap;

static tap tap_open(game *save, const char *near, double rate, double keep_alive) {
    tap own = {.save = save};
    stream_def def = {GAME_ID,
                      {.after = NO_INTEGER, .near = near, .range = NAN, .rate = rate},
                      .keep_alive = keep_alive};
    error err;
    assert_int_equal(hub_open(save->saves, &own.hub, &err), STATUS_OK);
    assert_int_equal(stream_open(own.hub, &def, &own.source, &own.out, &err), STATUS_OK);
    return own;
}

static json_t *tap_next(tap *own, bool goes_on) {
    buffer_clear(&own->out);
    for (int waits = 0; own->out.length == 0; waits++) {
        assert_true(waits < 100);
        assert_int_equal(stream_next(own->source, &own->out), goes_on);
    }
    return data_of(own->save->space, own->out.bytes, NULL);
}

static void tap_close(tap *own) {
    stream_close(own->source);
    hub_close(own->hub);
    buffer_release(&own->out);
}

static void a_slow_reader_gets_every_event_and_the_last_frame(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT, AT_REST, "[2, 0, 0]");
    tap own = tap_open(save, "v", 120, INFINITY);
    assert_near(host_frame_rate(save->saves, GAME_ID), 120, 0);
    assert_near(host_frame_rate(save->saves, "other"), 0, 0);
    assert_json(tap_next(&own, true), "", "[{'time': 0, 'near': 'v'}]");
    game_advance(save, 1);
    game_launch(save, "w", PROBE, ADRIFT, "[0, 9000, 0]", AT_REST);
    game_advance(save, 2);
    game_delete(save, "/vessels/w");
    game_advance(save, 3);
    json_t *sent = tap_next(&own, true);
    if (json_array_size(sent) == 2) {
        json_array_extend(sent, tap_next(&own, true));
    }
    assert_json(sent, "",
                "[{'seq': 2}, {'seq': 3}, {'time': 3, 'vessels': [{'position': [6, 0, 0]}]}]");

    game_delete(save, "/vessels/v");
    sent = tap_next(&own, true);
    if (json_array_size(sent) == 1) {
        json_array_extend(sent, tap_next(&own, true));
    }
    assert_json(sent, "", "[{'type': 'removed'}, {'near': 'v', 'vessels': []}]");
    tap_close(&own);
}

static void frames_keep_to_their_rate_and_events_do_not(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT, AT_REST, AT_REST);
    tap own = tap_open(save, "v", 1e-9, INFINITY);
    assert_json(tap_next(&own, true), "", "[{'near': 'v'}]");
    game_launch(save, "w", PROBE, ADRIFT, "[9, 0, 0]", AT_REST);
    assert_json(tap_next(&own, true), "", "[{'type': 'launched'}]");
    tap_close(&own);
}

static void a_refused_write_publishes_nothing_and_silence_brings_a_comment(void **state) {
    game *save = game_new(state, VOID);
    tap own = tap_open(save, NULL, 0, 0);
    game_refuses(save, 409, "/1/id", "POST", "/vessels",
                 "[{'id': 'v', 'design': " PROBE ", " ADRIFT "},"
                 "{'id': 'v', 'design': " PROBE ", " ADRIFT "}]",
                 AT_REST, AT_REST, AT_REST, AT_REST);
    tap_next(&own, true);
    assert_string_equal(own.out.bytes, ": keep-alive\n\n");
    tap_close(&own);
}

static void a_stream_ends_with_its_save(void **state) {
    game *save = game_new(state, VOID);
    tap own = tap_open(save, NULL, 0, INFINITY);
    game_import(save, game_export(save));
    assert_json(tap_next(&own, false), "", "[{'reason': 'replaced'}]");
    tap_close(&own);

    own = tap_open(save, NULL, 0, INFINITY);
    game_delete(save, "%s", "");
    tap_next(&own, false);
    assert_string_equal(own.out.bytes, "event: end\ndata: {\"reason\":\"deleted\"}\n\n");
    tap_close(&own);
}

/* The stream itself never ends, so only giving up on the client lets this return. */
static void a_client_that_takes_nothing_is_dropped(void **state) {
    enum { MORE_THAN_THE_KERNEL_HOLDS = 16 << 20 };
    game *save = game_new(state, VOID);
    tap own = tap_open(save, NULL, 0, INFINITY);
    receiver mock = receiver_make(save->space);
    receiver_listen(mock);
    wire line = wire_connect(save->space, mock.port);
    char *filler = calloc(MORE_THAN_THE_KERNEL_HOLDS, 1);
    buffer_append(&own.out, filler, MORE_THAN_THE_KERNEL_HOLDS);
    free(filler);
    peer_serve(line.socket, own.source, &own.out, 0.05);
    assert_true(own.out.length > MORE_THAN_THE_KERNEL_HOLDS);
    close(line.socket);
    close(mock.socket);
    tap_close(&own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_stream_gives_what_the_log_does),
        game_test(a_name_cannot_start_a_message),
        game_test(a_bad_query_is_refused_by_name),
        game_test(a_frame_has_the_islands_of_what_is_in_range),
        game_test(a_frame_reaches_across_the_edge_of_a_sphere),
        game_test(a_frame_keeps_the_nearest_of_a_crowd),
        game_test(the_description_has_the_stream_and_jobs),
        game_test(a_slow_reader_gets_every_event_and_the_last_frame),
        game_test(frames_keep_to_their_rate_and_events_do_not),
        game_test(a_refused_write_publishes_nothing_and_silence_brings_a_comment),
        game_test(a_stream_ends_with_its_save),
        game_test(a_client_that_takes_nothing_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
