/* Frames that the writer publishes are those that a reader makes from the store, byte for byte. */
#include <string.h>

#include "api/stream/stream.h"
#include "service/host/listeners.h"
#include "tests/support/game.h"

#define HINGED                                                                                     \
    "{'parts': [{'id': 'a', 'mass': 100, " CUBE "}, {'id': 'b', 'mass': 50,"                       \
    "'position': [2, 0, 0], " CUBE "}], 'edges': [{'parent': 'a', 'child': 'b',"                   \
    "'joint': {'type': 'hinge', 'axis': [0, 0, 1]}}]}"

#define TUMBLING "'angular_velocity': [0.1, 0.2, 0.3]"
#define RUNNING "'clock': {'running': true}"

typedef struct audience {
    commit_listener listener;
    tableau *latest;
} audience;

static void hear(void *context, const commit_news *news) {
    audience *own = context;
    tableau_drop(own->latest);
    own->latest = tableau_share(news->shown);
}

static double appetite(void *context, const char *id) {
    (void)context;
    (void)id;
    return 1;
}

static void sit_down(audience *own, const game *save) {
    *own = (audience){.listener = {hear, appetite, .context = own}};
    host_listen(save->saves, &own->listener);
}

static void leave(audience *own, const game *save) {
    host_unlisten(save->saves, &own->listener);
    tableau_drop(own->latest);
}

static const char *stored_frame(game *save, const char *near, double within) {
    const char *path = workspace_format(save->space, "/stream?near=%s&range=%g", near, within);
    const char *frame = strstr(game_request(save, "GET", path, NULL).text, "event: frame");
    assert_non_null(frame);
    return frame;
}

static void check_frame(const audience *own, game *save, const char *near, double within,
                        size_t vessels) {
    frame_view frame = {0};
    buffer text = {0};
    assert_true(tableau_frame(own->latest, near, within, &frame));
    assert_int_equal(frame.vessels.count, vessels);
    feed_write_message(&text, "frame", &FRAME_VIEW, &frame);
    assert_string_equal(text.bytes, stored_frame(save, near, within));
    buffer_release(&text);
}

static void launch_near(game *save, const char *id, const char *design, double offset) {
    game_launch(save, id, design, TUMBLING ", 'near': {'vessel': 'eye', 'offset': [%g, 0, 0]}",
                offset);
}

static game *flotilla(void **state) {
    game *save = game_new(state, "{" RUNNING "}");
    game_launch(save, "eye", HINGED, TUMBLING ", 'orbit': {'body': 'Kerbin', 'altitude': 2e5}");
    game_observe(save, "['eye']");
    launch_near(save, "close", PROBE, 100);
    launch_near(save, "packed", HINGED, 2800);
    launch_near(save, "far", PROBE, 9000);
    return save;
}

static void a_published_frame_is_the_stored_one(void **state) {
    game *save = flotilla(state);
    audience own;
    frame_view frame;
    sit_down(&own, save);
    static const double times[] = {0.02, 0.51, 3};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        game_advance(save, times[i]);
        check_frame(&own, save, "eye", 3000, 3);
        check_frame(&own, save, "eye", 200, 2);
    }
    assert_false(tableau_frame(own.latest, "eye", 10000, &frame));
    assert_false(tableau_frame(own.latest, "close", 200, &frame));
    game_delete(save, "/vessels/close");
    check_frame(&own, save, "eye", 3000, 2);
    game_send(save, 201, "POST", "/vessels",
              "{'propagator': 'custom', 'near': {'vessel': 'eye', 'offset': [0, 50, 0]}}");
    check_frame(&own, save, "eye", 3000, 3);
    game_send(save, 200, "PATCH", "", "{'clock': {'running': false}}");
    assert_null(own.latest);
    leave(&own, save);
}

static void a_neighbour_in_another_sphere_is_given_about_the_observers_body(void **state) {
    game *save = game_new(state, "{" RUNNING "}");
    audience own;
    double soi = 2429559.1; /* [m] The Mun's, as KSP gives it. */
    game_launch(save, "eye", HINGED,
                "'state': {'body': 'Mun', 'position': [%s, 0, 0], 'velocity': [0, 1, 0]}",
                EXACT(soi - 500));
    launch_near(save, "outside", HINGED, 1000);
    game_observe(save, "['eye', 'outside']");
    sit_down(&own, save);
    game_advance(save, 0.11);
    assert_json(game_state(save, "eye"), "body", "'Mun'");
    assert_json(game_state(save, "outside"), "body", "'Kerbin'");
    check_frame(&own, save, "eye", 3000, 2);
    check_frame(&own, save, "outside", 3000, 2);
    leave(&own, save);
}

static void a_stream_sends_a_published_frame_after_its_events(void **state) {
    game *save = flotilla(state);
    stream_hub *hub = NULL;
    stream *own = NULL;
    buffer out = {0};
    error err;
    stream_def def = {GAME_ID,
                      {NO_INTEGER, .near = "eye", .range = NAN, .rate = INFINITY},
                      .keep_alive = INFINITY};
    assert_int_equal(hub_open(save->saves, &hub, &err), STATUS_OK);
    assert_int_equal(stream_open(hub, &def, &own, &out, &err), STATUS_OK);
    game_advance(save, 1);
    game_delete(save, "/vessels/close");
    assert_true(stream_next(own, &out));
    const char *removal = strstr(out.bytes, "event: removed");
    assert_non_null(removal);
    assert_contains(removal, stored_frame(save, "eye", 3000));
    stream_close(own);
    hub_close(hub);
    buffer_release(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_published_frame_is_the_stored_one),
        game_test(a_neighbour_in_another_sphere_is_given_about_the_observers_body),
        game_test(a_stream_sends_a_published_frame_after_its_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
