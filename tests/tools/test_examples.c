/* Everything that a newcomer is shown must work: the example files, the demo, and the commands in
 * the help and the docs. */
#include <glob.h>
#include <unistd.h>

#include "api/guard/address.h"
#include "tests/support/database.h"
#include "tests/tools/saves.h"

static void every_design_and_system_is_accepted(void **state) {
    workspace *space = *state;
    glob_t found;
    run_ok(space, "new", "a");
    assert_int_equal(glob(EXAMPLE("*.json"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        run_ok(space, "launch", "a", found.gl_pathv[i], "--orbit", "Kerbin:100km");
    }
    assert_int_equal(vessels_in(space, "a"), found.gl_pathc);
    globfree(&found);
    assert_int_equal(glob(EXAMPLE("systems/*.json"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        run_ok(space, "new", workspace_format(space, "s%zu", i), "--system", found.gl_pathv[i]);
    }
    globfree(&found);
}

static void the_station_is_a_mesh_and_two_islands(void **state) {
    run_ok(*state, "new", "a");
    json_t *got =
        run_ok(*state, "api", "POST", "/v1/saves/a/designs", EXAMPLE("station.json")).json;
    /* The hub is two pyramids, of 8 m² by 3 m each, at 250 kg/m³. */
    assert_near(number_at(got, "computed/dry_mass"), 4000 + 6000 + 150, 1e-9);
    assert_int_equal(count_at(got, "computed/islands"), 2);
}

static const char *state_of(const service *demo, const char *vessel, const char *key) {
    const char *path =
        workspace_format(demo->process.space, "/v1/saves/demo/vessels/%s/state", vessel);
    return text_at(service_expect(demo, 200, "GET", path, NULL), key);
}

static void the_demo_tells_its_story_and_is_made_once(void **state) {
    workspace *space = *state;
    service demo = service_start(space, WORDS("--demo"));
    assert_string_equal(state_of(&demo, "neighbour", "simulation"), "physical");
    run_ok(space, "advance", "demo", "--by", "1d");
    json_t *log =
        run_ok(space, "events", "demo", "--vessel", "transfer", "--type", "soi_change", "--json")
            .json;
    assert_string_equal(text_at(log, "items/0/to"), "Mun");
    assert_string_equal(text_at(log, "items/1/to"), "Kerbin");
    assert_string_equal(state_of(&demo, "neighbour", "simulation"), "physical");
    assert_string_equal(state_of(&demo, "transfer", "situation"), "orbiting");
    assert_string_equal(state_of(&demo, "lander", "situation"), "landed");
    assert_string_equal(state_of(&demo, "impactor", "situation"), "destroyed");
    service_stop(&demo);
    service_restart(&demo);
    assert_near(time_of(space, "demo"), 86400, 0);
    assert_int_equal(entries_in("tmp"), 0);
    service_stop(&demo);
}

static size_t logged(workspace *space, const char *type) {
    return count_at(run_ok(space, "events", "demo", "--type", type, "--json").json, "items");
}

static void the_demo_flies_every_mission_and_lasts_a_year(void **state) {
    workspace *space = *state;
    service demo = service_start(space, WORDS("--demo"));
    run_ok(space, "advance", "demo", "--by", "1y");
    assert_near(time_of(space, "demo"), 365 * 86400, 0);
    assert_string_equal(state_of(&demo, "rocket", "situation"), "orbiting");
    assert_string_equal(state_of(&demo, "rocket", "simulation"), "physical");
    assert_string_equal(state_of(&demo, "orbiter", "body"), "Mun");
    assert_string_equal(state_of(&demo, "ion-probe", "situation"), "orbiting");
    assert_string_equal(state_of(&demo, "capsule", "situation"), "splashed");
    assert_int_equal(logged(space, "docked"), 1);
    assert_int_equal(logged(space, "command_failed"), 0);
    service_stop(&demo);
}

static void a_demo_that_cannot_be_made_leaves_no_save(void **state) {
    shell_exits(*state, 1, "ulimit -f 16; \"$0\" serve --demo --listen 127.0.0.1:0");
    assert_string_equal(run_ok(*state, "status").output, "no saves\n");
    assert_int_equal(entries_in("tmp"), 0);
}

/* Lays out what a reader has: the project's root after a build, and a KSP save. */
static service set_the_scene(workspace *space) {
    shell_exits(space, 0, "mkdir build && ln -s \"$0\" build/vesseld");
    assert_int_equal(symlink(SOURCE_DIR "/examples", "examples"), 0);
    assert_int_equal(symlink(SOURCE_DIR "/tests", "tests"), 0);
    workspace_write("persistent.sfs", workspace_read(space, KSP_SAVE));
    return service_start(space, WORDS("--demo"));
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A command to serve would not end, and a synopsis is no command. */
static bool is_runnable(const char *line) {
    bool calls = starts_with(line, "vesseld ") || starts_with(line, "build/vesseld ") ||
                 starts_with(line, VESSELD_BINARY " ") || starts_with(line, "curl ") ||
                 starts_with(line, "echo '{") || starts_with(line, "grep ") ||
                 starts_with(line, "install ");
    return calls && !strstr(line, "vesseld serve") && !strstr(line, "COMMAND");
}

/* Runs `line` with `demo` in place of the default address. curl may go nowhere else. */
static void run_shown_command(const service *demo, const char *line) {
    workspace *space = demo->process.space;
    for (const char *address; (address = strstr(line, DEFAULT_LISTEN_ADDRESS));) {
        line = workspace_format(space, "%.*s127.0.0.1:%d%s", (int)(address - line), line,
                                demo->port, address + strlen(DEFAULT_LISTEN_ADDRESS));
    }
    if (strstr(line, "curl ")) {
        assert_contains(line, demo->url + strlen("http://"));
    }
    shell_exits(space, 0,
                workspace_format(space,
                                 "curl() { command curl --fail --noproxy '*' \"$@\"; }; "
                                 "PATH=build:$PATH; %s",
                                 line));
}

/* Returns how many commands there were in `text`. A backslash continues a line. */
static int run_shown_commands(const service *demo, const char *text) {
    int count = 0;
    while (*text) {
        size_t length = strcspn(text, "\n");
        while (length > 0 && text[length - 1] == '\\' && text[length]) {
            length += 1 + strcspn(text + length + 1, "\n");
        }
        const char *line = arena_text(&demo->process.space->memory, text, length);
        /* A database in an example is on a host that is not the test's own. */
        if (is_runnable(line) && !strstr(line, "postgres://")) {
            run_shown_command(demo, line);
            count++;
        }
        text += length + strspn(text + length, "\n $");
    }
    return count;
}

static void the_commands_in_the_help_work(void **state) {
    static const char *const names[] = {"new",        "launch",  "clock",  "advance", "status",
                                        "trajectory", "vessels", "events", "api",     "export"};
    workspace *space = *state;
    service demo = set_the_scene(space);
    assert_int_equal(run_shown_commands(&demo, process_output(demo.process)), 5);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_true(run_shown_commands(&demo, run_ok(space, names[i], "--help").output) >= 2);
    }
    run_ok(space, "api", "DELETE", "/v1/saves/career");
    assert_int_equal(symlink("tests/data/ksp/game", "KSP"), 0);
    assert_int_equal(symlink("KSP/Ships/VAB/Kite.craft", "Lander.craft"), 0);
    assert_int_equal(run_shown_commands(&demo, run_ok(space, "import", "--help").output), 3);
    run_ok(space, "api", "DELETE", "/v1/saves/career");
    assert_int_equal(run_shown_commands(&demo, strstr(run_ok(space, "--help").output, "Examples")),
                     4);
    service_stop(&demo);
}

/* Only what stands in a fence of `sh` or `console` is a command. */
static void follow_page(workspace *space, const char *path) {
    service demo = set_the_scene(space);
    int count = 0;
    const char *fence = strstr(workspace_read(space, path), "\n```");
    for (const char *end; fence && (end = strstr(fence + 1, "\n```"));
         fence = strstr(end + 1, "\n```")) {
        if (starts_with(fence, "\n```sh\n") || starts_with(fence, "\n```console\n")) {
            const char *block = arena_text(&space->memory, fence, (size_t)(end - fence));
            count += run_shown_commands(&demo, block);
        }
    }
    assert_true(count > 0);
    service_stop(&demo);
}

static void the_commands_in_the_docs_work(void **state) {
    follow_page(*state, SOURCE_DIR "/docs/command-line.md");
}

static void the_commands_in_the_readme_work(void **state) {
    follow_page(*state, SOURCE_DIR "/README.md");
}

static void the_requests_in_the_docs_work(void **state) {
    follow_page(*state, SOURCE_DIR "/docs/api.md");
}

static void the_effects_in_the_docs_work(void **state) {
    follow_page(*state, SOURCE_DIR "/docs/effects.md");
}

static void the_missions_in_the_docs_work(void **state) {
    follow_page(*state, SOURCE_DIR "/docs/missions.md");
}

static void the_flight_in_the_docs_works(void **state) {
    follow_page(*state, SOURCE_DIR "/docs/flight.md");
}

static void the_resources_in_the_docs_work(void **state) {
    follow_page(*state, SOURCE_DIR "/docs/resources.md");
}

static void the_advances_in_the_docs_work(void **state) {
    follow_page(*state, SOURCE_DIR "/docs/time.md");
}

static void the_career_in_the_docs_works(void **state) {
    follow_page(*state, SOURCE_DIR "/docs/career.md");
}

/* Runs the rest of each line that starts with `lead`, with as bare an environment as cron's. */
static int run_scheduled_lines(workspace *space, const char *path, const char *lead) {
    int count = 0;
    for (const char *at = strstr(workspace_read(space, path), lead); at; at = strstr(at, lead)) {
        at += strlen(lead);
        workspace_write("line", arena_text(&space->memory, at, strcspn(at, "\n")));
        outcome done =
            shell_exits(space, 0, "sed \"s|%h|$HOME|g\" line | env -i HOME=\"$HOME\" /bin/sh -e");
        assert_string_equal(done.errors, "");
        count++;
    }
    return count;
}

static void the_nightly_guide_works_with_cron_and_systemd(void **state) {
    only_on_sqlite("the default data folder");
    workspace *space = *state;
    follow_page(space, SOURCE_DIR "/docs/nightly.md");
    shell_exits(space, 0, "mkdir -p .local/share KSP/saves/default");
    shell_exits(space, 0, "mv data .local/share/vesseld && ln -s .local/share/vesseld data");
    shell_exits(space, 0, "cp persistent.sfs KSP/saves/default");
    double before = time_of(space, "career");
    assert_int_equal(run_scheduled_lines(space, SOURCE_DIR "/docs/nightly.md", "\n0 3 * * * "), 2);
    assert_contains(workspace_read(space, "career.html"), "<html");
    assert_true(time_of(space, "career") > before);
    assert_int_equal(unlink("career.html"), 0);
    assert_int_equal(run_scheduled_lines(space, SOURCE_DIR "/docs/nightly.md", "\nExecStopPost="),
                     1);
    assert_contains(workspace_read(space, "career.html"), "<html");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(every_design_and_system_is_accepted),
        workspace_test(the_station_is_a_mesh_and_two_islands),
        workspace_test(the_demo_tells_its_story_and_is_made_once),
        workspace_test(the_demo_flies_every_mission_and_lasts_a_year),
        workspace_test(a_demo_that_cannot_be_made_leaves_no_save),
        workspace_test(the_commands_in_the_help_work),
        workspace_test(the_commands_in_the_docs_work),
        workspace_test(the_commands_in_the_readme_work),
        workspace_test(the_requests_in_the_docs_work),
        workspace_test(the_effects_in_the_docs_work),
        workspace_test(the_missions_in_the_docs_work),
        workspace_test(the_flight_in_the_docs_works),
        workspace_test(the_resources_in_the_docs_work),
        workspace_test(the_career_in_the_docs_works),
        workspace_test(the_advances_in_the_docs_work),
        workspace_test(the_nightly_guide_works_with_cron_and_systemd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
