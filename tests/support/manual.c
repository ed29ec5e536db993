#include "tests/support/manual.h"

#include <fnmatch.h>

#define FENCE "```"
#define EXCUSE "<!-- not run: [! ]* -->"

void manual_find_pages(glob_t *found) {
    assert_int_equal(glob(SOURCE_DIR "/README.md", 0, NULL, found), 0);
    assert_int_equal(glob(SOURCE_DIR "/docs/*.md", GLOB_APPEND, NULL, found), 0);
}

const char *manual_name(const char *path) {
    return path + strlen(SOURCE_DIR "/");
}

manual_page manual_parse(workspace *space, const char *text) {
    manual_page page = {0};
    manual_line within = {0};
    const char *above = "";
    while (*text) {
        size_t length = strcspn(text, "\n");
        manual_line line = within;
        line.text = workspace_format(space, "%.*s", (int)length, text);
        text += length + (text[length] == '\n');
        const char *bare = line.text + strspn(line.text, " ");
        if (starts_with(bare, FENCE)) {
            within.language = within.language ? NULL : bare + strlen(FENCE);
            within.excused = within.language && fnmatch(EXCUSE, above, 0) == 0;
            line = (manual_line){.text = ""};
        }
        above = bare;
        assert_int_equal(ARENA_GROW(&space->memory, page, &(error){0}), STATUS_OK);
        page.items[page.count++] = line;
    }
    return page;
}
