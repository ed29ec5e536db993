#include "storage/ksp/config.h"

#include <string.h>

#include "schema/records/limits.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct open_node {
    config_entry *node, *last_child;
} open_node;

typedef struct parser {
    open_node open[CONFIG_MOST_DEPTH + 1];
    int depth, line;
    size_t entries;
    config_span word; /* The last bare word, which names a block if one opens next. */
    int word_line;
    arena *memory;
} parser;

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static config_span trimmed(const char *start, const char *end) {
    while (start < end && is_space(*start)) {
        start++;
    }
    while (end > start && is_space(end[-1])) {
        end--;
    }
    return (config_span){start, (size_t)(end - start)};
}

static status add_entry(parser *state, config_entry content, error *err) {
    if (++state->entries > CONFIG_MOST_ENTRIES) {
        return FAIL_ON_LINE(err, STATUS_TOO_LARGE, state->line,
                            "the file is past the limit of %d values and blocks",
                            CONFIG_MOST_ENTRIES);
    }
    config_entry *entry = NULL;
    TRY(ARENA_NEW(state->memory, entry, 1, err));
    *entry = content;
    open_node *parent = &state->open[state->depth];
    *(parent->last_child ? &parent->last_child->next : &parent->node->first) = entry;
    parent->last_child = entry;
    state->word.start = NULL;
    return STATUS_OK;
}

/* Reads what lies between two braces or line ends. A bare word that no block follows is dropped:
 * the game leaves one wherever a key holds "//". */
static status read_piece(parser *state, const char *start, const char *end, error *err) {
    const char *equals = memchr(start, '=', (size_t)(end - start));
    if (equals) {
        config_entry value = {
            .name = trimmed(start, equals), .text = trimmed(equals + 1, end), .line = state->line};
        return add_entry(state, value, err);
    }
    config_span word = trimmed(start, end);
    if (word.length > 0) {
        state->word = word;
        state->word_line = state->line;
    }
    return STATUS_OK;
}

static status open_block(parser *state, const char *brace, error *err) {
    if (state->depth == CONFIG_MOST_DEPTH) {
        return FAIL_ON_LINE(err, STATUS_TOO_LARGE, state->line,
                            "blocks are nested past the limit of %d levels", CONFIG_MOST_DEPTH);
    }
    config_entry node = {.name = {brace, 0}, .line = state->line, .is_node = true};
    if (state->word.start) {
        node.name = state->word;
        node.line = state->word_line;
    }
    TRY(add_entry(state, node, err));
    state->open[state->depth + 1] = (open_node){.node = state->open[state->depth].last_child};
    state->depth++;
    return STATUS_OK;
}

static status close_block(parser *state, const char *brace, error *err) {
    if (state->depth == 0) {
        return FAIL_ON_LINE(err, STATUS_UNREADABLE, state->line, "this \"}\" closes no block");
    }
    config_entry *node = state->open[state->depth--].node;
    node->text = (config_span){node->name.start, (size_t)(brace + 1 - node->name.start)};
    state->word.start = NULL;
    return STATUS_OK;
}

static status read_line(parser *state, const char *start, const char *end, error *err) {
    if (memchr(start, '\0', (size_t)(end - start))) {
        return FAIL_ON_LINE(err, STATUS_UNREADABLE, state->line,
                            "there is a zero byte here: the file is damaged, or is not UTF-8 text");
    }
    const char *comment = memmem(start, (size_t)(end - start), "//", 2);
    end = comment ? comment : end;
    for (const char *byte = start; byte < end; byte++) {
        if (*byte == '{' || *byte == '}') {
            TRY(read_piece(state, start, byte, err));
            TRY(*byte == '{' ? open_block(state, byte, err) : close_block(state, byte, err));
            start = byte + 1;
        }
    }
    return read_piece(state, start, end, err);
}

status config_parse(const char *text, size_t length, config_entry *root, arena *memory,
                    error *err) {
    *root = (config_entry){.name = {text, 0}, .text = {text, length}, .line = 1, .is_node = true};
    if (length > MOST_IMPORT_BYTES) {
        return FAIL(err, STATUS_TOO_LARGE, "the file is over the limit of %d MiB",
                    MOST_IMPORT_BYTES >> 20);
    }
    parser state = {.open = {{.node = root}}, .memory = memory};
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t offset = length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    while (offset < length) {
        const char *end = memchr(text + offset, '\n', length - offset);
        end = end ? end : text + length;
        state.line++;
        TRY(read_line(&state, text + offset, end, err));
        offset = (size_t)(end - text) + 1;
    }
    if (state.depth > 0) {
        const config_entry *node = state.open[state.depth].node;
        return FAIL_ON_LINE(err, STATUS_UNREADABLE, node->line,
                            "the block \"%.*s\" is never closed: the file ends at line %d, and may "
                            "have been cut short",
                            CONFIG_QUOTE(node->name), state.line);
    }
    return STATUS_OK;
}

static bool spans_equal(config_span a, config_span b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

bool config_span_is(config_span span, const char *text) {
    return spans_equal(span, (config_span){text, strlen(text)});
}

static const config_entry *find_from(const config_entry *entry, config_span name, bool is_node) {
    while (entry && (entry->is_node != is_node || !spans_equal(entry->name, name))) {
        entry = entry->next;
    }
    return entry;
}

const config_entry *config_value(const config_entry *node, const char *name) {
    return find_from(node->first, (config_span){name, strlen(name)}, false);
}

const config_entry *config_node(const config_entry *node, const char *name) {
    return find_from(node->first, (config_span){name, strlen(name)}, true);
}

const config_entry *config_next(const config_entry *entry) {
    return find_from(entry->next, entry->name, entry->is_node);
}

size_t config_count(const config_entry *first) {
    size_t count = 0;
    for (const config_entry *entry = first; entry; entry = config_next(entry)) {
        count++;
    }
    return count;
}
