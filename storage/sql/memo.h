/* What a reading connection remembers of the commit that it last saw, so that records which are
 * asked for again and again are decoded once. Each transaction starts by asking the database
 * whether anyone has committed since, so nothing stale is ever given (store_defer is for a
 * caller that knows). A writer remembers only
 * catalogue parts, and forgets them when it changes one or begins again. */
#ifndef STORAGE_SQL_MEMO_H
#define STORAGE_SQL_MEMO_H

#include "schema/base/name_map.h"
#include "schema/codec/field.h"

/* All zeros is empty. */
typedef struct memo {
    int64_t version;  /* The `commit` of its sql_edition. */
    name_map records; /* By key. */
    arena memory;
} memo;

/* Forgets everything, unless it is of that version. */
void memo_renew(memo *kept, int64_t version);
void memo_release(memo *kept);

/* Points the pointer at `record` to a copy of what is under `key`, or to null if nothing is. */
status memo_recall(const memo *kept, const char *key, const value_type *type, void *record,
                   arena *memory, error *err);

/* Keeps a copy of `record`. A memo that has grown to its bound first forgets the rest. */
status memo_keep(memo *kept, const char *key, const value_type *type, const void *record,
                 error *err);

#endif
