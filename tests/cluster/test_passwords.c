/* No part of a database's password is ever printed, however the URL is mistyped or misplaced. Every
 * address is of a server that the test has started, on 127.0.0.1. */
#include <signal.h>
#include <stdlib.h>

#include "tests/support/postgres.h"
#include "tests/tools/saves.h"

/* The halves of every password. */
#define HEAD "hunter"
#define TAIL "swordfish"
#define PASSWORD HEAD TAIL

static void check_clean(const char *text) {
    if (strcasestr(text, HEAD) || strcasestr(text, TAIL)) {
        fail_msg("the password shows: %s", text);
    }
}

static const char *clean(outcome done) {
    check_clean(done.output);
    check_clean(done.errors);
    return done.errors;
}

/* Puts the server's port for PORT. */
static const char *address(const postgres_server *server, const char *pattern) {
    const char *mark = strstr(pattern, "PORT");
    return workspace_format(server->space, "%.*s%d%s", (int)(mark - pattern), pattern, server->port,
                            mark + strlen("PORT"));
}

static const char *right_url(const postgres_server *server) {
    return address(server, "postgres://player:" PASSWORD "@127.0.0.1:PORT/postgres");
}

/* It asks `player` for a password. The variables are for a URL that would leave these open. */
static postgres_server start_guarded(workspace *space) {
    postgres_server server = postgres_start_own(space);
    postgres_run(space, server.url, "CREATE ROLE player LOGIN SUPERUSER PASSWORD '" PASSWORD "'");
    workspace_write(workspace_format(space, "%s/data/pg_hba.conf", server.folder),
                    "host all postgres 127.0.0.1/32 trust\n"
                    "host all all 127.0.0.1/32 scram-sha-256\n");
    postgres_stop(&server, false);
    postgres_resume(&server);
    setenv("PGHOSTADDR", "127.0.0.1", 1);
    setenv("PGPORT", address(&server, "PORT"), 1);
    return server;
}

static void check_each_use_fails(workspace *space, const char *url, const char *cause) {
    assert_contains(clean(run_exits(space, 1, "status", "--data", url)), cause);
    assert_contains(clean(run_exits(space, 1, "advance", "--all", "--by", "1", "--data", url)),
                    cause);
    setenv("VESSELD_DATA", url, 1);
    assert_contains(clean(run_exits(space, 1, "worker", "--log-level", "debug")), cause);
}

static void check_malformed_urls(const postgres_server *server) {
    static const char *const REFUSED[] = {
        "postgres://player:" HEAD "@" TAIL "@127.0.0.1:PORT/postgres",
        "postgres://player:" HEAD "/" TAIL "@127.0.0.1:PORT/postgres",
        "postgres://player:" HEAD "%" TAIL "@127.0.0.1:PORT/postgres",
        "postgres://player:" HEAD "%00" TAIL "@127.0.0.1:PORT/postgres",
        "postgres://player:" HEAD "?" TAIL "@127.0.0.1:PORT/postgres",
        "postgres://player:" PASSWORD "/PORT",
        "postgres://player:" PASSWORD "%40127.0.0.1:PORT/postgres",
        "postgres://player%3A" PASSWORD "@127.0.0.1:PORT/postgres",
        "postgres://player:" PASSWORD "@[127.0.0.1:PORT/postgres",
        "postgres://127.0.0.1:PORT/player:" PASSWORD "@postgres",
        "postgres://player@127.0.0.1:PORT/postgres?password=" HEAD "&" TAIL,
        "postgres://player@127.0.0.1:PORT/postgres?password=" HEAD "=" TAIL,
        "postgres://player@127.0.0.1:PORT/postgres?pasword=" PASSWORD,
        "postgres://postgres@127.0.0.1:PORT/postgres&password=" PASSWORD,
        "postgres://postgres@127.0.0.1:PORT/postgres password=" PASSWORD,
    };
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++) {
        const char *url = address(server, REFUSED[i]);
        assert_contains(clean(run_exits(server->space, 1, "status", "--data", url)),
                        "URL cannot be read");
    }
    check_each_use_fails(server->space, address(server, REFUSED[0]), "URL cannot be read");
}

static void a_failure_to_connect_names_no_password(void **state) {
    static const char *const WRONG[] = {
        "postgres://player:" HEAD "-" TAIL "@127.0.0.1:PORT/postgres",
        "postgres://player:" HEAD "#" TAIL "@127.0.0.1:PORT/postgres",
        "postgres://player:" HEAD "%20" TAIL "@127.0.0.1:PORT/postgres",
        "POSTGRESQL://player@127.0.0.1:PORT/postgres?password=" HEAD "@" TAIL,
        "postgres://player:" HEAD "-" TAIL "@/postgres?host=127.0.0.1&port=PORT",
    };
    postgres_server server = start_guarded(*state);
    run_ok(*state, "status", "--data", right_url(&server));
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        check_each_use_fails(*state, address(&server, WRONG[i]), "password authentication failed");
    }
    /* Some versions of libpq take a space, and others refuse it. */
    const char *spaced = "postgres://player:" HEAD " " TAIL "@127.0.0.1:PORT/postgres";
    check_each_use_fails(*state, address(&server, spaced), "the database");
    check_malformed_urls(&server);
    postgres_stop(&server, false);
    check_each_use_fails(*state, right_url(&server), "cannot be reached");
}

/* Port 1 is never tried: each of these is a mistake in the command line. */
#define LOGIN "player:" PASSWORD "@127.0.0.1:1/saves"
#define URL "postgres://" LOGIN

