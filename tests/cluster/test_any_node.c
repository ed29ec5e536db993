/* Two services over one database, each of which answers for every save. */
#include <unistd.h>

#include "tests/cluster/nodes.h"

enum { NODES = 2 };

typedef struct nodes {
    workspace *space;
    const char *url;
    service each[NODES];
} nodes;

static nodes start_nodes(workspace *space) {
    const char *url = use_database(space);
    return (nodes){space, url, {node_start(space, url, ENDLESS), node_start(space, url, ENDLESS)}};
}

static void stop_nodes(nodes *pair) {
    stop_all(pair->each[0].process, pair->each[1].process);
    assert_true(is_true(pair->space, pair->url, NO_LEASE_IS_HELD));
}

static wire open_stream(const service *node, const char *query) {
    http_reply head;
    wire line =
        wire_get(node, workspace_format(node->process.space, SAVE "/stream%s", query), "", &head);
    assert_int_equal(head.status, 200);
    return line;
}

static message await_message(wire line, const char *event) {
    message next;
    do {
        next = wire_read_message(line);
        assert_non_null(next.event);
    } while (strcmp(next.event, "frame") == 0 && strcmp(event, "frame") != 0);
    assert_string_equal(next.event, event);
    return next;
}

/* Each advance adds another power of two, so the sum shows any that is lost or doubled. */
static void racing_advances_add_up(void **state) {
    enum { RACERS = 8 };
    nodes pair = start_nodes(*state);
    node_make_save(&pair.each[0]);
    launch_by_service(&pair.each[1], "s", "v");
    errand *racers[RACERS];
    for (int i = 0; i < RACERS; i++) {
        racers[i] = errand_start(&pair.each[i % NODES], SAVE "/advance",
                                 json_text(*state, "{'by': %d}", 1 << i));
    }
    for (int i = 0; i < RACERS; i++) {
        json_t *reply = errand_finish(racers[i]).json;
        assert_near(number_at(reply, "to") - number_at(reply, "from"), 1 << i, 0);
    }
    for (int i = 0; i < NODES; i++) {
        assert_json(node_get(&pair.each[i], SAVE "/vessels/v/state"), "position", "[255, 0, 0]");
    }
    stop_nodes(&pair);
}

static void a_write_gets_in_during_a_long_advance_and_a_deletion_ends_it(void **state) {
    nodes pair = start_nodes(*state);
    node_make_slow_save(&pair.each[0], "s");
    errand *long_advance = errand_start(&pair.each[0], SAVE "/advance", AGES);
    await_later_time(*state, pair.url);
    node_send(&pair.each[1], 200, "PATCH", SAVE, "{'name': 'Written meanwhile'}");
    await_later_time(*state, pair.url);
    assert_json(node_get(&pair.each[0], SAVE), "name", "'Written meanwhile'");
    assert_false(errand_has_ended(long_advance));
    service_expect(&pair.each[1], 204, "DELETE", SAVE, NULL);
    assert_int_equal(errand_finish(long_advance).status, 404);
    stop_nodes(&pair);
}

/* Has the node read and write the save, whose one vessel is at rest by a body of that name. */
static void check_sees(const service *node, const char *body, const char *vessel) {
    workspace *space = node->process.space;
    assert_json(node_get(node, SAVE "/bodies"), "items", "[{'name': '%s'}]", body);
    assert_json(vessel_ids(node), "", "['%s']", vessel);
    assert_json(node_send(node, 200, "POST", SAVE "/advance", "{'by': 1}"), "from", "0");
    assert_json(node_get(node, workspace_format(space, SAVE "/vessels/%s/state", vessel)), "body",
                "'%s'", body);
}

static void found(const service *node, const char *save, const char *body, const char *vessel) {
    node_send(node, 201, "POST", "/v1/saves",
              "{'id': '%s', 'system': {'bodies': [{'name': '%s', 'gm': 1e9, 'radius': 1e3}]}}",
              save, body);
    node_send(node, 201, "POST", vessels_path(node->process.space, save),
              "{'id': '%s', 'design': " PROBE ", 'orbit': {'body': '%s', 'altitude': 1e4}}", vessel,
              body);
}

/* The save that is made anew has had as many commits as the old one when it was last read. */
static void a_save_that_is_deleted_or_replaced_is_so_on_every_node(void **state) {
    nodes pair = start_nodes(*state);
    const service *actor = &pair.each[0];
    const service *witness = &pair.each[1];
    found(actor, "s", "First", "a");
    assert_json(vessel_ids(witness), "", "['a']");
    service_expect(actor, 204, "DELETE", SAVE, NULL);
    found(actor, "s", "Second", "b");
    check_sees(witness, "Second", "b");

    found(actor, "spare", "Third", "c");
    service_expect(actor, 201, "POST", SAVE "/import?replace",
                   service_request(actor, "GET", "/v1/saves/spare/export", NULL).text);
    check_sees(witness, "Third", "c");

    service_expect(actor, 204, "DELETE", SAVE, NULL);
    service_expect(witness, 404, "GET", SAVE, NULL);
    node_send(witness, 404, "POST", SAVE "/advance", "{'by': 1}");
    found(witness, "s", "Fourth", "d");
    check_sees(actor, "Fourth", "d");
    stop_nodes(&pair);
}

