/* One owner a save at a time, whatever becomes of the owner. */
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "storage/ownership.h"
#include "tests/support/workspace.h"

#define SAVE "career.db"

/* Only ever written down; nothing connects to it. */
#define URL "http://127.0.0.1:1"

static void a_command_keeps_others_out_until_it_lets_go(void **state) {
    (void)state;
    ownership first = {0};
    ownership second = {0};
    error err;
    workspace_write(SAVE, "");
    assert_int_equal(ownership_take(SAVE, "", 0, &first, &err), STATUS_OK);
    assert_int_equal(ownership_take(SAVE, "", 0.02, &second, &err), STATUS_BUSY);
    assert_contains(err.detail, "another command");
    assert_false(second.held);
    ownership_release(SAVE, &second);
    assert_int_equal(ownership_take(SAVE, "", 0, &second, &err), STATUS_BUSY);
    ownership_release(SAVE, &first);
    assert_int_equal(ownership_take(SAVE, "", 0, &second, &err), STATUS_OK);
    ownership_release(SAVE, &second);
}

static void a_service_is_named_and_never_waited_for(void **state) {
    (void)state;
    ownership service = {0};
    char url[OWNER_URL_SIZE];
    error err;
    workspace_write(SAVE, "");
    assert_int_equal(ownership_take(SAVE, URL, 0, &service, &err), STATUS_OK);
    assert_int_equal(ownership_take(SAVE, "", INFINITY, &(ownership){0}, &err), STATUS_BUSY);
    assert_contains(err.detail, URL);
    ownership_url(SAVE, url);
    assert_string_equal(url, URL);
    ownership_release(SAVE, &service);
    ownership_url(SAVE, url);
    assert_string_equal(url, "");
}

static void a_dead_owner_holds_nothing(void **state) {
    (void)state;
    ownership lock = {0};
    char url[OWNER_URL_SIZE];
    error err;
    pid_t child = fork();
    if (child == 0) {
        ownership_take(SAVE, URL, 0, &lock, &err);
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    ownership_url(SAVE, url);
    assert_string_equal(url, URL);
    assert_int_equal(ownership_take(SAVE, "", 0, &lock, &err), STATUS_OK);
    ownership_url(SAVE, url);
    assert_string_equal(url, "");
    ownership_release(SAVE, &lock);
}

enum { RIVALS = 4, TURNS = 200 };

typedef struct contest {
    _Atomic int holders, overlaps, turns;
} contest;

static void *compete(void *context) {
    contest *shared = context;
    for (int i = 0; i < TURNS; i++) {
        ownership lock = {0};
        if (ownership_take(SAVE, "", 60, &lock, &(error){0}) == STATUS_OK) {
            shared->overlaps += ++shared->holders != 1;
            sched_yield();
            shared->turns++;
            shared->holders--;
            ownership_release(SAVE, &lock);
        }
    }
    return NULL;
}

/* With no save there, each owner removes the lock's file from under those who have opened it. */
static void rivals_never_hold_it_together_and_leave_no_file(void **state) {
    (void)state;
    contest shared = {0};
    pthread_t rivals[RIVALS];
    for (int i = 0; i < RIVALS; i++) {
        assert_int_equal(pthread_create(&rivals[i], NULL, compete, &shared), 0);
    }
    for (int i = 0; i < RIVALS; i++) {
        pthread_join(rivals[i], NULL);
    }
    assert_int_equal(shared.turns, RIVALS * TURNS);
    assert_int_equal(shared.overlaps, 0);
    assert_int_equal(access(SAVE ".lock", F_OK), -1);
}

static void a_missing_folder_is_named(void **state) {
    (void)state;
    error err;
    assert_int_not_equal(ownership_take("absent/" SAVE, "", 0, &(ownership){0}, &err), STATUS_OK);
    assert_contains(err.detail, "absent/" SAVE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_command_keeps_others_out_until_it_lets_go),
        workspace_test(a_service_is_named_and_never_waited_for),
        workspace_test(a_dead_owner_holds_nothing),
        workspace_test(rivals_never_hold_it_together_and_leave_no_file),
        workspace_test(a_missing_folder_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
