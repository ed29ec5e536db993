/* Leases, and the fence that keeps a writer that has lost its own from committing. */
#include "tests/cluster/nodes.h"
#include "tests/support/relay.h"
#include "tests/tools/saves.h"

enum { EXIT_BUSY = 75 };

/* One node that the relay can stall, and one that it cannot. */
typedef struct rivals {
    workspace *space;
    const char *url;
    service slow, prompt;
} rivals;

static void drop_role(workspace *space, const char *role) {
    postgres_run(
        space, getenv("VESSELD_DATA"),
        workspace_format(space, "REASSIGN OWNED BY %s TO postgres; DROP ROLE %s", role, role));
}

/* Both have a role that owns the database, and has no other right. */
static rivals start_rivals(workspace *space) {
    const char *url = use_database(space);
    const char *name = strrchr(url, '/') + 1;
    postgres_run(space, url,
                 workspace_format(space, "CREATE ROLE %s LOGIN; ALTER DATABASE %s OWNER TO %s",
                                  name, name, name));
    workspace_at_end(space, drop_role, name);
    const char *plain = workspace_format(space, "postgres://%s%s", name, strchr(url, '@'));
    return (rivals){space, url, node_start(space, relay_start(space, plain), BRIEF),
                    node_start(space, plain, ENDLESS)};
}

static errand *stall(rivals *pair, const char *statement, const char *method, const char *path,
                     const char *body) {
    relay_expect((mishap){statement, .falls_silent = true});
    errand *late = errand_send(&pair->slow, method, path, body, NULL);
    relay_await();
    return late;
}

static void expect_refusal(errand *late) {
    assert_false(errand_has_ended(late));
    relay_mend();
    http_reply reply = errand_finish(late);
    assert_int_equal(reply.status, 503);
    assert_null(strstr(reply.text, "may or may not"));
}

/* The other node first commits, and then only takes the save, so that the fence alone tells. */
static void check_stall_at(workspace *space, const char *statement, bool has_written) {
    rivals pair = start_rivals(space);
    node_make_save(&pair.slow);
    for (int commits = 1; commits >= 0; commits--) {
        errand *late =
            stall(&pair, statement, "POST", SAVE "/vessels", probe_launch(space, "late"));
        await_true(space, pair.url,
                   workspace_format(space,
                                    "count(*) = %d FROM pg_locks JOIN pg_stat_activity USING (pid) "
                                    "WHERE relation = 'vesseld.vessels'::regclass AND "
                                    "mode = 'RowExclusiveLock' AND datname = current_database()",
                                    has_written));
        service_expect(&pair.prompt, commits ? 201 : 409, "POST", SAVE "/vessels",
                       probe_launch(space, "prompt"));
        expect_refusal(late);
        assert_json(vessel_ids(&pair.slow), "", "['prompt']");
    }
    launch_by_service(&pair.slow, "s", "again");
    assert_json(vessel_ids(&pair.prompt), "", "['again', 'prompt']");
    assert_json(node_get(&pair.prompt, SAVE "/check"), "problems", "[]");
    stop_all(pair.slow.process, pair.prompt.process);
}

static void a_writer_that_stalls_before_its_first_write_never_commits(void **state) {
    check_stall_at(*state, "SELECT begin_write", false);
}

static void a_writer_that_stalls_half_way_never_commits_and_blocks_nobody(void **state) {
    check_stall_at(*state, "INSERT INTO events", true);
}

static void a_writer_that_stalls_at_its_commit_never_commits_and_blocks_nobody(void **state) {
    check_stall_at(*state, "SELECT seal", true);
}

static void a_save_is_neither_made_nor_deleted_late(void **state) {
    rivals pair = start_rivals(*state);
    errand *late = stall(&pair, "SELECT seal", "POST", "/v1/saves", "{\"id\": \"s\"}");
    node_make_save(&pair.prompt);
    service_expect(&pair.prompt, 204, "DELETE", SAVE, NULL);
    expect_refusal(late);
    service_expect(&pair.prompt, 404, "GET", SAVE, NULL);

    node_make_save(&pair.prompt);
    late = stall(&pair, "SELECT erase", "DELETE", SAVE, "");
    launch_by_service(&pair.prompt, "s", "kept");
    expect_refusal(late);
    assert_json(vessel_ids(&pair.slow), "", "['kept']");
}

/* The command waits for longer than the lease. */
static void a_lease_is_renewed_through_long_work_and_a_command_gives_up(void **state) {
    const char *url = use_database(*state);
    service node = node_start(*state, url, "2");
    node_make_slow_save(&node, "s");
    errand *long_advance = errand_start(&node, SAVE "/advance", AGES);
    await_true(*state, url, "time > 0 FROM vesseld.save");
    assert_contains(run_exits(*state, EXIT_BUSY, "advance", "s", "--by", "1").errors,
                    "another process is advancing it");
    assert_false(errand_has_ended(long_advance));
    service_stop(&node);
    errand_finish(long_advance);
    assert_true(is_true(*state, url, NO_LEASE_IS_HELD));
}

static void the_saves_of_a_killed_process_are_free_at_once(void **state) {
    const char *url = use_database(*state);
    service node = node_start(*state, url, ENDLESS);
    node_make_slow_save(&node, "s");
    errand *long_advance = errand_start(&node, SAVE "/advance", AGES);
    await_true(*state, url, "time > 0 FROM vesseld.save");
    service_kill(&node);
    errand_finish(long_advance);
    assert_false(is_true(*state, url, NO_LEASE_IS_HELD));
    run_ok(*state, "advance", "s", "--by", "1");
}

static void a_command_gives_up_its_leases_however_it_ends(void **state) {
    const char *url = use_database(*state);
    slow_save(*state);
    process command = process_start(*state, VESSELD("advance", "slow", "--by", "1e9"), NULL);
    await_true(*state, url, "time > 0 FROM vesseld.save");
    process_end(command, SIGINT);
    assert_true(is_true(*state, url, NO_LEASE_IS_HELD));
    run_ok(*state, "advance", "slow", "--by", "1");
    assert_true(is_true(*state, url, NO_LEASE_IS_HELD));
    run_exits(*state, 1, "advance", "slow", "--to", "0");
    assert_true(is_true(*state, url, NO_LEASE_IS_HELD));
    run_exits(*state, 1, "advance", "missing", "--by", "1");
    assert_true(is_true(*state, url, "count(*) = 0 FROM vesseld.leases WHERE save <> 'slow'"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_writer_that_stalls_before_its_first_write_never_commits),
        workspace_test(a_writer_that_stalls_half_way_never_commits_and_blocks_nobody),
        workspace_test(a_writer_that_stalls_at_its_commit_never_commits_and_blocks_nobody),
        workspace_test(a_save_is_neither_made_nor_deleted_late),
        workspace_test(a_lease_is_renewed_through_long_work_and_a_command_gives_up),
        workspace_test(the_saves_of_a_killed_process_are_free_at_once),
        workspace_test(a_command_gives_up_its_leases_however_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
