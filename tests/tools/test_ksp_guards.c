/* What keeps a KSP save from being written at the wrong moment, or by halves. */
#include <signal.h>
#include <sys/file.h>

#include "tests/tools/ksp_saves.h"
#include "tools/cli/ksp/game.h"
#include "tools/cli/ksp/save_file.h"

#define IN_INSTALL "ksp/saves/a/persistent.sfs"

static void make_installs(workspace *space) {
    write_career(space, STATION, "");
    shell_exits(space, 0, "mkdir -p ksp/saves/a other/saves");
    workspace_write(IN_INSTALL, workspace_read(space, CAREER));
    workspace_write("ksp/KSP_x64.exe", "");
    workspace_write("other/KSP_x64.exe", "");
    workspace_write("other/KSP.x86_64", "");
}

static void nothing_is_written_while_its_game_runs(void **state) {
    workspace *space = *state;
    make_installs(space);
    run_ok(space, "advance", IN_INSTALL, "--by", "1");
    run_ok(space, "import", IN_INSTALL, "copy");
    const char *text = workspace_read(space, IN_INSTALL);
    workspace_write("ksp/KSP.x86_64", "echo started; read never <pipe\n");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    process game = process_start(
        space, WORDS("/bin/sh", workspace_format(space, "%s/ksp/KSP.x86_64", space->folder)), NULL);
    for (int naps = 0; !strstr(process_output(game), "started");) {
        process_nap(&naps);
    }
    assert_contains(run_exits(space, 75, "advance", IN_INSTALL, "--by", "1").errors, "is running");
    run_exits(space, 75, "advance", CAREER, "--by", "1", "--output", IN_INSTALL);
    run_exits(space, 75, "restore", IN_INSTALL);
    run_exits(space, 75, "export", "copy", IN_INSTALL);
    run_ok(space, "advance", IN_INSTALL, "--by", "1", "--dry-run");
    run_ok(space, "advance", IN_INSTALL, "--by", "1", "--output", "elsewhere.sfs");
    assert_file(space, IN_INSTALL, text);
    process_end(game, SIGKILL);
    run_ok(space, "advance", IN_INSTALL, "--by", "1");
}

/* Judges a made-up list of one process, whose words are parted by "|", and "@" is the workspace. */
static status judge(workspace *space, const char *command, const char *directory) {
    char save[PATH_MAX];
    shell_exits(space, 0,
                workspace_format(space,
                                 "rm -rf proc && mkdir -p proc/1 && ln -s \"$PWD/%s\" proc/1/cwd",
                                 directory));
    FILE *words = fopen("proc/1/cmdline", "we");
    assert_non_null(words);
    for (; *command; command++) {
        *command == '@' ? fputs(space->folder, words)
                        : fputc(*command == '|' ? 0 : *command, words);
    }
    fclose(words);
    assert_non_null(realpath(IN_INSTALL, save));
    return game_check_closed("proc", save, &(error){0});
}

static void a_game_is_passed_over_only_if_it_is_surely_another(void **state) {
    workspace *space = *state;
    make_installs(space);
    assert_int_equal(judge(space, "Z:@\\ksp\\KSP_x64.exe|-popupwindow|", "."), STATUS_BUSY);
    assert_int_equal(judge(space, "Z:@\\other\\KSP_x64.exe|", "."), STATUS_OK);
    assert_int_equal(judge(space, "C:\\Games\\KSP_x64.exe|", "ksp"), STATUS_BUSY);
    assert_int_equal(judge(space, "C:\\Games\\KSP_x64.exe|", "other"), STATUS_OK);
    assert_int_equal(judge(space, "C:\\Games\\ksp_X64.EXE|", "."), STATUS_BUSY);
    assert_int_equal(judge(space, "proton|run|@/ksp/KSP_x64.exe|", "other"), STATUS_BUSY);
    assert_int_equal(judge(space, "./KSP.x86_64|", "other"), STATUS_OK);
    assert_int_equal(judge(space, "ls|/games/KSP|", "ksp"), STATUS_OK);
    assert_int_equal(judge(space, "", "ksp"), STATUS_OK);
    assert_int_equal(symlink("../../ksp/saves/a", "other/saves/shared"), 0);
    assert_int_equal(judge(space, "./KSP.x86_64|", "other"), STATUS_BUSY);
    assert_int_equal(game_check_closed("absent", "/a.sfs", &(error){0}), STATUS_BUSY);
}

static void a_file_that_changed_since_it_was_read_is_not_written(void **state) {
    workspace *space = *state;
    save_file file = {.memory = &space->memory};
    buffer content = {0};
    error err;
    write_career(space, STATION, "");
    assert_int_equal(save_file_locate(&file, CAREER, &err), STATUS_OK);
    assert_int_equal(save_file_claim(&file, &err), STATUS_OK);
    assert_int_equal(save_file_read_text(&file, &err), STATUS_OK);
    assert_int_equal(save_file_read_state(&file, &err), STATUS_OK);
    assert_contains(run_exits(space, 75, "advance", CAREER, "--by", "1").errors, "busy");

    const char *theirs = game_text(space, "2000.000", 0, STATION, "");
    workspace_write(CAREER, theirs);
    buffer_append_text(&content, "ours");
    status result = save_file_replace(&file, &content, (run_record){0}, NULL, &err);
    buffer_release(&content);
    save_file_close(&file);
    assert_int_equal(result, STATUS_BUSY);
    assert_contains(err.detail, "changed since it was read");
    assert_file(space, CAREER, theirs);
}

