/* The commands that the manual and the help show must work. The `sh` and `console` blocks of a page
 * run as one script, against a demo of their own, unless the page gives a reason why one cannot. */
#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/guard/address.h"
#include "schema/base/text.h"
#include "tests/support/manual.h"
#include "tests/tools/saves.h"

#define HERE SOURCE_DIR "/tests/docs/"
#define SHOWN_URL "http://" DEFAULT_LISTEN_ADDRESS
#define PROMPT "$ "

static const char *page_path; /* Of the page that is being followed. */

static service set_the_scene(workspace *space) {
    service demo = service_start(space, WORDS("--demo"));
    const char *port = workspace_format(space, "%d", demo.port);
    process_expect(space, WORDS(HERE "furnish.sh", VESSELD_BINARY, port), NULL, 0, __FILE__,
                   __LINE__);
    return demo;
}

/* Returns whether it names no address but the one that will be replaced by the test's own. */
static bool stays_at_home(const char *script) {
    for (const char *at = strstr(script, "://"); at; at = strstr(at + 1, "://")) {
        const char *url = at;
        while (url > script && isalnum((unsigned char)url[-1])) {
            url--;
        }
        if (!starts_with(url, SHOWN_URL) || !strchr("/ \n)", url[strlen(SHOWN_URL)])) {
            return false;
        }
    }
    return !strcasestr(script, "--listen");
}

static const char *replaced(workspace *space, const char *text, const char *old, const char *new) {
    const char *done = "";
    for (const char *at = NULL; (at = strstr(text, old)); text = at + strlen(old)) {
        done = workspace_format(space, "%s%.*s%s", done, (int)(at - text), text, new);
    }
    return workspace_format(space, "%s%s", done, text);
}

/* Nothing is run of a script that names another address. */
static outcome run_script(const service *demo, const char *name, const char *script) {
    workspace *space = demo->process.space;
    if (!stays_at_home(script)) {
        const char *refusal =
            workspace_format(space, "%s names an address other than " SHOWN_URL, name);
        return (outcome){.code = 1, .output = "", .errors = refusal};
    }
    workspace_write("commands", replaced(space, script, SHOWN_URL, demo->url));
    return process_wait(process_start(space, WORDS(HERE "follow.sh", name), NULL));
}

static void follow(const service *demo, const char *name, const char *script) {
    enum { OUTPUT_SHOWN = 400 };
    outcome ended = run_script(demo, name, script);
    if (ended.code != 0) {
        size_t length = strlen(ended.output);
        print_error("%s\n", ended.output + (length > OUTPUT_SHOWN ? length - OUTPUT_SHOWN : 0));
        fail_msg("%s\nMend it, or put <!-- not run: REASON --> above its block.", ended.errors);
    }
}

static const char *command_in(manual_line line) {
    if (!line.language || line.excused) {
        return "";
    }
    if (text_equal(line.language, "console") && starts_with(line.text, PROMPT)) {
        return line.text + strlen(PROMPT);
    }
    return text_equal(line.language, "sh") ? line.text : "";
}

/* Returns the commands of a page, each on the line that it has there. */
static const char *script_of(workspace *space, const char *text) {
    manual_page lines = manual_parse(space, text);
    const char *script = "";
    for (size_t i = 0; i < lines.count; i++) {
        script = workspace_format(space, "%s%s\n", script, command_in(lines.items[i]));
    }
    return script;
}

static void the_commands_of_a_page_work(void **state) {
    const char *script = script_of(*state, workspace_read(*state, page_path));
    if (script[strspn(script, "\n")]) {
        service demo = set_the_scene(*state);
        follow(&demo, manual_name(page_path), script);
        service_stop(&demo);
    }
}

static void only_a_block_with_a_reason_is_left_out(void **state) {
    assert_string_equal(script_of(*state, "prose\n```sh\none\n```\n"
                                          "<!-- not run: needs root -->\n```sh\ntwo\n```\n"
                                          "<!-- not run:  -->\n```sh\nthree\n```\n"
                                          "```console\n$ four\noutput\n```\n```json\n{}\n```\n"),
                        "\n\none\n\n\n\n\n\n\n\nthree\n\n\nfour\n\n\n\n\n\n");
}

static void no_other_address_is_accepted(void **state) {
    static const char *const others[] = {"curl http://example.org/",
                                         "curl " SHOWN_URL "1/",
                                         "curl " SHOWN_URL "@example.org/",
                                         "curl http://127.0.0.1:8080/",
                                         "curl " SHOWN_URL " https://" DEFAULT_LISTEN_ADDRESS,
                                         "vesseld status --data postgres://db/saves",
                                         "vesseld serve --listen 0.0.0.0:7070"};
    (void)state;
    assert_true(stays_at_home("S=" SHOWN_URL "\ncurl '" SHOWN_URL "/healthz' " SHOWN_URL));
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_false(stays_at_home(others[i]));
    }
}

