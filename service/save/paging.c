#include "service/save/paging.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CURSOR_DIGITS = 16 };

page page_by_id(void *items, size_t count, size_t size, size_t id_offset, page_query query) {
    page result = {items, count, NULL};
    if (count > (size_t)query.limit) {
        result.count = (size_t)query.limit;
        memcpy(&result.next, (char *)items + (result.count - 1) * size + id_offset,
               sizeof result.next);
    }
    return result;
}

status page_number(page_query query, int64_t *number, error *err) {
    const char *cursor = query.cursor ? query.cursor : "0";
    size_t digits = strspn(cursor, "0123456789");
    if (cursor[digits] != '\0' || digits > MOST_CURSOR_DIGITS) {
        return INVALID(err, "/cursor", "\"%s\" is not a cursor that this list gave", cursor);
    }
    *number = strtoll(cursor, NULL, 10);
    return STATUS_OK;
}

status page_of_array(void *items, size_t count, size_t size, page_query query, page *result,
                     arena *memory, error *err) {
    int64_t skipped = 0;
    TRY(page_number(query, &skipped, err));
    size_t first = (size_t)skipped < count ? (size_t)skipped : count;
    *result = (page){(char *)items + first * size, count - first, NULL};
    if (result->count > (size_t)query.limit) {
        result->count = (size_t)query.limit;
        TRY(ALLOCATED(result->next = arena_format(memory, "%zu", first + result->count), err));
    }
    return STATUS_OK;
}
