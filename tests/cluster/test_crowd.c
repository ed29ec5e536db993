/* Four workers run a crowd of saves to their alarms. One is killed, and one is frozen until the
 * rest have finished. Each save must end as its twin in SQLite does. */
#include <pthread.h>
#include <stdio.h>

#include "api/api.h"
#include "service/world/run.h"
#include "tests/cluster/nodes.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { SAVES = 200 };
#else
enum { SAVES = 2000 };
#endif

enum { KILLED, FROZEN, WORKERS = 4, THREADS = 4, TARGET_SIZE = 64, FIRST_ALARM = 90000 };

/* Saves that are this far apart have the same career, and so the same twin. */
enum { CAREERS = SAVES / 10 };

/* Wherever this is in the model, each career has its own number of as many digits. */
#define BLANK "97531"

/* The clocks start long ago, so that each owes more than the time to its alarm. */
static double long_ago(void) {
    return 1e9;
}

static host *open_host(const char *data, double (*calendar)(void)) {
    host *opened = NULL;
    host_def def = {.data = data, .simd = simd_best_level(), .threads = 1, .calendar = calendar};
    assert_int_equal(host_open(&def, &opened, &(error){0}), STATUS_OK);
    return opened;
}

/* Returns the reply's body, for the caller to free, or null if it is a refusal. */
static char *ask(host *saves, const char *method, const char *target, const char *body) {
    api_reply reply = {0};
    api_handle(saves, &(api_request){method, target, body, .body_length = strlen(body)}, &reply);
    if (reply.status >= 300) {
        print_error("%s %s: %s\n", method, target, buffer_text(&reply.body));
        buffer_release(&reply.body);
    }
    return reply.body.bytes;
}

/* Returns the archive of a save in which a probe flies past the Moon. */
static const char *make_model(workspace *space) {
    static const char *const steps[][2] = {
        {"/v1/saves", "{'id': 's', 'system': " PLANET_AND_MOON
                      ", 'clock': {'running': true, 'stop_on': ['alarm']}}"},
        {SAVE "/vessels", "{'id': 'v" BLANK "', 'design': " PROBE ", " FLYBY "}"},
        {SAVE "/alarms", "{'id': 'end', 'time': " BLANK "}"}};
    host *saves = open_host("model", long_ago);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        free(ask(saves, "POST", steps[i][0], json_text(space, "%s", steps[i][1])));
    }
    char *archive = ask(saves, "GET", SAVE "/export", "");
    const char *kept = workspace_format(space, "%s", archive);
    free(archive);
    host_close(saves);
    return kept;
}

/* One thread's share of what is done for every career. Much of that is waiting for a disk. */
typedef struct chore {
    bool (*act)(const struct chore *work, int number);
    const char *model;
    host *shared, *twins;
    int first, done;
    pthread_t thread;
} chore;

static void *work_through(void *context) {
    chore *work = context;
    for (int number = work->first; number < CAREERS && work->act(work, number); number += THREADS) {
        work->done++;
    }
    return NULL;
}

