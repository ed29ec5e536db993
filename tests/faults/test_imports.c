/* Making and replacing a whole save, under every fault of the disk. */
#include "tests/faults/fleet.h"

static trial importing(void **state, game *save, const char *path) {
    return (trial){save,
                   NULL,
                   act_by_request,
                   observe_save,
                   "POST",
                   path,
                   .body = game_export(with_fleet(game_empty(state))),
                   .may_fail_late = true};
}

static void an_import_of_a_new_save(void **state) {
    trial import = importing(state, trial_game(state), "/import");
    trial_run(&import);
}

static void an_import_over_a_save(void **state) {
    trial import = importing(state, with_fleet(trial_game(state)), "/import?replace");
    import.prelude = launch_a_probe;
    trial_run(&import);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(an_import_of_a_new_save),
        trial_test(an_import_over_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
