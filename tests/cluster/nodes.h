/* Services and workers over one database, and what that knows of them. */
#ifndef TESTS_CLUSTER_NODES_H
#define TESTS_CLUSTER_NODES_H

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "tests/api/probes.h"
#include "tests/support/errand.h"
#include "tests/support/postgres.h"

/* [s] Values of --lease: one that a test waits out, and one that it never could. */
#define BRIEF "0.3"
#define ENDLESS "3600"

/* Most tests have one save. */
#define SAVE "/v1/saves/s"

/* The `number` by which the database knows each process, and the `name` that it has in its URL. */
#define PROCESSES                                                                                  \
    "(SELECT DISTINCT classid::bigint << 32 | objid::bigint AS number, application_name AS name "  \
    "FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory') AS processes"
#define HELD_LEASES "vesseld.leases JOIN " PROCESSES " ON number = holder"

/* Sends a pattern as in json.h, checks the status, and gives the reply's tree. */
#define node_send(node, code, method, path, ...)                                                   \
    service_expect(node, code, method, path, json_text((node)->process.space, __VA_ARGS__))
#define node_get(node, path) service_expect(node, 200, "GET", path, NULL)

/* Returns the URL of a new database, which is then the one that commands use. */
static inline const char *use_database(workspace *space) {
    const char *url = postgres_database(space);
    setenv("VESSELD_DATA", url, 1);
    return url;
}

static inline const char *url_named(workspace *space, const char *url, const char *name) {
    return workspace_format(space, "%s%capplication_name=%s", url, strchr(url, '?') ? '&' : '?',
                            name);
}

static inline service node_start(workspace *space, const char *url, const char *lease) {
    return service_start(space, WORDS("--data", url, "--lease", lease));
}

static inline void node_make_save(const service *node) {
    node_send(node, 201, "POST", "/v1/saves", "{'id': 's', 'system': 'void'}");
}

static inline json_t *vessel_ids(const service *node) {
    return tree_column(node->process.space, tree_at(node_get(node, SAVE "/vessels"), "items"),
                       "id");
}

static inline void process_freeze(process child) {
    assert_int_equal(kill(child.id, SIGSTOP), 0);
    assert_int_equal(waitid(P_PID, (id_t)child.id, &(siginfo_t){0}, WSTOPPED | WEXITED | WNOWAIT),
                     0);
}

static inline void process_thaw(process child) {
    assert_int_equal(kill(child.id, SIGCONT), 0);
}

/* Stops services or workers side by side, since each takes a while, and checks that they exit with
 * 0. */
#define stop_all(...) stop_processes((process[]){__VA_ARGS__, {0}})
static inline void stop_processes(const process *running) {
    for (const process *each = running; each->id; each++) {
        assert_int_equal(kill(each->id, SIGTERM), 0);
    }
    for (const process *each = running; each->id; each++) {
        outcome ended = process_wait(*each);
        if (ended.code != 0) {
            fail_msg("it exited with %d: %s", ended.code, ended.errors);
        }
    }
}

static inline bool is_true(workspace *space, const char *url, const char *condition) {
    return *postgres_run(space, url, workspace_format(space, "SELECT %s", condition)) == 't';
}

static inline void await_true(workspace *space, const char *url, const char *condition) {
    for (int naps = 0; !is_true(space, url, condition);) {
        process_nap(&naps);
    }
}

/* Waits until the save's time has passed what it is now. */
static inline void await_later_time(workspace *space, const char *url) {
    const char *row = "FROM vesseld.save JOIN vesseld.saves ON key = save_key WHERE id = 's'";
    const char *now = postgres_run(space, url, workspace_format(space, "SELECT time %s", row));
    await_true(space, url, workspace_format(space, "time > '%s' %s", now, row));
}

#define NO_LEASE_IS_HELD "count(holder) = 0 FROM vesseld.leases"

/* Makes a save, with a vessel that takes every physics step: no test outlasts AGES of it. */
#define AGES "{\"by\": 1e9}"
static inline void node_make_slow_save(const service *node, const char *id) {
    node_send(node, 201, "POST", "/v1/saves", "{'id': '%s', 'system': 'void'}", id);
    launch_by_service(node, id, "v");
    node_send(node, 200, "PATCH", workspace_format(node->process.space, "/v1/saves/%s", id),
              "{'observers': ['v'], 'settings': {'sleep': false}}");
}

#endif
