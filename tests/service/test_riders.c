/* Writes that share a commit: how many commits they take, and that each has its own outcome. */
#include <pthread.h>

#include "service/commands/commands.h"
#include "service/host/advance.h"
#include "service/host/open_save.h"
#include "tests/support/database.h"
#include "tests/support/game.h"
#include "tests/support/process.h"

enum { PILOTS = 4 };

typedef struct pilot {
    host *saves;
    const char *vessel;
    status fault; /* With which it fails, after it has set the throttle. */
    status result;
    error err;
    pthread_t thread;
} pilot;

static status open_throttle(world *live, void *context, error *err) {
    const pilot *own = context;
    TRY(commands_put_controls(live, own->vessel, &(controls_record){.throttle = 0.5}, err));
    return own->fault == STATUS_OK ? STATUS_OK : FAIL(err, own->fault, "its own fault");
}

static void *fly(void *context) {
    pilot *own = context;
    own->result = host_write_shared(own->saves, GAME_ID, open_throttle, own, &own->err);
    return NULL;
}

static void count_commit(void *count, const commit_news *news) {
    (void)news;
    ++*(int *)count;
}

static size_t count_waiting(rider_queue *queue) {
    size_t count = 0;
    pthread_mutex_lock(&queue->mutex);
    for (const rider *each = queue->first; each; each = each->next) {
        count++;
    }
    pthread_mutex_unlock(&queue->mutex);
    return count;
}

static void tick(const game *save) {
    advance_request request;
    advance_reply reply;
    record_init(&ADVANCE_REQUEST, &request);
    request.catch_up = true;
    assert_int_equal(host_advance(save->saves, GAME_ID, &request,
                                  (advance_controls){.follows = true}, &reply, &save->space->memory,
                                  &(error){0}),
                     STATUS_OK);
}

/* Has them all wait, in order: for a tick, or else for the writer's turn. Returns how many commits
 * there then are. */
static int fly_together(const game *save, pilot pilots[PILOTS], bool ticks) {
    int commits = 0;
    commit_listener listener = {.hear = count_commit, .context = &commits};
    open_save *entry = NULL;
    assert_int_equal(host_acquire(save->saves, GAME_ID, &entry, &(error){0}), STATUS_OK);
    host_listen(save->saves, &listener);
    entry->riders.last_tick = ticks ? INFINITY : -INFINITY;
    turnstile_enter(&entry->writing);
    for (size_t i = 0; i < PILOTS; i++) {
        pilots[i].saves = save->saves;
        assert_int_equal(pthread_create(&pilots[i].thread, NULL, fly, &pilots[i]), 0);
        for (int naps = 0; count_waiting(&entry->riders) <= i;) {
            process_nap(&naps);
        }
    }
    turnstile_leave(&entry->writing);
    if (ticks) {
        tick(save);
    }
    for (size_t i = 0; i < PILOTS; i++) {
        pthread_join(pilots[i].thread, NULL);
    }
    host_unlisten(save->saves, &listener);
    host_release(save->saves, entry);
    return commits;
}

static game *airfield(void **state) {
    game *save = game_new(state, "{'system': 'void', 'clock': {'running': true}}");
    for (int i = 0; i < PILOTS; i++) {
        game_launch(save, workspace_format(save->space, "v%d", i), PROBE, ADRIFT,
                    EXACT(((vec3){100 * i, 0, 0})), "[0, 0, 0]");
    }
    game_observe(save, "['v0']");
    return save;
}

static const char *stored_throttles(const game *save) {
    return database_run(save->space, save->database,
                        BY_STORE("SELECT group_concat(id) FROM (SELECT id FROM vessels "
                                 "WHERE json_extract(helm, '$.throttle') = 0.5 ORDER BY id)",
                                 "SELECT string_agg(id, ',' ORDER BY id) FROM vessels "
                                 "WHERE helm::json ->> 'throttle' = '0.5'"));
}

static void waiting_writes_take_one_commit_and_a_refusal_stays_its_own(void **state) {
    for (int ticks = 0; ticks <= 1; ticks++) {
        game *save = airfield(state);
        pilot pilots[] = {{.vessel = "v0"}, {.vessel = "lost"}, {.vessel = "v2"}, {.vessel = "v3"}};
        assert_int_equal(fly_together(save, pilots, ticks), 1);
        for (int i = 0; i < PILOTS; i++) {
            assert_int_equal(pilots[i].result, i == 1 ? STATUS_NOT_FOUND : STATUS_OK);
        }
        assert_contains(pilots[1].err.detail, "lost");
        assert_string_equal(stored_throttles(save), "v0,v2,v3");
    }
}

static void one_that_fails_half_done_leaves_no_trace_and_harms_no_other(void **state) {
    game *save = airfield(state);
    pilot pilots[] = {{.vessel = "v0"},
                      {.vessel = "v1", .fault = STATUS_CONFLICT},
                      {.vessel = "v2"},
                      {.vessel = "v3"}};
    fly_together(save, pilots, false);
    for (int i = 0; i < PILOTS; i++) {
        assert_int_equal(pilots[i].result, pilots[i].fault);
    }
    game_advance(save, 1);
    assert_string_equal(stored_throttles(save), "v0,v2,v3");
}

static void a_commit_that_fails_is_answered_as_a_failure(void **state) {
    game *save = airfield(state);
    pilot pilots[] = {{.vessel = "v0"}, {.vessel = "v1"}, {.vessel = "v2"}, {.vessel = "v3"}};
    database_fail(save->space, save->database, "UPDATE", "save", "true");
    assert_int_equal(fly_together(save, pilots, false), 0);
    for (int i = 0; i < PILOTS; i++) {
        assert_int_equal(pilots[i].result, STATUS_STORAGE);
    }
    database_mend(save->space, save->database);
    game_send(save, 202, "PUT", "/vessels/v1/controls", "{'throttle': 0.5}");
    assert_string_equal(stored_throttles(save), "v1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(waiting_writes_take_one_commit_and_a_refusal_stays_its_own),
        game_test(one_that_fails_half_done_leaves_no_trace_and_harms_no_other),
        game_test(a_commit_that_fails_is_answered_as_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
