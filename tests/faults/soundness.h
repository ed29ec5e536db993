/* `vesseld check`, as an assertion. */
#ifndef TESTS_FAULTS_SOUNDNESS_H
#define TESTS_FAULTS_SOUNDNESS_H

#include "service/check/check.h"
#include "tests/support/game.h"

/* Fails the test at the first problem in the database. Returns how many vessels it has. */
static inline int64_t require_sound(const char *path) {
    arena memory = {0};
    check_record found = {0};
    error err;
    if (check_database(path, GAME_ID, (world_def){0}, &found, &memory, &err) != STATUS_OK) {
        fail_msg("%s: %s", path, err.detail);
    } else if (found.problems.count > 0) {
        fail_msg("%s: %s: %s", path, found.problems.items->place, found.problems.items->message);
    }
    arena_release(&memory);
    return found.vessels;
}

#endif
