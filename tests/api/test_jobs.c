/* What a service does by itself: jobs, and following running clocks. */
#include "schema/records/clock.h"
#include "service/host/jobs.h"
#include "tests/support/database.h"
#include "tests/tools/saves.h"

#define SLOW "/v1/saves/slow"

static http_reply post_job(const service *running, const char *body) {
    return service_send(running, "POST", SLOW "/advance", body, strlen(body),
                        WORDS("Prefer: wait=5, respond-async"));
}

/* Returns the job's path. */
static const char *start_job(const service *running, const char *body) {
    http_reply reply = post_job(running, body);
    assert_int_equal(reply.status, 202);
    assert_string_equal(text_at(reply.json, "state"), "running");
    return reply_header(running->process.space, reply, "Location");
}

static json_t *get(const service *running, const char *path) {
    return service_expect(running, 200, "GET", path, NULL);
}

static json_t *await_number(const service *running, const char *path, const char *key,
                            double above) {
    json_t *got = get(running, path);
    for (int naps = 0; number_at(got, key) <= above; got = get(running, path)) {
        process_nap(&naps);
    }
    return got;
}

static json_t *await_end(const service *running, const char *job) {
    for (int naps = 0; strcmp(text_at(get(running, job), "state"), "running") == 0;) {
        process_nap(&naps);
    }
    return get(running, job);
}

static void a_job_runs_to_its_end(void **state) {
    slow_save(*state);
    service running = service_start(*state, NULL);
    const char *job = start_job(&running, "{\"by\": 10}");
    json_t *ended = await_end(&running, job);
    assert_string_equal(text_at(ended, "state"), "done");
    assert_near(number_at(ended, "progress"), 1, 0);
    assert_near(number_at(ended, "result/to"), 10, 0);
    assert_string_equal(text_at(service_expect(&running, 200, "DELETE", job, NULL), "state"),
                        "done");
    assert_near(
        number_at(await_end(&running, start_job(&running, "{\"by\": 5, \"dry_run\": true}")),
                  "result/to"),
        15, 0);
    assert_near(number_at(get(&running, SLOW), "time"), 10, 0);

    json_t *first = get(&running, SLOW "/jobs?limit=1");
    assert_string_equal(text_at(first, "items/0/id"), text_at(ended, "id"));
    json_t *second =
        get(&running, workspace_format(*state, SLOW "/jobs?cursor=%s", text_at(first, "next")));
    assert_int_equal(count_at(second, "items"), 1);
    assert_true(json_is_true(tree_at(second, "items/0/result/dry_run")));
    service_stop(&running);
}

static void a_cancelled_job_keeps_what_it_did(void **state) {
    slow_save(*state);
    service running = service_start(*state, NULL);
    const char *job = start_job(&running, "{\"by\": \"100y\"}");
    double progress = number_at(await_number(&running, job, "progress", 0), "progress");
    await_number(&running, job, "progress", progress);
    const char *queued = start_job(&running, "{\"by\": 1}");
    assert_string_equal(text_at(service_expect(&running, 200, "DELETE", queued, NULL), "state"),
                        "cancelled");
    service_expect(&running, 200, "PATCH", SLOW, "{\"name\": \"Written meanwhile\"}");
    json_t *ended = service_expect(&running, 200, "DELETE", job, NULL);
    assert_string_equal(text_at(ended, "state"), "cancelled");
    assert_string_equal(text_at(ended, "result/stopped_by"), "cancelled");
    service_kill(&running);
    assert_near(time_of(*state, "slow"), number_at(ended, "result/to"), 0);
    service_restart(&running);
    service_expect(&running, BY_STORE(404, 200), "GET", job, NULL);
    service_stop(&running);
}

static void bad_and_surplus_jobs_are_refused_at_once(void **state) {
    slow_save(*state);
    service running = service_start(*state, NULL);
    assert_int_equal(post_job(&running, "{\"to\": -5}").status, 422);
    service_expect(&running, 404, "GET", "/v1/saves/none/jobs", NULL);
    for (int i = 0; i < MOST_RUNNING_JOBS; i++) {
        start_job(&running, "{\"by\": \"100y\"}");
    }
    http_reply refusal = post_job(&running, "{\"by\": 1}");
    assert_int_equal(refusal.status, 503);
    assert_contains(refusal.text, "running jobs");
    service_stop(&running);
}

static void a_job_whose_save_is_deleted_fails(void **state) {
    slow_save(*state);
    service running = service_start(*state, NULL);
    const char *job = start_job(&running, "{\"by\": \"100y\"}");
    service_expect(&running, 204, "DELETE", SLOW, NULL);
    json_t *ended = await_end(&running, job);
    assert_string_equal(text_at(ended, "state"), "failed");
    assert_contains(text_at(ended, "failure"), "no save");
    service_stop(&running);
}

/* Whatever the timing, each millisecond that was counted is either simulated or owed. */
static void check_books(const json_t *save, double started, double rate) {
    assert_true(number_at(save, "clock/counted_until") <= calendar_clock());
    assert_near(number_at(save, "time") + number_at(save, "clock/owed"),
                rate * (number_at(save, "clock/counted_until") - started), rate * 1e-5);
}

static void a_running_clock_is_followed_across_a_crash_and_beside_cron(void **state) {
    service running = service_start(*state, NULL);
    json_t *made = service_expect(&running, 201, "POST", "/v1/saves",
                                  "{\"id\": \"a\", \"clock\": {\"running\": true, \"rate\": 100}}");
    double started = number_at(made, "clock/counted_until") - number_at(made, "time") / 100;
    check_books(await_number(&running, "/v1/saves/a", "time", 20), started, 100);
    run_ok(*state, "advance", "a", "--catch-up");
    service_kill(&running);
    double before = time_of(*state, "a");
    service_restart(&running);
    for (int naps = 0; time_of(*state, "a") == before;) {
        process_nap(&naps);
    }
    check_books(get(&running, "/v1/saves/a"), started, 100);
    service_stop(&running);
}

static void a_clock_that_another_process_starts_is_found(void **state) {
    save_with_tug(*state, "a");
    save_with_tug(*state, "paused");
    save_make_unreadable(*state, "broken");
    service running = service_start(*state, NULL);
    run_ok(*state, "clock", "a", "--start");
    for (int naps = 0; time_of(*state, "a") == 0;) {
        process_nap(&naps);
    }
    double stopped = number_at(run_ok(*state, "clock", "a", "--stop", "--json").json, "time");
    run_ok(*state, "clock", "paused", "--start");
    await_number(&running, "/v1/saves/paused", "time", 1);
    assert_near(time_of(*state, "a"), stopped, 0);
    service_stop(&running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_job_runs_to_its_end),
        workspace_test(a_cancelled_job_keeps_what_it_did),
        workspace_test(bad_and_surplus_jobs_are_refused_at_once),
        workspace_test(a_job_whose_save_is_deleted_fails),
        workspace_test(a_running_clock_is_followed_across_a_crash_and_beside_cron),
        workspace_test(a_clock_that_another_process_starts_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
