/* An empty folder for one test, which is also its working directory and its home. What the test
 * starts or reads belongs to the workspace, and goes with it even if an assertion fails. */
#ifndef TESTS_SUPPORT_WORKSPACE_H
#define TESTS_SUPPORT_WORKSPACE_H

#include <jansson.h>
#include <stdbool.h>
#include <sys/types.h>

#include "schema/base/arena.h"
#include "tests/support/check.h"

/* A row of a cmocka table. The test finds its workspace in `*state`. */
#define workspace_test(test)                                                                       \
    cmocka_unit_test_setup_teardown(test, workspace_set_up, workspace_tear_down)

#define EXAMPLE(name) (SOURCE_DIR "/examples/" name)

typedef struct workspace workspace;

typedef struct workspace_end {
    void (*act)(workspace *space, const char *name);
    const char *name;
} workspace_end;

struct workspace {
    const char *folder;
    const char *data; /* What VESSELD_DATA was set to. */
    arena memory;
    json_t *trees;
    LIST_OF(pid_t) children; /* 0 for one that has been waited for. */
    LIST_OF(workspace_end) ends;
};

/* Points TMPDIR at tmp/ in the folder, and VESSELD_DATA at data/ there or at a database. */
int workspace_set_up(void **state);

/* The same for a test that will choose its own places: it leaves `data` null. */
int workspace_set_up_bare(void **state);
int workspace_tear_down(void **state);

/* Has `act` called when the test is over and its children are gone. The last to be asked is first.
 */
void workspace_at_end(workspace *space, void (*act)(workspace *, const char *), const char *name);

const char *workspace_format(workspace *space, const char *pattern, ...) PRINTF_LIKE(2, 3);

/* Returns the whole of a file, followed by a NUL. */
const char *workspace_read(workspace *space, const char *path);
void workspace_write(const char *path, const char *text);
void workspace_write_bytes(const char *path, const void *bytes, size_t length);

/* Returns the tree of `text`, or null if it is not JSON. */
json_t *workspace_parse(workspace *space, const char *text);

/* Each follows a path such as "items/0/state/time". The first gives null if nothing is there, and
 * the others then fail the test. */
json_t *tree_at(const json_t *tree, const char *path);
const char *text_at(const json_t *tree, const char *path);
double number_at(const json_t *tree, const char *path);
vec3 vector_at(const json_t *tree, const char *path);
size_t count_at(const json_t *tree, const char *path);

#endif