static void check_misplaced(workspace *space, const char *word) {
    const char *const *lines[] = {
        VESSELD(word),
        VESSELD("help", word),
        VESSELD("new", word),
        VESSELD("serve", word),
        VESSELD("status", "--", word),
        VESSELD("export", "a", word),
        VESSELD("api", word, "/healthz"),
        VESSELD("status", "--server", word),
        VESSELD("status", "--threads", word),
        VESSELD("status", "--kernel", word),
        VESSELD("serve", "--listen", word),
        VESSELD("advance", "a", "--webhook", word),
        VESSELD("advance", "a", "--by", word),
        VESSELD("status", "--database", word),
        VESSELD("status", workspace_format(space, "--database=%s", word)),
        VESSELD("status", workspace_format(space, "--data %s", word)),
        VESSELD("status", workspace_format(space, "-d%s", word)),
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        clean(process_expect(space, lines[i], NULL, 2, __FILE__, __LINE__));
    }
}

static void an_address_in_the_wrong_place_is_not_repeated(void **state) {
    check_misplaced(*state, URL);
    check_misplaced(*state, "host=127.0.0.1 port=1 password = " PASSWORD);
    assert_contains(clean(run_exits(*state, 2, "status", LOGIN)), "--data postgres://");
    clean(run_exits(*state, 2, "status", "--data", "postgres://player:" HEAD,
                    TAIL "@127.0.0.1:1/saves"));
}

static void what_is_not_quite_a_url_does_not_become_a_folder(void **state) {
    static const char *const NEAR[] = {
        "host=127.0.0.1 port=1 password=" PASSWORD,
        "dbname=saves host=127.0.0.1 port=1",
        "postgres:/" LOGIN,
        "postgres//" LOGIN,
        "postgre://" LOGIN,
        "jdbc:postgresql://" LOGIN,
        " " URL,
        "\"" URL "\"",
        LOGIN,
    };
    for (size_t i = 0; i < COUNT_OF(NEAR); i++) {
        assert_contains(clean(run_exits(*state, 2, "new", "a", "--data", NEAR[i])), "--data takes");
        setenv("VESSELD_DATA", NEAR[i], 1);
        assert_contains(clean(run_exits(*state, 2, "new", "a")), "VESSELD_DATA takes");
    }
    run_ok(*state, "new", "a", "--data", "./at:12@home", "--name", "me:you@home");
}

static void check_process_list(process child) {
    char words[4096] = "";
    FILE *file = fopen(workspace_format(child.space, "/proc/%d/cmdline", child.id), "r");
    assert_non_null(file);
    size_t length = fread(words, 1, sizeof words - 1, file);
    fclose(file);
    assert_non_null(memmem(words, length, "--data", strlen("--data")));
    assert_null(memmem(words, length, HEAD, strlen(HEAD)));
}

static void check_refusal(const service *node, const char *cause) {
    http_reply reply = service_request(node, "GET", "/v1/saves", NULL);
    for (int naps = 0; !strstr(reply.text, cause); process_nap(&naps)) {
        check_clean(reply.text);
        reply = service_request(node, "GET", "/v1/saves", NULL);
    }
    assert_int_equal(reply.status, 503);
    check_clean(reply.text);
}

static void logs_replies_and_the_process_list_hold_no_password(void **state) {
    postgres_server server = start_guarded(*state);
    const char *url = right_url(&server);
    run_ok(*state, "new", "a", "--data", url);
    run_ok(*state, "clock", "a", "--start", "--data", url);
    const char *joined = workspace_format(*state, "--data=%s", url);
    process worker = process_start(*state, VESSELD("worker", joined, "--log-level", "debug"), NULL);
    setenv("VESSELD_DATA", url, 1);
    double before = time_of(*state, "a");
    for (int naps = 0; time_of(*state, "a") == before;) {
        process_nap(&naps);
    }
    service node = service_start(*state, WORDS("--data", url, "--log-level", "debug"));
    check_process_list(worker);
    check_process_list(node.process);

    postgres_run(*state, server.url, "ALTER ROLE player PASSWORD 'another'");
    postgres_stop(&server, false);
    check_refusal(&node, "cannot be reached");
    postgres_resume(&server);
    check_refusal(&node, "password authentication failed");
    assert_contains(clean(process_end(node.process, SIGTERM)), "\"status\":503");
    assert_contains(clean(process_end(worker, SIGTERM)), "stopping");
}

/* The URL cannot be read, so whatever tried to connect would fail. */
static void a_save_that_is_named_by_its_path_needs_no_database(void **state) {
    setenv("VESSELD_DATA", "postgres://player:" HEAD "%" TAIL "@127.0.0.1:1/saves", 1);
    static const char *const PATHS[] = {"./one.db", "./folder"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        save_with_tug(*state, PATHS[i]);
        run_ok(*state, "advance", PATHS[i], "--by", "60");
        assert_contains(run_ok(*state, "status", PATHS[i]).output, "Kerbin");
        run_ok(*state, "check", PATHS[i]);
    }
    run_ok(*state, "advance", KSP_SAVE, "--by", "60", "--dry-run");
    clean(run_exits(*state, 1, "status", "one"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_failure_to_connect_names_no_password),
        workspace_test(an_address_in_the_wrong_place_is_not_repeated),
        workspace_test(what_is_not_quite_a_url_does_not_become_a_folder),
        workspace_test(logs_replies_and_the_process_list_hold_no_password),
        workspace_test(a_save_that_is_named_by_its_path_needs_no_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
