/* JSON as tests write and compare it. In a pattern ' stands for ", so that it reads as JSON does;
 * write \\u0027 for a real apostrophe. workspace.h has the other lookups. */
#ifndef TESTS_SUPPORT_JSON_H
#define TESTS_SUPPORT_JSON_H

#include "tests/support/workspace.h"

/* Gives a double, vec3 or quat as JSON that reads back exactly, for a %s. The text lasts to the end
 * of the statement. */
#define EXACT(value)                                                                               \
    (_Generic(value, vec3                                                                          \
              : vec3_literal, quat                                                                 \
              : quat_literal, default                                                              \
              : number_literal)(value)                                                             \
         .text)

/* Checks that the tree has the wanted JSON at `path`. Objects may hold more keys than are wanted,
 * a wanted null matches a missing key, and numbers compare by value. */
#define assert_json(tree, path, ...) check_json(__FILE__, __LINE__, tree, path, __VA_ARGS__)

/* Checks that two texts have the same bytes, and shows where they part. */
#define assert_same_text(got, want) check_same_text(got, want, __FILE__, __LINE__)

typedef struct literal {
    char text[128];
} literal;

literal number_literal(double value);
literal vec3_literal(vec3 value);
literal quat_literal(quat value);

/* Each gives text that belongs to the workspace. */
const char *json_text(workspace *space, const char *pattern, ...) PRINTF_LIKE(2, 3);
const char *json_text_from(workspace *space, const char *pattern, va_list arguments);
const char *tree_text(workspace *space, const json_t *tree);

/* Puts JSON at `path`, whose last step is a key. A null removes the key. */
void tree_set(workspace *space, json_t *tree, const char *path, const char *pattern, ...)
    PRINTF_LIKE(4, 5);

/* Returns an array of what each of `items` has at `path`. */
json_t *tree_column(workspace *space, const json_t *items, const char *path);

quat rotation_at(const json_t *tree, const char *path);

/* Returns the `position` and `velocity` of the object at `path`. */
state_vector motion_at(const json_t *tree, const char *path);

void check_json(const char *file, int line, const json_t *tree, const char *path,
                const char *pattern, ...) PRINTF_LIKE(5, 6);
void check_same_text(const char *got, const char *want, const char *file, int line);

#endif
