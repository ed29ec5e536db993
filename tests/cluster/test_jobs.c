/* Jobs in PostgreSQL, as seen from other nodes than the one that runs them. */
#include <signal.h>
#include <stdlib.h>

#include "service/host/jobs.h"
#include "tests/support/json.h"
#include "tests/support/postgres.h"
#include "tests/tools/saves.h"

#define SLOW "/v1/saves/slow"
#define ENDLESS "{\"by\": \"100y\"}"
#define KEY "Idempotency-Key: once"

static const double CENTURY = 100 * 365 * 86400.0;

typedef struct pair {
    const char *url;
    service first, second;
} pair;

static pair pair_on(workspace *space, const char *url, const char *const *first_flags) {
    setenv("VESSELD_DATA", url, 1);
    slow_save(space);
    return (pair){url, service_start(space, first_flags), service_start(space, NULL)};
}

static pair pair_start(workspace *space) {
    return pair_on(space, postgres_database(space), NULL);
}

static void pair_stop(pair *nodes) {
    service_stop(&nodes->first);
    service_stop(&nodes->second);
}

/* `key` is a header, or null. */
static http_reply post_job(const service *node, const char *body, const char *key) {
    return service_send(node, "POST", SLOW "/advance", body, strlen(body),
                        WORDS("Prefer: respond-async", key));
}

/* Returns the job's path. */
static const char *start_job(const service *node, const char *body, const char *key) {
    http_reply reply = post_job(node, body, key);
    assert_int_equal(reply.status, 202);
    return reply_header(node->process.space, reply, "Location");
}

static json_t *get(const service *node, const char *path) {
    return service_expect(node, 200, "GET", path, NULL);
}

static json_t *await_progress(const service *node, const char *job, double above) {
    json_t *got = get(node, job);
    for (int naps = 0; number_at(got, "progress") <= above; got = get(node, job)) {
        assert_string_equal(text_at(got, "state"), "running");
        process_nap(&naps);
    }
    return got;
}

static json_t *await_end(const service *node, const char *job) {
    for (int naps = 0; strcmp(text_at(get(node, job), "state"), "running") == 0;) {
        process_nap(&naps);
    }
    return get(node, job);
}

static void await_no_job_running(const service *node) {
    for (int naps = 0; !strstr(service_request(node, "GET", "/metrics", NULL).text,
                               "\nvesseld_jobs_running 0\n");) {
        process_nap(&naps);
    }
}

/* The retry is another job, which has the first one's start and target, and takes it further. */
static void check_resumes(const service *node, const char *job) {
    json_t *failed = await_end(node, job);
    assert_string_equal(text_at(failed, "state"), "failed");
    assert_contains(text_at(failed, "failure"), "a retry with its Idempotency-Key resumes it");
    const char *retry = start_job(node, ENDLESS, KEY);
    assert_true(strcmp(retry, job) > 0);
    await_progress(node, retry, number_at(failed, "progress"));
    json_t *ended = service_expect(node, 200, "DELETE", retry, NULL);
    assert_json(ended, "", "{'state': 'cancelled', 'result': {'from': 0, 'target': %s}}",
                EXACT(CENTURY));
    assert_true(json_equal(get(node, job), failed));
}

static void any_node_follows_and_cancels_a_job(void **state) {
    pair nodes = pair_start(*state);
    const char *job = start_job(&nodes.first, ENDLESS, NULL);
    double progress = number_at(await_progress(&nodes.second, job, 0), "progress");
    await_progress(&nodes.second, job, progress);
    const char *queued = start_job(&nodes.second, "{\"by\": 1}", NULL);
    assert_json(service_expect(&nodes.first, 200, "DELETE", queued, NULL), "",
                "{'state': 'cancelled', 'result': null}");
    json_t *ended = service_expect(&nodes.second, 200, "DELETE", job, NULL);
    assert_json(ended, "", "{'state': 'cancelled', 'result': {'stopped_by': 'cancelled'}}");
    assert_near(time_of(*state, "slow"), number_at(ended, "result/to"), 0);
    service_expect(&nodes.second, 404, "DELETE", SLOW "/jobs/job-1", NULL);
    run_ok(*state, "new", "other");
    service_expect(&nodes.second, 404, "GET",
                   workspace_format(*state, "/v1/saves/other/jobs/%s", text_at(ended, "id")), NULL);
    pair_stop(&nodes);
    assert_true(json_equal(run_ok(*state, "api", "GET", job).json, ended));
}

