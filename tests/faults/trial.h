/* Puts one operation through a kill, power cuts, a full disk and I/O errors at each of its calls
 * that change a file. After every one, the state must be that before or that after, and the latter
 * if success was reported; and doing the operation again must then bring the state after.
 *
 * Variants of those faults, and under a sanitizer all of them, are tried at a seeded sample of the
 * points, unless VESSELD_EVERY_FAULT is set. */
#ifndef TESTS_FAULTS_TRIAL_H
#define TESTS_FAULTS_TRIAL_H

#include "tests/faults/journal.h"
#include "tests/faults/soundness.h"
#include "tests/support/process.h"

/* The folder, in the workspace, that is on the failing disk. */
#define DISK "disk"

/* A row of a cmocka table, as game_test. */
#define trial_test(test) cmocka_unit_test_setup_teardown(test, games_set_up, trials_tear_down)
int trials_tear_down(void **state);

typedef struct trial trial;
struct trial {
    game *save;                        /* Its host is the process, and is opened anew to restart. */
    void (*prelude)(const trial *own); /* If not null, acknowledged work that comes first. */
    status (*act)(const trial *own, error *err);
    /* Checks that what is stored is whole, and describes all of it. */
    void (*observe)(const trial *own, buffer *state);
    const char *method, *path, *body; /* For act_by_request. */
    const char *const *words;         /* For act_by_command. */
    const struct command *command;
    bool has_stages; /* It commits in parts, so states between are allowed. */
    bool is_sampled; /* Its calls are so many and so alike that it gets only a sample of faults. */
    bool may_fail_late; /* It may report an error after it has taken effect. */
};

/* Makes DISK, and returns a host on a folder in it that is not there yet. */
game *trial_game(void **state);

status act_by_request(const trial *own, error *err);
status act_by_command(const trial *own, error *err);

/* The export of the trial's save, or nothing if there is none. */
void observe_save(const trial *own, buffer *state);

void trial_run(const trial *own);

#endif
