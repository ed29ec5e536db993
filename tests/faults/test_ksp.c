/* The three ways of writing a player's .sfs file, under every fault of the disk. */
#include "tests/faults/trial.h"
#include "tests/tools/ksp_saves.h"
#include "tools/cli/command.h"
#include "tools/cli/ksp/save_file.h"

#define FILE_NAME (DISK "/" CAREER)
#define ORIGINAL "original.sfs"

/* Every backup is a whole save, and what the game wrote is never out of reach. */
static void check_backups(const save_file *file) {
    backup_list backups;
    buffer original = {0}, text = {0};
    error err;
    MUST(file_read(ORIGINAL, BUFFER_MOST_BYTES, &original, &err));
    MUST(backups_list(file->folder, &backups, file->memory, &err));
    bool is_kept = file_holds(file->path, &original);
    for (size_t i = 0; i < backups.count; i++) {
        config_entry root;
        buffer_clear(&text);
        MUST(file_read(backups.items[i].path, BUFFER_MOST_BYTES, &text, &err));
        MUST(config_parse(buffer_text(&text), text.length, &root, file->memory, &err));
        assert_non_null(config_node(&root, "GAME"));
        is_kept = is_kept || file_holds(backups.items[i].path, &original);
    }
    assert_true(is_kept);
    buffer_release(&original);
    buffer_release(&text);
}

/* The record of the last run and the log must change together with the file. */
static void observe_file(const trial *own, buffer *state) {
    (void)own;
    arena memory = {0};
    save_file file = {.memory = &memory};
    event_list log;
    error err;
    MUST(save_file_locate(&file, FILE_NAME, &err));
    MUST(save_file_read_text(&file, &err));
    MUST(save_file_read_state(&file, &err));
    const char *time = strstr(buffer_text(&file.text), "UT = ");
    assert_non_null(time);
    MUST(save_file_read_log(&file, strtod(time + strlen("UT = "), NULL), &log, &err));
    check_backups(&file);
    buffer_append_format(state, "%s\nlast run to %g, %zu events", buffer_text(&file.text),
                         file.state.last.to, log.count);
    save_file_close(&file);
    arena_release(&memory);
}

static trial writing(void **state, const command *which, const char *const *words) {
    game *save = trial_game(state);
    const char *text =
        game_text(save->space, "1000", 0, STATION VESSEL("Probe", "Probe", ESCAPING POD), "");
    workspace_write(ORIGINAL, text);
    workspace_write(FILE_NAME, text);
    return (trial){save, NULL, act_by_command, observe_file, .words = words, .command = which};
}

static void an_advance(void **state) {
    trial advance = writing(state, &ADVANCE_COMMAND, WORDS(FILE_NAME, "--to", "2e5", "--quiet"));
    trial_run(&advance);
}

static void an_advance_that_rotates_backups(void **state) {
    trial advance =
        writing(state, &ADVANCE_COMMAND, WORDS(FILE_NAME, "--to", "2e5", "--keep", "1", "--quiet"));
    run_ok(advance.save->space, "advance", FILE_NAME, "--by", "100");
    run_ok(advance.save->space, "advance", FILE_NAME, "--by", "100");
    trial_run(&advance);
}

static void an_export(void **state) {
    trial export = writing(state, &EXPORT_COMMAND, WORDS("copy", FILE_NAME));
    run_ok(export.save->space, "import", FILE_NAME, "copy");
    run_ok(export.save->space, "advance", "copy", "--to", "2e5");
    trial_run(&export);
}

static void a_restore(void **state) {
    trial restore = writing(state, &RESTORE_COMMAND, WORDS(FILE_NAME, "1"));
    run_ok(restore.save->space, "advance", FILE_NAME, "--to", "2e5");
    trial_run(&restore);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(an_advance),
        trial_test(an_advance_that_rotates_backups),
        trial_test(an_export),
        trial_test(a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
