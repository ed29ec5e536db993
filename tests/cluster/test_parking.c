/* A save whose clock keeps failing is parked, and is reported wherever an operator looks. */
#include <signal.h>
#include <stdlib.h>

#include "storage/sql/postgres/lease.h"
#include "tests/support/json.h"
#include "tests/support/postgres.h"
#include "tests/tools/saves.h"

#define KERNEL_NAME "planets_excerpt.bsp"
#define KERNEL (SOURCE_DIR "/tests/data/spk/" KERNEL_NAME)

static const char *use_database(const char *url) {
    setenv("VESSELD_DATA", url, 1);
    return url;
}

/* Only a process that has the kernel can run it. */
static void make_moon(workspace *space) {
    run_ok(space, "new", "moon", "--system", "sol", "--time", "2025-06-01", "--kernel", KERNEL);
    run_ok(space, "clock", "moon", "--start", "--kernel", KERNEL);
}

static json_t *listed(const service *node, const char *id) {
    const char *path = workspace_format(node->process.space, "/v1/saves?id=%s", id);
    return tree_at(service_expect(node, 200, "GET", path, NULL), "items/0");
}

/* Cuts the pauses between failures short. Returns the cause. */
static const char *await_parking(const service *node, const char *url, const char *id) {
    for (int naps = 0; !tree_at(listed(node, id), "parked"); process_nap(&naps)) {
        postgres_run(node->process.space, url,
                     "UPDATE vesseld.saves SET due = now() WHERE failures > 0 AND NOT parked");
    }
    return text_at(listed(node, id), "parked");
}

static void await_gauge(const service *node, int count) {
    const char *line = workspace_format(node->process.space, "\nvesseld_saves_parked %d\n", count);
    for (int naps = 0; !strstr(service_request(node, "GET", "/metrics", NULL).text, line);) {
        process_nap(&naps);
    }
}

static void await_tick(workspace *space, const char *id) {
    double before = time_of(space, id);
    for (int naps = 0; time_of(space, id) == before;) {
        process_nap(&naps);
    }
}

static void check_reports(const service *node) {
    workspace *space = node->process.space;
    json_t *all = service_expect(node, 200, "GET", "/v1/saves", NULL);
    assert_json(all, "items", "[{'id': 'fine', 'parked': null}, {'id': 'moon'}]");
    assert_contains(text_at(all, "items/1/parked"), KERNEL_NAME);
    assert_contains(run_ok(space, "status").output, "moon  parked");
    assert_contains(run_ok(space, "status", "moon", "--kernel", KERNEL).output, "is parked: ");
    assert_null(strstr(run_ok(space, "status", "fine", "--server", node->url).output, "parked"));
    outcome checked = run_exits(space, 1, "check", "--all");
    assert_contains(checked.output, "fine is sound");
    assert_contains(checked.errors, "moon: clock: it kept failing, and is parked");
    assert_contains(checked.errors, KERNEL_NAME);
    await_gauge(node, 1);
}

static void a_save_that_lacks_its_kernel_is_parked_until_it_is_mended(void **state) {
    const char *url = use_database(postgres_database(*state));
    make_moon(*state);
    run_ok(*state, "new", "fine");
    run_ok(*state, "clock", "fine", "--start");
    service node = service_start(*state, NULL);
    assert_contains(await_parking(&node, url, "moon"), KERNEL_NAME);
    check_reports(&node);
    run_exits(*state, 1, "advance", "moon", "--catch-up");
    await_tick(*state, "fine");
    assert_non_null(tree_at(listed(&node, "moon"), "parked"));
    assert_contains(process_end(node.process, SIGTERM).errors, "the save is parked");

    node = service_start(*state, WORDS("--kernel", KERNEL));
    await_gauge(&node, 1);
    run_ok(*state, "advance", "moon", "--catch-up", "--kernel", KERNEL);
    await_tick(*state, "moon");
    await_gauge(&node, 0);
    run_ok(*state, "check", "moon");
    service_stop(&node);
}

/* A process that is killed leaves just this: a lease whose holder has no connection. */
static void claim_and_die(workspace *space, const char *url, int holder) {
    const char *claim = workspace_format(
        space, "SET search_path = vesseld; SELECT _id FROM claim_due(%d, %d, 3600)", holder,
        holder);
    assert_string_equal(postgres_run(space, url, claim), "deadly");
}