static void a_result_comes_back_as_the_advance_gave_it(void **state) {
    static const char DRY[] = "{\"by\": 5, \"dry_run\": true}";
    pair nodes = pair_start(*state);
    service_expect(&nodes.first, 201, "POST", SLOW "/alarms",
                   "{\"time\": 0.3, \"name\": \"\\\"Wake\\\" \\\\ \\u00e9\\n\"}");
    json_t *direct = service_expect(&nodes.first, 200, "POST", SLOW "/advance", DRY);
    json_t *ended = await_end(&nodes.second, start_job(&nodes.first, DRY, NULL));
    assert_json(ended, "", "{'state': 'done', 'progress': 1, 'failure': null}");
    assert_true(count_at(direct, "preview") > 0);
    assert_same_text(tree_text(*state, tree_at(ended, "result")), tree_text(*state, direct));
    pair_stop(&nodes);
}

static void jobs_are_listed_by_age_and_the_oldest_that_ended_are_forgotten(void **state) {
    pair nodes = pair_start(*state);
    const char *oldest = start_job(&nodes.first, ENDLESS, NULL);
    postgres_run(*state, nodes.url,
                 "INSERT INTO vesseld.jobs (number, save, holder, ends, state) "
                 "SELECT nextval('vesseld.job_numbers'), save, 0, now(), 'done' "
                 "FROM generate_series(1, 300), unnest('{slow, gone}'::text[]) AS save");
    const char *last[4];
    for (size_t i = 0; i < COUNT_OF(last); i++) {
        last[i] = start_job(i % 2 ? &nodes.first : &nodes.second, ENDLESS, NULL);
    }
    json_t *items = tree_at(get(&nodes.second, SLOW "/jobs?limit=1000"), "items");
    assert_int_equal(json_array_size(items), MOST_KEPT_JOBS + 1);
    assert_contains(oldest, text_at(items, "0/id"));
    for (size_t i = 0; i < COUNT_OF(last); i++) {
        const json_t *item = json_array_get(items, json_array_size(items) - COUNT_OF(last) + i);
        assert_contains(last[i], text_at(item, "id"));
        assert_true(strcmp(i > 0 ? last[i - 1] : oldest, last[i]) < 0);
    }
    postgres_run(*state, nodes.url, "SELECT setval('vesseld.job_numbers', 200000)");
    start_job(&nodes.first, ENDLESS, NULL);
    assert_string_equal(postgres_run(*state, nodes.url, "SELECT count(*) FROM vesseld.jobs"), "6");
    pair_stop(&nodes);
}

static process send_keyed(workspace *space, const service *node) {
    const char *line = "exec curl -sS --noproxy '*' -H 'Prefer: respond-async' -H '" KEY "' "
                       "-d '" ENDLESS "' \"$0\"" SLOW "/advance";
    return process_start(space, WORDS("/bin/sh", "-c", line, node->url), NULL);
}

static void one_key_on_two_nodes_gives_one_job(void **state) {
    pair nodes = pair_start(*state);
    process senders[6];
    for (size_t i = 0; i < COUNT_OF(senders); i++) {
        senders[i] = send_keyed(*state, i % 2 ? &nodes.first : &nodes.second);
    }
    const char *job = start_job(&nodes.first, ENDLESS, KEY);
    for (size_t i = 0; i < COUNT_OF(senders); i++) {
        assert_contains(job, text_at(process_wait(senders[i]).json, "id"));
    }
    assert_int_equal(count_at(get(&nodes.second, SLOW "/jobs"), "items"), 1);
    assert_int_equal(post_job(&nodes.second, "{\"by\": 1}", KEY).status, 422);
    service_expect(&nodes.second, 200, "DELETE", job, NULL);
    assert_string_equal(start_job(&nodes.second, ENDLESS, KEY), job);

    service_expect(&nodes.first, 204, "DELETE", SLOW, NULL);
    slow_save(*state);
    assert_string_not_equal(start_job(&nodes.second, ENDLESS, KEY), job);
    pair_stop(&nodes);
}

static void a_restore_or_a_spent_budget_frees_a_key(void **state) {
    static const char BRIEF[] = "{\"by\": \"100y\", \"budget\": 0.05}";
    pair nodes = pair_start(*state);
    run_ok(*state, "backup", "slow");
    const char *job = start_job(&nodes.first, "{\"by\": 1}", KEY);
    await_end(&nodes.second, job);
    run_ok(*state, "restore", "slow");
    const char *repeat = start_job(&nodes.second, "{\"by\": 1}", KEY);
    assert_string_not_equal(repeat, job);
    assert_json(await_end(&nodes.first, repeat), "result", "{'from': 0, 'to': 1}");

    job = start_job(&nodes.first, BRIEF, "Idempotency-Key: brief");
    await_end(&nodes.second, job);
    assert_string_not_equal(start_job(&nodes.second, BRIEF, "Idempotency-Key: brief"), job);
    pair_stop(&nodes);
}

