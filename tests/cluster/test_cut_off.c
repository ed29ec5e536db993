/* A link to the database that is lost at the worst moment. */
#include "tests/cluster/nodes.h"
#include "tests/support/relay.h"

/* The statement that ends with COMMIT. */
#define COMMIT "SELECT seal"

#define KEY "Idempotency-Key: once"

/* Each launch of this makes another vessel. */
static const char *nameless(workspace *space) {
    return json_text(space, "{'design': " PROBE ", " ADRIFT "}", "[0, 0, 0]", "[1, 0, 0]");
}

static service start_relayed(workspace *space, const char *url) {
    return node_start(space, relay_start(space, url), ENDLESS);
}

static http_reply post_keyed(const service *node, const char *key, const char *path,
                             const char *body) {
    return service_send(node, "POST", path, body, strlen(body), WORDS(key));
}

/* Posts the same twice, losing the first commit. `path` lists what that makes. */
static void check_retry(const service *node, relay_loss loses, const char *path, const char *body) {
    const char *key = workspace_format(node->process.space, KEY "%s", path);
    bool stored = loses == LOSES_ANSWER;
    relay_expect((mishap){COMMIT, .loses = loses});
    http_reply first = post_keyed(node, key, path, body);
    assert_true(relay_mend());
    assert_int_equal(first.status, stored ? 201 : 503);
    assert_null(strstr(first.text, "may or may not"));
    assert_int_equal(count_at(node_get(node, path), "items"), stored);

    http_reply second = post_keyed(node, key, path, body);
    assert_int_equal(second.status, 201);
    assert_int_equal(reply_header(node->process.space, second, "Idempotent-Replayed") != NULL,
                     stored);
    assert_int_equal(count_at(node_get(node, path), "items"), 1);
}

static void check_replies(workspace *space, relay_loss loses) {
    bool stored = loses == LOSES_ANSWER;
    service node = start_relayed(space, use_database(space));
    check_retry(&node, loses, "/v1/saves", "{\"system\": \"void\"}");
    check_retry(&node, loses, "/v1/saves/save-1/vessels", nameless(space));
    relay_expect((mishap){"SELECT erase", .loses = loses});
    http_reply deletion = service_request(&node, "DELETE", "/v1/saves/save-1", NULL);
    assert_true(relay_mend());
    assert_int_equal(deletion.status, stored ? 204 : 503);
    assert_null(strstr(deletion.text, "may or may not"));
    service_expect(&node, stored ? 404 : 200, "GET", "/v1/saves/save-1", NULL);
    service_stop(&node);
}

static void a_commit_that_never_arrives_is_refused(void **state) {
    check_replies(*state, LOSES_REQUEST);
}

static void a_commit_whose_answer_is_lost_is_acknowledged(void **state) {
    check_replies(*state, LOSES_ANSWER);
}

/* Others have written by the time that the node can ask what became of its commit. */
static http_reply overtake(const service *node, const service *other, const char *method,
                           const char *path, const char *body) {
    relay_expect((mishap){COMMIT, .loses = LOSES_ANSWER, .falls_silent = true});
    errand *doubtful = errand_send(node, method, path, body, KEY);
    relay_await();
    node_send(other, 200, "POST", SAVE "/advance", "{'by': 1}");
    relay_mend();
    return errand_finish(doubtful);
}

static void a_commit_in_doubt_says_so_and_its_key_settles_it(void **state) {
    const char *url = use_database(*state);
    service node = node_start(*state, relay_start(*state, url), BRIEF);
    service other = node_start(*state, url, ENDLESS);
    node_make_save(&node);
    http_reply reply = overtake(&node, &other, "POST", SAVE "/vessels", nameless(*state));
    assert_int_equal(reply.status, 503);
    assert_contains(reply.text, "may or may not have been stored");
    assert_int_equal(post_keyed(&node, KEY, SAVE "/vessels", nameless(*state)).status, 201);
    assert_int_equal(count_at(vessel_ids(&node), ""), 1);
}

/* Controls that fail in a shared commit are each tried again alone. */
static void controls_in_doubt_say_so_too(void **state) {
    const char *url = use_database(*state);
    service node = node_start(*state, relay_start(*state, url), BRIEF);
    service other = node_start(*state, url, ENDLESS);
    node_make_save(&node);
    launch_by_service(&node, "s", "v");
    http_reply reply =
        overtake(&node, &other, "PUT", SAVE "/vessels/v/controls", "{\"throttle\": 0.5}");
    assert_int_equal(reply.status, 503);
    assert_contains(reply.text, "may or may not have been stored");
}

