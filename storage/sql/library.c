#include "storage/sql/library.h"

#include <inttypes.h>
#include <stdio.h>

#include "schema/base/text.h"
#include "storage/sql/query.h"

status store_find_design(store *save, const char *id, design_record **design, arena *memory,
                         error *err) {
    const query select = {"SELECT {columns} FROM designs WHERE id = ?1", &STORED_DESIGN,
                          WITH(sql_text(id))};
    return query_first(save, &select, design, memory, err);
}

status store_list_designs(store *save, const char *after, int64_t limit, design_list *designs,
                          arena *memory, error *err) {
    const query select = {"SELECT {columns} FROM designs WHERE id > ?1 ORDER BY id LIMIT ?2",
                          &STORED_DESIGN, WITH(sql_text(after ? after : ""), sql_integer(limit))};
    return query_list(save, &select, designs, memory, err);
}

status store_write_design(store *save, const design_record *design, error *err) {
    const query upsert = {.text = "INSERT INTO designs ({columns}) VALUES ({values}) "
                                  "ON CONFLICT ({key_prefix}id) DO UPDATE SET {updates}",
                          &STORED_DESIGN};
    return query_run(save, &upsert, design, err);
}

status store_delete_design(store *save, const char *id, error *err) {
    const query removal = {"DELETE FROM designs WHERE id = ?1", WITH(sql_text(id))};
    return query_run(save, &removal, NULL, err);
}

status store_find_part(store *save, const char *ref, int64_t revision, catalog_part **part,
                       arena *memory, error *err) {
    const query current = {"SELECT {columns} FROM catalog WHERE ref = ?1 AND retired = 0",
                           &STORED_CATALOG_PART, WITH(sql_text(ref))};
    const query pinned = {"SELECT {columns} FROM catalog WHERE ref = ?1 AND revision = ?2",
                          &STORED_CATALOG_PART, WITH(sql_text(ref), sql_integer(revision))};
    if (revision == NO_INTEGER) {
        return query_first(save, &current, part, memory, err);
    }
    char key[ID_SIZE + sizeof "-9223372036854775808"];
    snprintf(key, sizeof key, "%" PRId64 " %s", revision, ref);
    return query_recall(save, &save->parts, key, &pinned, part, memory, err);
}

status store_list_parts(store *save, const char *after, int64_t limit, catalog_list *parts,
                        arena *memory, error *err) {
    const query select = {
        "SELECT {columns} FROM catalog WHERE ref > ?1 AND retired = 0 ORDER BY ref LIMIT ?2",
        &STORED_CATALOG_PART, WITH(sql_text(after ? after : ""), sql_integer(limit))};
    return query_list(save, &select, parts, memory, err);
}

status store_list_part_revisions(store *save, catalog_list *parts, arena *memory, error *err) {
    const query select = {.text = "SELECT {columns} FROM catalog ORDER BY ref, revision",
                          &STORED_CATALOG_PART};
    return query_list(save, &select, parts, memory, err);
}

status store_add_part(store *save, const catalog_part *part, error *err) {
    const query insert = {.text = "INSERT INTO catalog ({columns}) VALUES ({values})",
                          &STORED_CATALOG_PART};
    return query_run(save, &insert, part, err);
}

status store_retire_part(store *save, const char *ref, error *err) {
    const query unused = {"DELETE FROM catalog WHERE ref = ?1 AND NOT EXISTS (SELECT 1 FROM parts "
                          "WHERE parts.ref = ?1 AND parts.ref_revision = catalog.revision)",
                          WITH(sql_text(ref))};
    const query used = {"UPDATE catalog SET retired = 1 WHERE ref = ?1", WITH(sql_text(ref))};
    memo_release(&save->parts);
    TRY(query_run(save, &unused, NULL, err));
    return query_run(save, &used, NULL, err);
}
