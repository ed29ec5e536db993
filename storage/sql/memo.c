#include "storage/sql/memo.h"

#include <string.h>

/* Some thousands of stubs. */
enum { MOST_MEMO_BYTES = 4 << 20 };

void memo_release(memo *kept) {
    name_map_release(&kept->records);
    arena_release(&kept->memory);
}

void memo_renew(memo *kept, int64_t version) {
    if (version != kept->version) {
        memo_release(kept);
        kept->version = version;
    }
}

static status duplicate(const value_type *type, const void *record, void **copy, arena *memory,
                        error *err) {
    TRY(ALLOCATED(*copy = arena_allocate(memory, 1, type->size), err));
    memcpy(*copy, record, type->size);
    return record_adopt(type, *copy, memory, err);
}

status memo_recall(const memo *kept, const char *key, const value_type *type, void *record,
                   arena *memory, error *err) {
    const void *known = name_map_get(&kept->records, key);
    void *copy = NULL;
    TRY(known ? duplicate(type, known, &copy, memory, err) : STATUS_OK);
    memcpy(record, &copy, sizeof copy);
    return STATUS_OK;
}

status memo_keep(memo *kept, const char *key, const value_type *type, const void *record,
                 error *err) {
    if (arena_size(&kept->memory) >= MOST_MEMO_BYTES) {
        memo_release(kept);
    }
    void *copy = NULL;
    const char *name = arena_text(&kept->memory, key, strlen(key));
    TRY(ALLOCATED(name, err));
    TRY(duplicate(type, record, &copy, &kept->memory, err));
    return name_map_put(&kept->records, name, copy, err);
}
