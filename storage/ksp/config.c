#include "storage/ksp/config.h"

#include <string.h>

#include "schema/base/encoding.h"
#include "schema/records/limits.h"

typedef struct open_node {
    config_entry *node, *last_child;
} open_node;

typedef struct parser {
    open_node open[CONFIG_MOST_DEPTH + 1];
    int depth, line;
    config_span word; /* The last bare word, which names a block if one opens next. */
    int word_line;
    arena *memory;
} parser;

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t';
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
                            "there is a zero byte here: the file is damaged, or is not text");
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

/* As in the game, a line ends at LF, CR, or the two together. */
static status read_lines(parser *state, const char *start, const char *last, error *err) {
    while (start < last) {
        const char *end = start;
        while (end < last && *end != '\n' && *end != '\r') {
            end++;
        }
        state->line++;
        TRY(read_line(state, start, end, err));
        bool is_pair = last - end >= 2 && end[0] == '\r' && end[1] == '\n';
        start = end + (end < last) + is_pair;
    }
    return STATUS_OK;
}

static status make_utf8(config_span *text, arena *memory, error *err) {
    if (encoding_detect(text->start, text->length) == ENCODING_UTF8) {
        return STATUS_OK;
    }
    buffer utf8 = {0};
    status result = encoding_to_utf8(text->start, text->length, &utf8, err);
    if (result == STATUS_OK) {
        *text = (config_span){arena_text(memory, utf8.bytes, utf8.length), utf8.length};
        result = ALLOCATED(text->start, err);
    }
    buffer_release(&utf8);
    return result;
}

/* Entries are counted by their marks before any is built, since the most would take a gigabyte. */
static status check_entries(config_span text, error *err) {
    size_t marks = 0;
    for (size_t i = 0; text.length > CONFIG_MOST_ENTRIES && i < text.length; i++) {
        marks += text.start[i] == '=' || text.start[i] == '{';
    }
    return marks <= CONFIG_MOST_ENTRIES
               ? STATUS_OK
               : FAIL(err, STATUS_TOO_LARGE, "the file is past the limit of %d values and blocks",
                      CONFIG_MOST_ENTRIES);
}

status config_parse(const char *text, size_t length, config_entry *root, arena *memory,
                    error *err) {
    *root =
        (config_entry){.name = {text, length}, .text = {text, length}, .line = 1, .is_node = true};
    if (length > MOST_IMPORT_BYTES) {
        return FAIL(err, STATUS_TOO_LARGE, "the file is over the limit of %d MiB",
                    MOST_IMPORT_BYTES >> 20);
    }
    TRY(make_utf8(&root->text, memory, err));
    TRY(check_entries(root->text, err));
    const char *start = root->text.start;
    parser state = {.open = {{.node = root}}, .memory = memory};
    TRY(read_lines(&state, start + encoding_mark_length(start, root->text.length),
                   start + root->text.length, err));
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
