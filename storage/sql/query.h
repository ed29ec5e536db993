/* Statements about records. Each is a constant template, compiled once a connection; users' text
 * reaches the database only as a bound parameter. */
#ifndef STORAGE_SQL_QUERY_H
#define STORAGE_SQL_QUERY_H

#include "schema/base/name_map.h"
#include "schema/codec/field.h"
#include "storage/sql/damage.h"
#include "storage/sql/driver.h"
#include "storage/sql/memo.h"

typedef enum deferral { DEFERRAL_NONE, DEFERRAL_PENDING, DEFERRAL_OVERTAKEN } deferral;

struct store {
    sql_connection *connection;
    int64_t generation;
    name_map statements;   /* By template. */
    uint64_t events_added; /* In this transaction. */
    bool reads_only;
    deferral deferred;
    memo saves, stubs, passengers; /* Used only if so. */
    memo parts; /* Of the catalogue, by ref and revision. A writer keeps them for a transaction. */
    damage_book damage;
};

/* In `text`, {columns} stands for the columns of `row`, {values} for their parameters, which
 * follow the query's own, and {updates} for an upsert's assignments to all but the first.
 * {key_prefix} and {row_order} are the driver's. */
typedef struct query {
    const char *text;
    const value_type *row;
    const sql_value *parameters;
    size_t parameter_count;
} query;

#define WITH(...)                                                                                  \
    .parameters = (const sql_value[]){__VA_ARGS__},                                                \
    .parameter_count = sizeof((const sql_value[]){__VA_ARGS__}) / sizeof(sql_value)

/* Runs a statement that gives no rows. `record`, if not null, fills {values}. */
status query_run(struct store *save, const query *request, const void *record, error *err);

/* Reads every row into the LIST_OF at `list`, whose items are then never null. */
status query_list(struct store *save, const query *request, void *list, arena *memory, error *err);

/* `record` lasts only until it returns. */
typedef status row_visitor(void *context, const void *record, error *err);

/* Goes through the rows one at a time, so that any number of them take no memory. */
status query_each(struct store *save, const query *request, row_visitor *visit, void *context,
                  error *err);

/* Reads the first row, and points the pointer at `record` to it, or to null if there is none. */
status query_first(struct store *save, const query *request, void *record, arena *memory,
                   error *err);

/* The same, for a query that `key` tells apart from the others of that memo. */
status query_recall(struct store *save, memo *kept, const char *key, const query *request,
                    void *record, arena *memory, error *err);

#endif