/* Returns how many saves there are after the race. */
static size_t race_to_found(const nodes *pair, const char *header) {
    enum { RACERS = 4 };
    errand *racers[RACERS];
    for (int i = 0; i < RACERS; i++) {
        racers[i] = errand_send(&pair->each[i % NODES], "POST", "/v1/saves", "{}", header);
    }
    for (int i = 0; i < RACERS; i++) {
        assert_int_equal(errand_finish(racers[i]).status, 201);
    }
    return count_at(node_get(&pair->each[0], "/v1/saves"), "items");
}

static void a_key_makes_one_save_however_it_is_raced(void **state) {
    nodes pair = start_nodes(*state);
    assert_int_equal(race_to_found(&pair, "Idempotency-Key: first"), 1);
    assert_int_equal(race_to_found(&pair, "Idempotency-Key: second"), 2);
    assert_int_equal(race_to_found(&pair, NULL), 6);
    stop_nodes(&pair);
}

static void a_stream_shows_what_others_commit_and_ends_with_its_save(void **state) {
    nodes pair = start_nodes(*state);
    const service *actor = &pair.each[0];
    node_make_save(actor);
    launch_by_service(actor, "s", "a");
    wire line = open_stream(&pair.each[1], "?near=a");
    assert_json(await_message(line, "frame").data, "time", "0");
    node_send(actor, 201, "POST", SAVE "/alarms", "{'id': 'tea', 'time': 5}");
    node_send(actor, 200, "POST", SAVE "/advance", "{'by': 7}");
    assert_json(await_message(line, "alarm").data, "time", "5");
    assert_json(await_message(line, "frame").data, "vessels/0/islands/0/position", "[7, 0, 0]");
    service_expect(actor, 204, "DELETE", SAVE, NULL);
    assert_json(await_message(line, "end").data, "reason", "'deleted'");
    close(line.socket);

    /* Neither its time nor its log shows that this one has been replaced. */
    node_make_save(actor);
    line = open_stream(&pair.each[1], "");
    found(actor, "spare", "Elsewhere", "b");
    service_expect(actor, 201, "POST", SAVE "/import?replace",
                   service_request(actor, "GET", "/v1/saves/spare/export", NULL).text);
    assert_json(await_message(line, "end").data, "reason", "'replaced'");
    close(line.socket);
    stop_nodes(&pair);
}

/* A service runs clocks too, so it is frozen until the worker has rung the alarm. */
static void a_stream_shows_what_a_worker_commits(void **state) {
    const char *url = use_database(*state);
    service node = node_start(*state, url, BRIEF);
    node_make_save(&node);
    launch_by_service(&node, "s", "a");
    node_send(&node, 201, "POST", SAVE "/alarms", "{'id': 'tea', 'time': 5}");
    wire line = open_stream(&node, "?near=a");
    await_message(line, "frame");
    process_freeze(node.process);
    run_fed(*state,
            json_text(*state, "{'clock': {'running': true, 'rate': 1e3, 'stop_on': ['alarm']}}"), 0,
            "api", "PATCH", SAVE, "-");
    process worker = process_start(*state, VESSELD("worker"), NULL);
    await_true(*state, url, "time = 5 FROM vesseld.save");
    process_thaw(node.process);
    assert_json(await_message(line, "alarm").data, "time", "5");
    assert_json(await_message(line, "frame").data, "vessels/0/islands/0/position", "[5, 0, 0]");
    close(line.socket);
    stop_all(worker, node.process);
}

static void either_node_takes_the_controls_of_a_played_save(void **state) {
    enum { MOVES = 8 };
    nodes pair = start_nodes(*state);
    node_make_slow_save(&pair.each[0], "s");
    wire line = open_stream(&pair.each[1], "?near=v&rate=25");
    node_send(&pair.each[0], 200, "PATCH", SAVE, "{'clock': {'running': true}}");
    double shown = -1;
    for (int i = 1; i <= MOVES; i++) {
        double throttle = (double)i / MOVES;
        node_send(&pair.each[i % NODES], 202, "PUT", SAVE "/vessels/v/controls", "{'throttle': %g}",
                  throttle);
        const service *other = &pair.each[(i + 1) % NODES];
        assert_json(node_get(other, SAVE "/vessels/v"), "helm/throttle", "%g", throttle);
        for (double now = number_at(node_get(other, SAVE), "time"); shown <= now;) {
            double time = number_at(await_message(line, "frame").data, "time");
            assert_true(time >= shown);
            shown = time;
        }
    }
    close(line.socket);
    stop_nodes(&pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(racing_advances_add_up),
        workspace_test(a_write_gets_in_during_a_long_advance_and_a_deletion_ends_it),
        workspace_test(a_save_that_is_deleted_or_replaced_is_so_on_every_node),
        workspace_test(a_key_makes_one_save_however_it_is_raced),
        workspace_test(a_stream_shows_what_others_commit_and_ends_with_its_save),
        workspace_test(a_stream_shows_what_a_worker_commits),
        workspace_test(either_node_takes_the_controls_of_a_played_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