static void a_full_node_still_gives_the_job_that_has_a_key(void **state) {
    pair nodes = pair_start(*state);
    const char *job = start_job(&nodes.second, ENDLESS, KEY);
    for (int i = 0; i < MOST_RUNNING_JOBS; i++) {
        start_job(&nodes.first, ENDLESS, NULL);
    }
    assert_int_equal(post_job(&nodes.first, ENDLESS, NULL).status, 503);
    assert_string_equal(start_job(&nodes.first, ENDLESS, KEY), job);
    assert_int_equal(count_at(get(&nodes.second, SLOW "/jobs"), "items"), MOST_RUNNING_JOBS + 1);
    pair_stop(&nodes);
}

static void check_outlives(workspace *space, void (*end)(service *)) {
    pair nodes = pair_on(space, postgres_database(space), WORDS("--lease", "1h"));
    const char *job = start_job(&nodes.first, ENDLESS, KEY);
    await_progress(&nodes.second, job, 0);
    end(&nodes.first);
    check_resumes(&nodes.second, job);
    service_stop(&nodes.second);
}

static void the_job_of_a_killed_node_fails_and_resumes(void **state) {
    check_outlives(*state, service_kill);
}

static void the_job_of_a_stopped_node_fails_and_resumes(void **state) {
    check_outlives(*state, service_stop);
}

/* When it wakes it gives the job up, and leaves the key fit for a retry. */
static void the_job_of_a_frozen_node_fails_and_resumes(void **state) {
    pair nodes = pair_on(*state, postgres_database(*state), WORDS("--lease", "1h"));
    const char *job = start_job(&nodes.first, ENDLESS, KEY);
    await_progress(&nodes.second, job, 0);
    assert_int_equal(kill(nodes.first.process.id, SIGSTOP), 0);
    for (int naps = 0; strcmp(text_at(get(&nodes.second, job), "state"), "running") == 0;) {
        postgres_run(*state, nodes.url, "UPDATE vesseld.jobs SET ends = ends - interval '1h'");
        process_nap(&naps);
    }
    assert_int_equal(kill(nodes.first.process.id, SIGCONT), 0);
    await_no_job_running(&nodes.first);
    check_resumes(&nodes.second, job);
    pair_stop(&nodes);
}

static void a_job_renews_its_lease_while_it_waits(void **state) {
    pair nodes = pair_start(*state);
    await_progress(&nodes.first, start_job(&nodes.first, ENDLESS, NULL), 0);
    start_job(&nodes.second, ENDLESS, NULL);
    const char *ask = "SELECT ends FROM vesseld.jobs ORDER BY number";
    const char *before = postgres_run(*state, nodes.url, ask);
    for (int naps = 0; strcmp(postgres_run(*state, nodes.url, ask), before) == 0;) {
        process_nap(&naps);
    }
    assert_json(get(&nodes.first, SLOW "/jobs"), "items/1", "{'state': 'running', 'progress': 0}");
    pair_stop(&nodes);
}

static void a_crash_of_the_database_fails_a_job_that_then_resumes(void **state) {
    postgres_server server = postgres_start_own(*state);
    pair nodes = pair_on(*state, server.url, NULL);
    const char *job = start_job(&nodes.first, ENDLESS, KEY);
    await_progress(&nodes.second, job, 0);
    postgres_stop(&server, true);
    service_expect(&nodes.second, 503, "GET", job, NULL);
    await_no_job_running(&nodes.first);
    postgres_resume(&server);
    check_resumes(&nodes.second, job);
    pair_stop(&nodes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(any_node_follows_and_cancels_a_job),
        workspace_test(a_result_comes_back_as_the_advance_gave_it),
        workspace_test(jobs_are_listed_by_age_and_the_oldest_that_ended_are_forgotten),
        workspace_test(one_key_on_two_nodes_gives_one_job),
        workspace_test(a_restore_or_a_spent_budget_frees_a_key),
        workspace_test(a_full_node_still_gives_the_job_that_has_a_key),
        workspace_test(the_job_of_a_killed_node_fails_and_resumes),
        workspace_test(the_job_of_a_stopped_node_fails_and_resumes),
        workspace_test(the_job_of_a_frozen_node_fails_and_resumes),
        workspace_test(a_job_renews_its_lease_while_it_waits),
        workspace_test(a_crash_of_the_database_fails_a_job_that_then_resumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
