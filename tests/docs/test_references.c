/* The manual's links lead somewhere, and it leaves out no page, route, command or flag. */
#include <ctype.h>
#include <unistd.h>

#include "api/route.h"
#include "schema/base/text.h"
#include "tests/support/manual.h"
#include "tools/cli/arguments.h"
#include "tools/cli/command_table.h"

#define DOCS SOURCE_DIR "/docs/"

/* Each check gives how many faults it found, 0 or 1, so that one run names them all. */
#define FAULT_UNLESS(holds, ...) ((holds) ? 0 : (print_error(__VA_ARGS__), 1))

typedef int line_check(workspace *space, const char *path, size_t number, manual_line line);

static void check_every_line(workspace *space, line_check *check) {
    glob_t pages;
    int faults = 0;
    manual_find_pages(&pages);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        manual_page lines = manual_parse(space, workspace_read(space, pages.gl_pathv[i]));
        for (size_t k = 0; k < lines.count; k++) {
            faults += check(space, pages.gl_pathv[i], k + 1, lines.items[k]);
        }
    }
    globfree(&pages);
    assert_int_equal(faults, 0);
}

/* As GitHub makes it: in lower case, with hyphens for spaces, and without other punctuation. */
static const char *anchor_of(workspace *space, const char *heading) {
    char *anchor = arena_allocate(&space->memory, strlen(heading) + 1, 1);
    assert_non_null(anchor);
    char *end = anchor;
    for (const char *at = heading + strspn(heading, "# "); *at; at++) {
        unsigned char letter = (unsigned char)*at;
        if (isalnum(letter) || strchr(" -_", letter)) {
            *end++ = (char)(letter == ' ' ? '-' : tolower(letter));
        }
    }
    return anchor;
}

static bool has_anchor(workspace *space, const char *path, const char *anchor) {
    manual_page lines = manual_parse(space, workspace_read(space, path));
    for (size_t i = 0; i < lines.count; i++) {
        manual_line line = lines.items[i];
        if (!line.language && line.text[0] == '#' &&
            text_equal(anchor_of(space, line.text), anchor)) {
            return true;
        }
    }
    return false;
}

static bool leads_somewhere(workspace *space, const char *from, const char *link) {
    int folder = (int)(strrchr(from, '/') - from);
    int file = (int)strcspn(link, "#");
    const char *path = file ? workspace_format(space, "%.*s/%.*s", folder, from, file, link) : from;
    return access(path, F_OK) == 0 && (!link[file] || has_anchor(space, path, link + file + 1));
}

static int check_links(workspace *space, const char *path, size_t number, manual_line line) {
    int faults = 0;
    for (const char *at = line.text; !line.language && (at = strstr(at, "]("));) {
        at += strlen("](");
        const char *link = workspace_format(space, "%.*s", (int)strcspn(at, " )"), at);
        faults += FAULT_UNLESS(strstr(link, "://") || leads_somewhere(space, path, link),
                               "%s:%zu: %s leads nowhere\n", manual_name(path), number, link);
    }
    return faults;
}

static void every_link_leads_somewhere(void **state) {
    assert_true(leads_somewhere(*state, DOCS "api.md", "time.md#observers-leases"));
    assert_false(leads_somewhere(*state, DOCS "api.md", "#observers-leases"));
    assert_false(leads_somewhere(*state, DOCS "api.md", "../time.md"));
    check_every_line(*state, check_links);
}

static int check_language(workspace *space, const char *path, size_t number, manual_line line) {
    (void)space;
    bool shell = line.language && (text_equal(line.language, "bash") ||
                                   text_equal(line.language, "shell") || !line.language[0]);
    bool calls = starts_with(line.text, "vesseld ") || starts_with(line.text, "curl ") ||
                 starts_with(line.text, "build/");
    bool hidden = shell || (calls && line.language && text_equal(line.language, "text"));
    return FAULT_UNLESS(!hidden, "%s:%zu: commands go in a block of `sh`, where they are tested\n",
                        manual_name(path), number);
}

static void no_command_hides_in_another_kind_of_block(void **state) {
    check_every_line(*state, check_language);
}

static void the_readme_links_to_every_page(void **state) {
    const char *readme = workspace_read(*state, SOURCE_DIR "/README.md");
    glob_t pages;
    int faults = 0;
    manual_find_pages(&pages);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const char *name = manual_name(pages.gl_pathv[i]);
        faults += FAULT_UNLESS(text_equal(name, "README.md") ||
                                   strstr(readme, workspace_format(*state, "](%s)", name)),
                               "README.md has no link to %s\n", name);
    }
    globfree(&pages);
    assert_int_equal(faults, 0);
}

/* Returns `text` with nothing between its braces, since a page may name a parameter its own way. */
static const char *without_parameters(workspace *space, const char *text) {
    char *plain = arena_allocate(&space->memory, strlen(text) + 1, 1);
    assert_non_null(plain);
    for (char *end = plain; *text; text++) {
        *end++ = *text;
        text += *text == '{' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    }
    return plain;
}

/* The page writes V for a vessel's path, and S for a save's. */
static const char *abbreviated(workspace *space, const char *path) {
    if (starts_with(path, VESSEL_PATH)) {
        return workspace_format(space, "V%s", path + strlen(VESSEL_PATH));
    }
    return starts_with(path, SAVE_PATH) ? workspace_format(space, "S%s", path + strlen(SAVE_PATH))
                                        : path;
}

static void the_api_page_has_every_route(void **state) {
    workspace *space = *state;
    const char *text = without_parameters(space, workspace_read(space, DOCS "api.md"));
    int faults = 0;
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->path; row++) {
            const char *path = without_parameters(space, abbreviated(space, row->path));
            faults += FAULT_UNLESS(strstr(text, workspace_format(space, " %s`", path)) ||
                                       strstr(text, workspace_format(space, "`%s`", path)),
                                   "docs/api.md lacks %s %s\n", row->method, row->path);
        }
    }
    assert_int_equal(faults, 0);
}

static bool mentions(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        char next = at[strlen(word)];
        if (!isalnum((unsigned char)next) && next != '-') {
            return true;
        }
    }
    return false;
}

static int check_flags(workspace *space, const char *text, const char *owner, const flag *flags) {
    int faults = 0;
    for (; flags && flags->name; flags++) {
        faults += FAULT_UNLESS(mentions(text, workspace_format(space, "--%s", flags->name)),
                               "docs/command-line.md lacks --%s of %s\n", flags->name, owner);
    }
    return faults;
}

static void the_command_line_page_has_every_command_and_flag(void **state) {
    workspace *space = *state;
    const char *text = workspace_read(space, DOCS "command-line.md");
    int faults = check_flags(space, text, "every command", COMMON_FLAGS) +
                 check_flags(space, text, "those that read KSP files", KSP_FLAGS);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        const command *each = COMMANDS[i];
        faults += FAULT_UNLESS(mentions(text, workspace_format(space, "\n| `%s", each->name)),
                               "docs/command-line.md has no row for %s\n", each->name);
        faults += check_flags(space, text, each->name, each->flags);
    }
    assert_int_equal(faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(every_link_leads_somewhere),
        workspace_test(no_command_hides_in_another_kind_of_block),
        workspace_test(the_readme_links_to_every_page),
        workspace_test(the_api_page_has_every_route),
        workspace_test(the_command_line_page_has_every_command_and_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