static void links_are_followed_and_the_mode_is_kept(void **state) {
    workspace *space = *state;
    struct stat facts;
    write_career(space, STATION, "");
    assert_int_equal(chmod(CAREER, 0440), 0);
    assert_int_equal(symlink(CAREER, "link.sfs"), 0);
    run_ok(space, "advance", "link.sfs", "--by", "60");
    assert_near(career_time(space), 1060, 0);
    assert_int_equal(lstat(CAREER, &facts), 0);
    assert_int_equal(facts.st_mode, S_IFREG | 0440);
    run_ok(space, "restore", CAREER);
    assert_near(value_in(space, "link.sfs", "GAME", "UT"), 1000, 0);
}

/* A folder in the way of each file in turn stands for a crash, or a full disk, at that step. */
static void a_failure_at_any_step_leaves_the_save_and_its_clock(void **state) {
    workspace *space = *state;
    static const char *const steps[] = {"/backups/next.new", ".new", "/events.jsonl.new",
                                        "/state.json.new"};
    const char *text = write_career(space, VESSEL("Probe", "Probe", ESCAPING POD), "");
    age_file(CAREER, 1000000);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        shell_exits(space, 0, workspace_format(space, "mkdir -p " SIDECAR "%s", steps[i]));
        run_exits(space, 1, "advance", CAREER, "--catch-up", "--max", "3d");
        shell_exits(space, 0, workspace_format(space, "rmdir " SIDECAR "%s", steps[i]));
        assert_file(space, CAREER, text);
        assert_int_equal(count_at(run_ok(space, "events", CAREER, "--json").json, "items"), 0);
    }
    run_ok(space, "advance", CAREER, "--catch-up", "--max", "3d");
    assert_near(career_time(space), 1000 + 3 * 86400, 0);
    assert_int_equal(count_at(run_ok(space, "events", CAREER, "--json").json, "items"), 1);
    assert_int_equal(entries_in(SIDECAR "/backups"), 1);
}

static void a_pending_run_counts_only_if_its_file_is_there(void **state) {
    workspace *space = *state;
    const char *text = write_career(space, STATION, "");
    run_ok(space, "advance", CAREER, "--by", "60");
    shell_exits(space, 0, "sed -i s/last/pending/ *.vesseld/state.json");
    age_file(CAREER, 36000);
    json_t *reply = run_ok(space, "advance", CAREER, "--catch-up", "--dry-run", "--json").json;
    assert_true(number_at(reply, "to") < 36000);
    workspace_write(CAREER, text);
    age_file(CAREER, 36000);
    run_ok(space, "advance", CAREER, "--catch-up", "--max", "1h");
    assert_near(career_time(space), 4600, 0);
}

static void damage_is_named_and_nothing_is_written(void **state) {
    workspace *space = *state;
    const char *text = write_career(space, STATION, "");
    workspace_write_bytes("cut.sfs", text, strlen(text) / 2);
    assert_contains(run_exits(space, 1, "advance", "cut.sfs", "--by", "1").errors,
                    "cut.sfs: line ");
    assert_int_not_equal(access("cut.sfs.vesseld", F_OK), 0);
    assert_contains(run_exits(space, 1, "advance", "absent.sfs", "--by", "1").errors, "absent.sfs");
    assert_contains(run_exits(space, 1, "advance", CAREER, "--to", "5").errors, "--to");

    run_ok(space, "advance", CAREER, "--by", "60");
    workspace_write(SIDECAR "/state.json", "{\"last\": ");
    assert_contains(run_exits(space, 1, "advance", CAREER, "--by", "1").errors, "state.json");
    assert_contains(run_ok(space, "events", CAREER).errors, "state.json");
    run_ok(space, "restore", CAREER);
    assert_file(space, CAREER, text);
}

static void a_log_that_is_out_of_order_is_passed_over(void **state) {
    workspace *space = *state;
    write_career(space, STATION, "");
    run_ok(space, "advance", CAREER, "--by", "1");
    workspace_write(SIDECAR "/events.jsonl",
                    "{\"time\": 2, \"type\": \"staged\", \"message\": \"m\"}\n"
                    "{\"time\": 1, \"type\": \"staged\", \"message\": \"m\"}\n");
    assert_contains(run_ok(space, "status", CAREER).errors, "/events/1/time: is 1 s before");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(nothing_is_written_while_its_game_runs),
        workspace_test(a_game_is_passed_over_only_if_it_is_surely_another),
        workspace_test(a_file_that_changed_since_it_was_read_is_not_written),
        workspace_test(links_are_followed_and_the_mode_is_kept),
        workspace_test(a_failure_at_any_step_leaves_the_save_and_its_clock),
        workspace_test(a_pending_run_counts_only_if_its_file_is_there),
        workspace_test(damage_is_named_and_nothing_is_written),
        workspace_test(a_log_that_is_out_of_order_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
