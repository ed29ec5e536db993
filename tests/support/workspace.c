#include "tests/support/workspace.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "storage/files.h"
#include "tests/support/database.h"

/* libpq would take its defaults from them. */
static void unset_postgres_variables(workspace *space) {
    for (char **each = environ; *each;) {
        if (strncmp(*each, "PG", strlen("PG")) == 0 && strchr(*each, '=')) {
            unsetenv(workspace_format(space, "%.*s", (int)strcspn(*each, "="), *each));
            each = environ;
        } else {
            each++;
        }
    }
}

static void set_environment(workspace *space) {
    setenv("HOME", space->folder, 1);
    setenv("TMPDIR", workspace_format(space, "%s/tmp", space->folder), 1);
    setenv("VESSELD_DATA", workspace_format(space, "%s/data", space->folder), 1);
    unsetenv("XDG_DATA_HOME");
    unset_postgres_variables(space);
    /* A sanitizer's own code is 1, which would pass for a refusal. */
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1", 1);
}

int workspace_set_up_bare(void **state) {
    char folder[] = P_tmpdir "/vesseld-test-XXXXXX";
    workspace *space = calloc(1, sizeof *space);
    *state = space;
    if (!space || !mkdtemp(folder) || chdir(folder) != 0 || mkdir("tmp", 0777) != 0) {
        return -1;
    }
    space->folder = workspace_format(space, "%s", folder);
    space->trees = json_array();
    set_environment(space);
    return 0;
}

int workspace_set_up(void **state) {
    if (workspace_set_up_bare(state) != 0) {
        return -1;
    }
    workspace *space = *state;
    space->data = data_place(space, "data");
    return setenv("VESSELD_DATA", space->data, 1);
}

int workspace_tear_down(void **state) {
    workspace *space = *state;
    for (size_t i = 0; i < space->children.count; i++) {
        if (space->children.items[i] > 0) {
            kill(space->children.items[i], SIGKILL);
            waitpid(space->children.items[i], NULL, 0);
        }
    }
    while (space->ends.count > 0) {
        workspace_end end = space->ends.items[--space->ends.count];
        end.act(space, end.name);
    }
    error err;
    bool removed = chdir("/") == 0 && folder_remove(space->folder, &err) == STATUS_OK;
    json_decref(space->trees);
    arena_release(&space->memory);
    free(space);
    return removed ? 0 : -1;
}

void workspace_at_end(workspace *space, void (*act)(workspace *, const char *), const char *name) {
    assert_int_equal(ARENA_GROW(&space->memory, space->ends, &(error){0}), STATUS_OK);
    space->ends.items[space->ends.count++] = (workspace_end){act, name};
}

const char *workspace_format(workspace *space, const char *pattern, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    const char *kept = arena_text(&space->memory, text, (size_t)length);
    free(text);
    assert_non_null(kept);
    return kept;
}

const char *workspace_read(workspace *space, const char *path) {
    buffer text = {0};
    error err;
    if (file_read(path, BUFFER_MOST_BYTES, &text, &err) != STATUS_OK) {
        fail_msg("%s", err.detail);
    }
    const char *kept = arena_text(&space->memory, buffer_text(&text), text.length);
    buffer_release(&text);
    assert_non_null(kept);
    return kept;
}

void workspace_write_bytes(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

void workspace_write(const char *path, const char *text) {
    workspace_write_bytes(path, text, strlen(text));
}

json_t *workspace_parse(workspace *space, const char *text) {
    json_t *tree = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    json_array_append_new(space->trees, tree);
    return tree;
}

json_t *tree_at(const json_t *tree, const char *path) {
    json_t *found = (json_t *)tree;
    while (*path) {
        size_t length = strcspn(path, "/");
        char key[NAME_MAX];
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        found = json_is_array(found) ? json_array_get(found, strtoul(key, NULL, 10))
                                     : json_object_get(found, key);
        path += length + (path[length] == '/');
    }
    return found;
}

static void require(bool found, const char *kind, const json_t *tree, const char *path) {
    if (!found) {
        char start[1024] = "";
        json_dumpb(tree, start, sizeof start - 1, JSON_ENCODE_ANY);
        fail_msg("there is no %s at \"%s\" in: %s", kind, path, start);
    }
}

const char *text_at(const json_t *tree, const char *path) {
    json_t *value = tree_at(tree, path);
    require(json_is_string(value), "text", tree, path);
    return json_string_value(value);
}

double number_at(const json_t *tree, const char *path) {
    json_t *value = tree_at(tree, path);
    require(json_is_number(value), "number", tree, path);
    return json_number_value(value);
}

vec3 vector_at(const json_t *tree, const char *path) {
    json_t *value = tree_at(tree, path);
    require(json_array_size(value) == 3, "vector", tree, path);
    return (vec3){number_at(value, "0"), number_at(value, "1"), number_at(value, "2")};
}

size_t count_at(const json_t *tree, const char *path) {
    json_t *value = tree_at(tree, path);
    require(json_is_array(value), "array", tree, path);
    return json_array_size(value);
}
