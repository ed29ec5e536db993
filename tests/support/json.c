#include "tests/support/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

literal number_literal(double value) {
    literal out;
    snprintf(out.text, sizeof out.text, "%.17g", value);
    return out;
}

literal vec3_literal(vec3 value) {
    literal out;
    snprintf(out.text, sizeof out.text, "[%.17g, %.17g, %.17g]", value.x, value.y, value.z);
    return out;
}

literal quat_literal(quat value) {
    literal out;
    snprintf(out.text, sizeof out.text, "[%.17g, %.17g, %.17g, %.17g]", value.x, value.y, value.z,
             value.w);
    return out;
}

/* The caller frees the text. */
static char *expand(const char *pattern, va_list arguments) {
    char *text = NULL;
    assert_true(vasprintf(&text, pattern, arguments) >= 0);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}

static const char *keep(workspace *space, char *text) {
    const char *kept = workspace_format(space, "%s", text);
    free(text);
    return kept;
}

/* The caller releases the tree. */
static json_t *build(const char *pattern, va_list arguments) {
    char *text = expand(pattern, arguments);
    json_t *tree = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!tree) {
        fail_msg("this is not JSON: %s", text);
    }
    free(text);
    return tree;
}

const char *json_text_from(workspace *space, const char *pattern, va_list arguments) {
    return keep(space, expand(pattern, arguments));
}

const char *json_text(workspace *space, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = json_text_from(space, pattern, arguments);
    va_end(arguments);
    return text;
}

const char *tree_text(workspace *space, const json_t *tree) {
    assert_non_null(tree);
    return keep(space, json_dumps(tree, JSON_ENCODE_ANY | JSON_COMPACT));
}

void tree_set(workspace *space, json_t *tree, const char *path, const char *pattern, ...) {
    const char *slash = strrchr(path, '/');
    const char *key = slash ? slash + 1 : path;
    json_t *holder = tree_at(tree, workspace_format(space, "%.*s", (int)(key - path), path));
    va_list arguments;
    va_start(arguments, pattern);
    json_t *value = build(pattern, arguments);
    va_end(arguments);
    assert_int_equal(json_is_null(value) ? json_object_del(holder, key)
                                         : json_object_set_new(holder, key, value),
                     0);
}

json_t *tree_column(workspace *space, const json_t *items, const char *path) {
    json_t *column = workspace_parse(space, "[]");
    for (size_t i = 0; i < count_at(items, ""); i++) {
        json_t *value = tree_at(json_array_get(items, i), path);
        json_array_append(column, value ? value : json_null());
    }
    return column;
}

quat rotation_at(const json_t *tree, const char *path) {
    assert_int_equal(count_at(tree, path), 4);
    const json_t *value = tree_at(tree, path);
    return (quat){number_at(value, "0"), number_at(value, "1"), number_at(value, "2"),
                  number_at(value, "3")};
}

state_vector motion_at(const json_t *tree, const char *path) {
    const json_t *holder = tree_at(tree, path);
    return (state_vector){vector_at(holder, "position"), vector_at(holder, "velocity")};
}

static bool matches(const json_t *got, json_t *want) {
    if (json_is_object(want)) {
        bool same = json_is_object(got);
        for (void *at = json_object_iter(want); at; at = json_object_iter_next(want, at)) {
            same &=
                matches(json_object_get(got, json_object_iter_key(at)), json_object_iter_value(at));
        }
        return same;
    }
    if (json_is_array(want)) {
        bool same = json_is_array(got) && json_array_size(got) == json_array_size(want);
        for (size_t i = 0; i < json_array_size(want); i++) {
            same &= matches(json_array_get(got, i), json_array_get(want, i));
        }
        return same;
    }
    if (json_is_number(want)) {
        return json_is_number(got) && json_number_value(got) == json_number_value(want);
    }
    return json_equal(got ? got : json_null(), want);
}

static void print_tree(const char *label, const json_t *tree) {
    char *text = json_dumps(tree, JSON_ENCODE_ANY);
    print_error("%s %.900s\n", label, text ? text : "nothing");
    free(text);
}

void check_json(const char *file, int line, const json_t *tree, const char *path,
                const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    json_t *want = build(pattern, arguments);
    va_end(arguments);
    bool same = tree && matches(tree_at(tree, path), want);
    if (!same) {
        print_tree("got ", tree_at(tree, path));
        print_tree("want", want);
    }
    json_decref(want);
    if (!same) {
        _fail(file, line);
    }
}

void check_same_text(const char *got, const char *want, const char *file, int line) {
    enum { CONTEXT = 300 };
    size_t same = 0;
    while (got[same] && got[same] == want[same]) {
        same++;
    }
    if (got[same] != want[same]) {
        size_t start = same > CONTEXT ? same - CONTEXT : 0;
        print_error("the texts part at byte %zu, after: %.*s\n", same, (int)(same - start),
                    got + start);
        print_error("got  %.*s\nwant %.*s\n", CONTEXT, got + same, CONTEXT, want + same);
        _fail(file, line);
    }
}