static void a_save_that_kills_its_workers_is_parked_until_a_write(void **state) {
    const char *url = use_database(postgres_database(*state));
    run_ok(*state, "new", "deadly");
    run_ok(*state, "clock", "deadly", "--start");
    double before = time_of(*state, "deadly");
    for (int worker = 1; worker <= MOST_TICK_FAILURES; worker++) {
        claim_and_die(*state, url, -worker);
    }
    service node = service_start(*state, NULL);
    assert_contains(await_parking(&node, url, "deadly"), "dies or stalls");
    assert_near(time_of(*state, "deadly"), before, 0);
    service_expect(&node, 200, "PATCH", "/v1/saves/deadly", "{\"name\": \"Mended\"}");
    await_tick(*state, "deadly");
    assert_null(tree_at(listed(&node, "deadly"), "parked"));
    service_stop(&node);
}

/* The sequence counts the refusals, since no rollback undoes that. */
static void a_full_disk_parks_no_save(void **state) {
    const char *url = use_database(postgres_database(*state));
    run_ok(*state, "new", "s");
    run_ok(*state, "clock", "s", "--start");
    postgres_run(*state, url,
                 "CREATE SEQUENCE public.refusals;"
                 "CREATE FUNCTION public.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                 "PERFORM nextval('public.refusals'); RAISE disk_full; END $$;"
                 "CREATE TRIGGER is_full BEFORE UPDATE ON vesseld.save "
                 "FOR EACH ROW EXECUTE FUNCTION public.refuse()");
    service node = service_start(*state, NULL);
    const char *hurry = workspace_format(
        *state, "UPDATE vesseld.saves SET due = now(); SELECT last_value > %d FROM refusals",
        MOST_TICK_FAILURES);
    for (int naps = 0; *postgres_run(*state, url, hurry) != 't'; process_nap(&naps)) {
        assert_null(tree_at(listed(&node, "s"), "parked"));
    }
    service_expect(&node, 507, "PATCH", "/v1/saves/s", "{\"name\": \"Refused\"}");
    double before = time_of(*state, "s");
    postgres_run(*state, url, "DROP TRIGGER is_full ON vesseld.save");
    for (int naps = 0; time_of(*state, "s") == before; process_nap(&naps)) {
        postgres_run(*state, url, hurry);
    }
    assert_contains(process_end(node.process, SIGTERM).errors, "the clock cannot run");
}

static void metrics_keep_the_last_count_while_the_database_is_away(void **state) {
    postgres_server server = postgres_start_own(*state);
    use_database(server.url);
    make_moon(*state);
    service node = service_start(*state, NULL);
    await_parking(&node, server.url, "moon");
    await_gauge(&node, 1);
    postgres_stop(&server, false);
    service_expect(&node, 503, "GET", "/v1/saves", NULL);
    http_reply metrics = service_request(&node, "GET", "/metrics", NULL);
    assert_int_equal(metrics.status, 200);
    assert_contains(metrics.text, "\nvesseld_saves_parked 1\n");
    service_stop(&node);
}

static void a_token_for_one_save_lists_no_other_by_its_id(void **state) {
    use_database(postgres_database(*state));
    run_ok(*state, "new", "mine");
    run_ok(*state, "new", "theirs");
    workspace_write("tokens", "sesame read mine\n");
    service node = service_start(*state, WORDS("--token-file", "tokens"));
    const char *const *token = WORDS("Authorization: Bearer sesame");
    assert_json(service_send(&node, "GET", "/v1/saves?id=mine", NULL, 0, token).json, "items",
                "[{'id': 'mine'}]");
    assert_json(service_send(&node, "GET", "/v1/saves?id=theirs", NULL, 0, token).json, "items",
                "[]");
    service_stop(&node);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_save_that_lacks_its_kernel_is_parked_until_it_is_mended),
        workspace_test(a_save_that_kills_its_workers_is_parked_until_a_write),
        workspace_test(a_full_disk_parks_no_save),
        workspace_test(metrics_keep_the_last_count_while_the_database_is_away),
        workspace_test(a_token_for_one_save_lists_no_other_by_its_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
