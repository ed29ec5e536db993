/* `vesseld export` to a save folder, under every fault of the disk. */
#include "schema/codec/encode.h"
#include "storage/files.h"
#include "storage/folder/folder.h"
#include "tests/faults/fleet.h"
#include "tools/cli/command.h"

#define FOLDER DISK "/exports/career"

/* The user's own, which an export has to carry from the old entries to the new. */
static const char *const STRAYS[] = {FOLDER "/README.md", FOLDER "/designs/notes.txt",
                                     FOLDER "/vessels/index.md", FOLDER "/vessels/a/notes.txt",
                                     FOLDER "/vessels/gone/notes.txt"};

static void observe_folder(const trial *own, buffer *state) {
    (void)own;
    archive_record archive;
    arena memory = {0};
    error err;
    if (folder_read(FOLDER, &archive, &memory, &err) == STATUS_OK) {
        assert_int_equal(encode_document(state, &ARCHIVE_RECORD, &archive, false, &err), STATUS_OK);
    } else if (path_exists(FOLDER)) {
        assert_contains(err.detail, "it has no _save.json");
    }
    for (size_t i = 0; i < COUNT_OF(STRAYS); i++) {
        file_read(STRAYS[i], BUFFER_MOST_BYTES, state, &err);
    }
    arena_release(&memory);
}

static trial exporting(void **state, const char *const *words) {
    return (trial){trial_game(state),    NULL,           act_by_command,
                   observe_folder,       .words = words, .command = &EXPORT_COMMAND,
                   .may_fail_late = true};
}

static void an_export_to_a_new_folder(void **state) {
    game *source = with_fleet(game_empty(state));
    trial export = exporting(state, WORDS(source->database, FOLDER));
    trial_run(&export);
}

static void an_export_over_an_old_one(void **state) {
    game *source = with_fleet(game_empty(state));
    trial export = exporting(state, WORDS(source->database, FOLDER));
    game_launch(source, "gone", PROBE, CIRCLING, "3e5");
    assert_int_equal(act_by_command(&export, &(error){0}), STATUS_OK);
    for (size_t i = 0; i < COUNT_OF(STRAYS); i++) {
        workspace_write(STRAYS[i], STRAYS[i]);
    }
    game_delete(source, "/vessels/gone");
    command(source, "a", "{'type': 'decouple', 'edge': 'bolt'}");
    trial_run(&export);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(an_export_to_a_new_folder),
        trial_test(an_export_over_an_old_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
