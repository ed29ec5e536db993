/* Backing a save up and restoring it, under the faults of the disk. */
#include "storage/sql/sqlite/backups.h"
#include "tests/faults/fleet.h"
#include "tools/cli/command.h"

enum { WITH_THE_PROBE = 3 };

static void a_backup_of_a_save_in_use(void **state) {
    game *source = with_fleet(game_empty(state)), *copy = trial_game(state);
    assert_int_equal(mkdir(copy->folder, 0777), 0);
    trial backup = {copy,
                    NULL,
                    act_by_command,
                    observe_save,
                    .words = WORDS(source->database, copy->database),
                    .command = &BACKUP_COMMAND,
                    .may_fail_late = true,
                    .is_sampled = true};
    trial_run(&backup);
    assert_same_text(game_export(copy), game_export(source));
}

/* Every backup is sound, and the probe that a restore takes away is in one of them. */
static void observe_with_backups(const trial *own, buffer *state) {
    arena memory = {0};
    backup_records backups;
    observe_save(own, state);
    bool has_probe = strstr(buffer_text(state), "\"id\":\"old\"") != NULL;
    MUST(sqlite_backups_list(own->save->database, &backups, &memory, &(error){0}));
    for (size_t i = 0; i < backups.count; i++) {
        char path[PATH_MAX];
        MUST(sqlite_backups_path(own->save->database, backups.items[i].name, path, &(error){0}));
        has_probe |= require_sound(path) == WITH_THE_PROBE;
    }
    assert_true(has_probe);
    arena_release(&memory);
}

static trial restoring(void **state) {
    game *save = with_fleet(trial_game(state));
    game_expect(HERE, save, 201, "POST", "/backups", NULL);
    return (trial){save,
                   NULL,
                   act_by_request,
                   observe_save,
                   "POST",
                   "/restore",
                   "{\"backup\": 1}",
                   .may_fail_late = true,
                   .is_sampled = true};
}

static void a_restore_over_a_save(void **state) {
    trial restore = restoring(state);
    restore.prelude = launch_a_probe;
    restore.observe = observe_with_backups;
    trial_run(&restore);
}

static void a_restore_of_a_deleted_save(void **state) {
    trial restore = restoring(state);
    game_delete(restore.save, "%s", "");
    trial_run(&restore);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_backup_of_a_save_in_use),
        trial_test(a_restore_over_a_save),
        trial_test(a_restore_of_a_deleted_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
