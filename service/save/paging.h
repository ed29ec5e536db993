/* Cuts lists into pages. A cursor is the key of the last item seen, so a page costs the same
 * wherever it is, and items that come or go meanwhile shift nothing. */
#ifndef SERVICE_SAVE_PAGING_H
#define SERVICE_SAVE_PAGING_H

#include "schema/records/request.h"

/* Ends a page of `items`, which were read with a limit one over the query's. Each is `size` bytes,
 * with its id at `id_offset`. */
page page_by_id(void *items, size_t count, size_t size, size_t id_offset, page_query query);

#define PAGE_BY_ID(list, type, member, query)                                                      \
    page_by_id((list).items, (list).count, sizeof(type), offsetof(type, member), query)

/* Reads a cursor that is a number; 0 if there is none. */
status page_number(page_query query, int64_t *number, error *err);

/* Gives a page of a list that is whole in memory, and keeps its order. */
status page_of_array(void *items, size_t count, size_t size, page_query query, page *result,
                     arena *memory, error *err);

#endif