static void every_kind_of_failure_is_seen(void **state) {
    static const char *const failures[] = {
        "vesseld status nowhere",       "vesseld status nowhere && echo done\necho more",
        "vesseld status nowhere | cat", "vesseld serve --token-file nowhere",
        ("curl " SHOWN_URL "/nowhere"), "uname"};
    service demo = set_the_scene(*state);
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        outcome ended =
            run_script(&demo, "page", workspace_format(*state, "echo fine\n\n%s\n", failures[i]));
        assert_int_equal(ended.code, 1);
        assert_contains(ended.errors, "page:3: exited with");
    }
    service_stop(&demo);
}

/* Runs each command that `help` shows but a synopsis, and returns how many there were. */
static int follow_help(const service *demo, const char *help) {
    static const char *const starts[] = {"vesseld ", VESSELD_BINARY " ", "curl ", "echo "};
    manual_page lines = manual_parse(demo->process.space, help);
    int count = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i].text + strspn(lines.items[i].text, " ");
        for (size_t k = 0; k < COUNT_OF(starts); k++) {
            if (starts_with(line, starts[k]) && !strstr(line, "COMMAND") && stays_at_home(line)) {
                follow(demo, line, line);
                count++;
            }
        }
    }
    return count;
}

static void the_commands_in_the_help_work(void **state) {
    static const char *const names[] = {"new",        "launch",  "clock",  "advance", "status",
                                        "trajectory", "vessels", "events", "api",     "export"};
    workspace *space = *state;
    service demo = set_the_scene(space);
    const char *greeting = replaced(space, process_output(demo.process), demo.url, SHOWN_URL);
    assert_int_equal(follow_help(&demo, greeting), 5);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_true(follow_help(&demo, run_ok(space, names[i], "--help").output) >= 2);
    }
    run_ok(space, "api", "DELETE", "/v1/saves/career");
    assert_int_equal(follow_help(&demo, run_ok(space, "import", "--help").output), 3);
    run_ok(space, "api", "DELETE", "/v1/saves/career");
    assert_int_equal(follow_help(&demo, strstr(run_ok(space, "--help").output, "Examples")), 5);
    service_stop(&demo);
}

/* Runs the rest of each line that starts with `lead`, with as bare an environment as cron's. */
static int run_scheduled_lines(workspace *space, const char *text, const char *lead) {
    int count = 0;
    for (const char *at = strstr(text, lead); at; at = strstr(at, lead)) {
        at += strlen(lead);
        const char *line = arena_text(&space->memory, at, strcspn(at, "\n"));
        assert_null(strstr(line, "://"));
        workspace_write("line", line);
        outcome done =
            shell_exits(space, 0, "sed \"s|%h|$HOME|g\" line | env -i HOME=\"$HOME\" /bin/sh -e");
        assert_string_equal(done.errors, "");
        count++;
    }
    return count;
}

static void the_nightly_guide_works_with_cron_and_systemd(void **state) {
    workspace *space = *state;
    const char *guide = workspace_read(space, SOURCE_DIR "/docs/nightly.md");
    service demo = set_the_scene(space);
    follow(&demo, "docs/nightly.md", script_of(space, guide));
    service_stop(&demo);
    shell_exits(space, 0, "mkdir -p .local/share");
    shell_exits(space, 0, "mv data .local/share/vesseld && ln -s .local/share/vesseld data");
    shell_exits(space, 0, "cp persistent.sfs KSP/saves/default");
    double before = time_of(space, "career");
    assert_int_equal(run_scheduled_lines(space, guide, "\n0 3 * * * "), 2);
    assert_contains(workspace_read(space, "career.html"), "<html");
    assert_true(time_of(space, "career") > before);
    assert_int_equal(unlink("career.html"), 0);
    assert_int_equal(run_scheduled_lines(space, guide, "\nExecStopPost="), 1);
    assert_contains(workspace_read(space, "career.html"), "<html");
}

static int set_up_page(void **state) {
    page_path = *state;
    return workspace_set_up(state);
}

static int follow_every_page(void) {
    glob_t pages;
    manual_find_pages(&pages);
    struct CMUnitTest *tests = calloc(pages.gl_pathc, sizeof *tests);
    assert_non_null(tests);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        tests[i] = (struct CMUnitTest){manual_name(pages.gl_pathv[i]), the_commands_of_a_page_work,
                                       set_up_page, workspace_tear_down, pages.gl_pathv[i]};
    }
    int failed = _cmocka_run_group_tests("pages", tests, pages.gl_pathc, NULL, NULL);
    free(tests);
    globfree(&pages);
    return failed;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(only_a_block_with_a_reason_is_left_out),
        cmocka_unit_test(no_other_address_is_accepted),
        workspace_test(every_kind_of_failure_is_seen),
        workspace_test(the_commands_in_the_help_work),
        workspace_test(the_nightly_guide_works_with_cron_and_systemd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + follow_every_page();
}
