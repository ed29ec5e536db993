/* The README and the pages in docs/, parted into their prose and their fenced blocks. */
#ifndef TESTS_SUPPORT_MANUAL_H
#define TESTS_SUPPORT_MANUAL_H

#include <glob.h>
#include <string.h>

#include "tests/support/workspace.h"

typedef struct manual_line {
    const char *text;     /* Without its end. */
    const char *language; /* Of the block that holds it; "" for a bare fence, and null in prose. */
    bool excused;         /* The line above its block is <!-- not run: REASON -->. */
} manual_line;

/* Every line is there, so that an index gives its number. A fence counts as an empty line. */
typedef LIST_OF(manual_line) manual_page;

/* Gives the whole path of every page. The caller calls globfree. */
void manual_find_pages(glob_t *found);

/* Returns a page's path from the project's root. */
const char *manual_name(const char *path);

manual_page manual_parse(workspace *space, const char *text);

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

#endif