static void no_lease_stays_stuck_when_word_of_it_is_lost(void **state) {
    const char *url = use_database(*state);
    service node = start_relayed(*state, url);
    node_make_save(&node);
    relay_expect((mishap){"SELECT * FROM take", .loses = LOSES_ANSWER});
    service_expect(&node, 503, "POST", SAVE "/vessels", nameless(*state));
    await_true(*state, url, NO_LEASE_IS_HELD);
    relay_expect((mishap){"SELECT give_back", .loses = LOSES_REQUEST});
    service_expect(&node, 201, "POST", SAVE "/vessels", nameless(*state));
    assert_true(relay_mend());
    await_true(*state, url, NO_LEASE_IS_HELD);
    service_stop(&node);
}

/* Loses each of a request's statements in turn, until one gets through unharmed. Whatever is not a
 * refusal must be the reply that `wanted` matches. The node's own polling takes some of the blows.
 */
static void lose_each_statement(const service *node, const char *path, const char *body,
                                const char *wanted) {
    int refusals = 0;
    bool struck = true;
    for (int spared = 0; struck; spared++) {
        relay_expect((mishap){"", spared, .loses = LOSES_LINK});
        http_reply reply =
            body ? post_keyed(node, KEY, path, body) : service_request(node, "GET", path, NULL);
        struck = relay_mend();
        if (reply.status == 503) {
            assert_non_null(reply_header(node->process.space, reply, "Retry-After"));
            refusals++;
        } else {
            assert_json(reply.json, "", "%s", wanted);
        }
        node_get(node, SAVE);
    }
    assert_true(refusals > 0);
}

static void a_lost_link_is_never_taken_for_damage(void **state) {
    service node = start_relayed(*state, use_database(*state));
    node_send(&node, 201, "POST", "/v1/saves", "{'id': 's', 'system': " PLANET_AND_MOON "}");
    node_send(&node, 201, "POST", SAVE "/vessels", "{'id': 'v', 'design': " LOPSIDED "," FLYBY "}");
    lose_each_statement(&node, SAVE "/advance", "{\"by\": 86400}", "{'from': 0, 'to': 86400}");
    lose_each_statement(&node, "/v1/saves", NULL, "{'items': [{'time': 86400, 'damage': null}]}");
    lose_each_statement(&node, SAVE "/vessels", NULL, "{'items': [{'id': 'v', 'damage': null}]}");
    lose_each_statement(&node, SAVE "/check", NULL, "{'problems': []}");
    json_t *events = tree_at(node_get(&node, SAVE "/events"), "items");
    assert_json(tree_column(*state, events, "type"), "",
                "['launched', 'soi_change', 'soi_change']");
    service_stop(&node);
}

static void a_save_that_is_deleted_under_a_check_is_not_damaged(void **state) {
    service node = start_relayed(*state, use_database(*state));
    node_make_save(&node);
    relay_expect((mishap){"BEGIN ISOLATION", .falls_silent = true});
    errand *check = errand_send(&node, "GET", SAVE "/check", "", NULL);
    relay_await();
    run_ok(*state, "api", "DELETE", SAVE);
    relay_mend();
    assert_int_equal(errand_finish(check).status, 404);
}

static void the_saves_of_a_worker_that_is_cut_off_are_taken_over(void **state) {
    const char *url = use_database(*state);
    make_save(*state, "s");
    launch_by_command(*state, "s", "v");
    run_fed(*state, "{\"clock\": {\"running\": true}}", 0, "api", "PATCH", SAVE, "-");
    const char *relayed = relay_start(*state, url);
    relay_expect((mishap){COMMIT, .falls_silent = true});
    process cut_off =
        process_start(*state, VESSELD("worker", "--data", relayed, "--lease", BRIEF), NULL);
    relay_await();
    process other = process_start(*state, VESSELD("worker"), NULL);
    await_later_time(*state, url);
    stop_all(other);

    const char *reached = postgres_run(*state, url, "SELECT time FROM vesseld.save");
    relay_mend();
    await_true(*state, url, workspace_format(*state, "time <> '%s' FROM vesseld.save", reached));
    assert_true(
        is_true(*state, url, workspace_format(*state, "time > '%s' FROM vesseld.save", reached)));
    stop_all(cut_off);
    run_ok(*state, "check", "s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_commit_that_never_arrives_is_refused),
        workspace_test(a_commit_whose_answer_is_lost_is_acknowledged),
        workspace_test(a_commit_in_doubt_says_so_and_its_key_settles_it),
        workspace_test(controls_in_doubt_say_so_too),
        workspace_test(no_lease_stays_stuck_when_word_of_it_is_lost),
        workspace_test(a_lost_link_is_never_taken_for_damage),
        workspace_test(a_save_that_is_deleted_under_a_check_is_not_damaged),
        workspace_test(the_saves_of_a_worker_that_is_cut_off_are_taken_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