static void for_each_career(const char *url, chore whole) {
    chore shares[THREADS];
    int done = 0;
    whole.shared = open_host(url, NULL);
    whole.twins = open_host("twins", NULL);
    for (int i = 0; i < THREADS; i++, whole.first++) {
        shares[i] = whole;
        assert_int_equal(pthread_create(&shares[i].thread, NULL, work_through, &shares[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(shares[i].thread, NULL);
        done += shares[i].done;
    }
    host_close(whole.twins);
    host_close(whole.shared);
    assert_int_equal(done, CAREERS);
}

static char *ask_of(host *saves, const char *method, int place, const char *path,
                    const char *body) {
    char target[TARGET_SIZE];
    snprintf(target, sizeof target, "/v1/saves/s%d%s", place, path);
    return ask(saves, method, target, body);
}

static bool post(host *saves, int place, const char *path, const char *body) {
    char *reply = ask_of(saves, "POST", place, path, body);
    bool accepted = reply != NULL;
    free(reply);
    return accepted;
}

static bool import(host *saves, int place, const char *model, int number) {
    char digits[TARGET_SIZE];
    char *archive = strdup(model);
    snprintf(digits, sizeof digits, "%d", FIRST_ALARM + number);
    for (char *blank = archive; blank && (blank = strstr(blank, BLANK));) {
        blank = mempcpy(blank, digits, strlen(BLANK));
    }
    bool imported = archive && post(saves, place, "/import?replace", archive);
    free(archive);
    return imported;
}

static bool found(const chore *work, int number) {
    bool made = true;
    for (int place = number; made && place < SAVES; place += CAREERS) {
        made = import(work->shared, place, work->model, number);
    }
    return made;
}

static void cut_member(char *text, const char *key) {
    char *member = text ? strstr(text, key) : NULL;
    if (member) {
        const char *rest = member + strcspn(member, ",}");
        memmove(member, rest, strlen(rest) + 1);
    }
}

/* Less the save's id, and the clock's note of where its last catch-up began. */
static char *export_of(host *saves, int place) {
    char *text = ask_of(saves, "GET", place, "/export", "");
    cut_member(text, "\"id\":\"s");
    cut_member(text, "\"last_from\":");
    return text;
}

/* A file is slow to make, so a thread's twins take turns in one. */
static bool equals_twin(const chore *work, int number) {
    if (!import(work->twins, work->first, work->model, number) ||
        !post(work->twins, work->first, "/advance", "{\"catch_up\": true}")) {
        return false;
    }
    char *twin = export_of(work->twins, work->first);
    bool same = twin != NULL;
    for (int place = number; same && place < SAVES; place += CAREERS) {
        char *save = export_of(work->shared, place);
        same = save && strcmp(save, twin) == 0;
        if (save && !same) {
            fprintf(stderr, "%s\nis not its twin:\n%s\n", save, twin);
        }
        free(save);
    }
    free(twin);
    return same;
}

static long count_of(workspace *space, const char *url, const char *rows) {
    return strtol(
        postgres_run(space, url, workspace_format(space, "SELECT count(*) FROM %s", rows)), NULL,
        10);
}

static long saves_held(workspace *space, const char *url, int worker) {
    return count_of(
        space, url,
        workspace_format(space, HELD_LEASES " WHERE purpose = 'write' AND name = '%d'", worker));
}

static bool is_at_work(workspace *space, const char *url, int worker) {
    const char *finished = workspace_format(space,
                                            "vesseld.saves JOIN " PROCESSES
                                            " ON number = author WHERE due IS NULL AND name = '%d'",
                                            worker);
    return count_of(space, url, finished) > 0 &&
           (worker > FROZEN || saves_held(space, url, worker) > 0);
}

/* Each runs in snatches until it has finished a save, and a victim until it is also writing one.
 * All are then left frozen. */
static void catch_at_work(workspace *space, const char *url, const process *workers) {
    for (int naps = 0, idle = WORKERS; idle > 0; process_nap(&naps)) {
        bool caught[WORKERS];
        for (int i = 0; i < WORKERS; i++) {
            process_freeze(workers[i]);
        }
        idle = 0;
        for (int i = 0; i < WORKERS; i++) {
            caught[i] = is_at_work(space, url, i);
            idle += !caught[i];
        }
        for (int i = 0; i < WORKERS; i++) {
            if (!caught[i]) {
                process_thaw(workers[i]);
            }
        }
    }
}

/* It fails only if they stop making headway. */
static void await_all_done(workspace *space, const char *url) {
    enum { NAPS_BETWEEN_LOOKS = 40 };
    int naps = 0;
    for (long left = SAVES; left > 0;) {
        for (int i = 0; i < NAPS_BETWEEN_LOOKS; i++) {
            process_nap(&naps);
        }
        long now_left = count_of(space, url, "vesseld.saves WHERE due IS NOT NULL");
        naps = now_left < left ? 0 : naps;
        left = now_left;
    }
}

static void run_workers(workspace *space, const char *url) {
    process workers[WORKERS + 1] = {0};
    double began = wall_clock();
    for (int i = 0; i < WORKERS; i++) {
        const char *named = url_named(space, url, workspace_format(space, "%d", i));
        workers[i] = process_start(space, VESSELD("worker", "--data", named, "--lease", "3"), NULL);
    }
    catch_at_work(space, url, workers);
    print_message("the killed worker held %ld saves, and the frozen one %ld; %ld were still due\n",
                  saves_held(space, url, KILLED), saves_held(space, url, FROZEN),
                  count_of(space, url, "vesseld.saves WHERE due IS NOT NULL"));
    process_end(workers[KILLED], SIGKILL);
    for (int i = FROZEN + 1; i < WORKERS; i++) {
        process_thaw(workers[i]);
    }
    await_all_done(space, url);
    print_message("%d saves were done in %.1f s\n", SAVES, wall_clock() - began);
    process_thaw(workers[FROZEN]);
    stop_processes(&workers[FROZEN]);
}

static void each_save_ends_as_its_twin_whatever_befalls_the_workers(void **state) {
    workspace *space = *state;
    const char *url = use_database(space);
    const char *model = make_model(space);
    for_each_career(url, (chore){found, .model = model});
    run_workers(space, url);
    assert_int_equal(count_of(space, url, "vesseld.events WHERE type = 'soi_change'"), 2 * SAVES);
    assert_int_equal(count_of(space, url, "vesseld.events WHERE type = 'alarm'"), SAVES);
    assert_true(
        is_true(space, url,
                workspace_format(space, "count(DISTINCT time) = %d FROM vesseld.save", CAREERS)));
    for_each_career(url, (chore){equals_twin, .model = model});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(each_save_ends_as_its_twin_whatever_befalls_the_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
