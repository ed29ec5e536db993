#include "tests/faults/journal.h"

#include <string.h>

#include "storage/files.h"
#include "tests/support/workspace.h"

enum { SECTOR_SIZE = 512 };

/* A node as some of the changes leave it. */
typedef struct image {
    node_id parent;
    const char *name;
    buffer content;
} image;

node_id journal_find(const journal *log, const struct stat *facts) {
    /* From the newest, since a removed file's number is used again. */
    for (node_id node = log->nodes.count; node-- > 0;) {
        const struct stat *known = &log->nodes.items[node];
        if (known->st_ino == facts->st_ino && known->st_dev == facts->st_dev) {
            return node;
        }
    }
    return NO_NODE;
}

static bool is_synced_with(const change *made, node_id synced) {
    bool is_of_bytes = made->kind == CHANGE_WRITE || made->kind == CHANGE_RESIZE;
    return synced == NO_NODE ||
           (is_of_bytes ? made->node == synced : made->from == synced || made->to == synced);
}

void journal_add(journal *log, change made) {
    for (size_t i = 0; made.kind == CHANGE_SYNC && i < log->changes.count; i++) {
        change *earlier = &log->changes.items[i];
        if (earlier->synced_by == SIZE_MAX && is_synced_with(earlier, made.node)) {
            earlier->synced_by = log->changes.count;
        }
    }
    made.synced_by = SIZE_MAX;
    made.bytes = arena_text(&log->memory, made.bytes, made.length);
    MUST(ARENA_GROW(&log->memory, log->changes, &(error){0}));
    log->changes.items[log->changes.count++] = made;
}

node_id journal_create(journal *log, node_id parent, const char *path) {
    const char *name = basename(path);
    node_id node = log->nodes.count;
    MUST(ARENA_GROW(&log->memory, log->nodes, &(error){0}));
    assert_int_equal(stat(path, &log->nodes.items[log->nodes.count++]), 0);
    journal_add(log, (change){CHANGE_CREATE, node, NO_NODE, parent, name, .length = strlen(name)});
    return node;
}

static void scan(journal *log, node_id parent, const char *path) {
    error err;
    node_id node = journal_create(log, parent, path);
    if (!path_is_folder(path)) {
        buffer text = {0};
        MUST(file_read(path, BUFFER_MOST_BYTES, &text, &err));
        journal_add(log, (change){CHANGE_WRITE, node, .bytes = text.bytes, .length = text.length});
        buffer_release(&text);
        return;
    }
    text_list names;
    MUST(folder_list(path, &names, &log->memory, &err));
    for (size_t i = 0; i < names.count; i++) {
        scan(log, node, arena_format(&log->memory, "%s/%s", path, names.items[i]));
    }
}

journal journal_begin(const char *root) {
    journal log = {.root = root};
    scan(&log, NO_NODE, root);
    journal_add(&log, (change){CHANGE_SYNC, .node = NO_NODE});
    return log;
}

void journal_release(journal *log) {
    arena_release(&log->memory);
}

/* Returns whether a change survives, and shortens it if it is torn. */
static bool survives(change *made, crash *event) {
    if (made->kind == CHANGE_SYNC) {
        return false;
    }
    if (made->synced_by < event->count || event->lost == LOSS_NONE) {
        return true;
    }
    if (event->lost != LOSS_SOME) {
        return event->lost == LOSS_BYTES && made->kind >= CHANGE_CREATE;
    }
    size_t tear = (made->offset + made->length / 2) / SECTOR_SIZE * SECTOR_SIZE;
    if (made->kind == CHANGE_WRITE && tear > made->offset && random_below(&event->chance, 8) == 0) {
        made->length = tear - made->offset;
    }
    return random_below(&event->chance, 3) > 0;
}

uint64_t journal_signature(const journal *log, crash event) {
    static const uint64_t FNV_PRIME = 0x100000001b3U;
    uint64_t signature = 1;
    for (size_t i = 0; i < event.count; i++) {
        change made = log->changes.items[i];
        if (survives(&made, &event)) {
            signature = (((signature ^ i) * FNV_PRIME) ^ made.length) * FNV_PRIME;
        }
    }
    return signature;
}

static void resize(buffer *content, size_t length) {
    if (length > content->length) {
        assert_true(buffer_reserve(content, length - content->length));
        memset(content->bytes + content->length, 0, length - content->length);
    }
    content->length = length;
}

static void apply(const change *made, image *nodes, size_t count) {
    image *own = &nodes[made->node];
    size_t end = made->offset + made->length;
    if (made->kind == CHANGE_RESIZE) {
        resize(&own->content, made->offset);
    } else if (made->kind != CHANGE_WRITE) {
        for (image *other = nodes; other < nodes + count; other++) {
            if (other->name && other->parent == made->to && strcmp(other->name, made->bytes) == 0) {
                other->name = NULL;
            }
        }
        own->parent = made->to;
        own->name = made->bytes;
    } else if (made->length > 0) {
        resize(&own->content, end > own->content.length ? end : own->content.length);
        memcpy(own->content.bytes + made->offset, made->bytes, made->length);
    }
}

static void write_out(const journal *log, const image *nodes, node_id node, const char *path) {
    error err;
    if (!S_ISDIR(log->nodes.items[node].st_mode)) {
        MUST(file_create(path, &nodes[node].content, &err));
        return;
    }
    assert_int_equal(mkdir(path, 0777), 0);
    for (node_id child = 0; child < log->nodes.count; child++) {
        char inner[PATH_MAX];
        if (nodes[child].name && nodes[child].parent == node) {
            MUST(path_format(inner, &err, "%s/%s", path, nodes[child].name));
            write_out(log, nodes, child, inner);
        }
    }
}

void journal_rebuild(const journal *log, crash event) {
    arena memory = {0};
    image *nodes = arena_allocate(&memory, log->nodes.count, sizeof *nodes);
    for (size_t i = 0; i < event.count; i++) {
        change made = log->changes.items[i];
        if (survives(&made, &event)) {
            apply(&made, nodes, log->nodes.count);
        }
    }
    MUST(folder_remove(log->root, &(error){0}));
    write_out(log, nodes, 0, log->root);
    for (node_id node = 0; node < log->nodes.count; node++) {
        buffer_release(&nodes[node].content);
    }
    arena_release(&memory);
}

void journal_assert_complete(const journal *log) {
    journal real = journal_begin(log->root);
    journal_rebuild(log, (crash){.count = log->changes.count});
    journal rebuilt = journal_begin(log->root);
    assert_int_equal(rebuilt.changes.count, real.changes.count);
    for (size_t i = 0; i < real.changes.count; i++) {
        const change *got = &rebuilt.changes.items[i], *want = &real.changes.items[i];
        assert_int_equal(got->length, want->length);
        assert_memory_equal(got->bytes, want->bytes, want->length);
    }
    journal_release(&real);
    journal_release(&rebuilt);
}
