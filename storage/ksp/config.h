/* ConfigNode, the text format of Kerbal Space Program: `key = value` lines and named, braced
 * blocks, in which names repeat and order matters. The tree copies no text. It points into the
 * source, so that a value's bytes can be found, and replaced with all others left as they were. */
#ifndef STORAGE_KSP_CONFIG_H
#define STORAGE_KSP_CONFIG_H

#include <stdbool.h>

#include "schema/base/arena.h"

enum { CONFIG_MOST_DEPTH = 64, CONFIG_MOST_ENTRIES = 1 << 24 };

/* Bytes of the source, with no NUL after them. */
typedef struct config_span {
    const char *start;
    size_t length;
} config_span;

/* A value, or a node that holds more entries. */
typedef struct config_entry {
    config_span name;
    config_span text; /* A value's, without spaces round it; a node's, from its name to its "}". */
    const struct config_entry *first, *next; /* Its first child, and its next sibling. */
    int line;                                /* Of its name, from 1. */
    bool is_node;
} config_entry;

/* Parses `text`, which must outlive the tree, into the node `root`. A failure gives the line. The
 * source of a tree made from UTF-16 is a copy in UTF-8, which is the root's `text`. */
status config_parse(const char *text, size_t length, config_entry *root, arena *memory, error *err);

/* Returns the bytes that were parsed, as they were given. A root keeps them in place of a name. */
static inline config_span config_file(const config_entry *root) {
    return root->name;
}

bool config_span_is(config_span span, const char *text);

/* Each returns the first such child of `node` that is called `name`, or null. */
const config_entry *config_value(const config_entry *node, const char *name);
const config_entry *config_node(const config_entry *node, const char *name);

/* Returns the next sibling with the name and kind of `entry`, or null. */
const config_entry *config_next(const config_entry *entry);

/* Counts `first`, which may be null, and those that config_next finds after it. */
size_t config_count(const config_entry *first);

/* As FAIL, at a line of the source. */
#define FAIL_ON_LINE(err, code, number, ...)                                                       \
    (error_set(err, code, "", __VA_ARGS__), (err)->line = (number), (status)(code))

/* The arguments for "%.*s" that quote the start of a span. */
#define CONFIG_QUOTE(span) (int)((span).length < 60 ? (span).length : 60), (span).start

#endif
