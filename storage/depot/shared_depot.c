/* Saves as rows of a PostgreSQL database. */
#include <math.h>
#include <string.h>

#include "schema/records/clock.h"
#include "storage/depot/depot.h"
#include "storage/sql/postgres/driver.h"

#define LISTED "SELECT id FROM saves WHERE id > $1 "
#define IN_ORDER " ORDER BY id LIMIT $2"

/* [s] A commit may be seen this long after the time that it bears. */
static const double COMMIT_LAG = 60;

static const char *listing_of(depot_filter filter) {
    if (filter.founded_by) {
        return LISTED
            "AND key = ANY (ARRAY(SELECT save_key FROM vesseld.receipts WHERE key = $3 AND "
            "location LIKE '/v1/saves/%' AND location NOT LIKE '/v1/saves/%/%'))" IN_ORDER;
    }
    if (filter.owing) {
        /* It is materialised so that no plan goes through every id for the sake of their order. */
        return "WITH owing AS MATERIALIZED (SELECT id FROM saves "
               "WHERE logged >= now() - make_interval(secs => $4) AND last_event > coalesce("
               "(SELECT delivered FROM vesseld.outbox WHERE save_key = key AND webhook = $3), -1)) "
               "SELECT id FROM owing WHERE id > $1" IN_ORDER;
    }
    return LISTED IN_ORDER;
}

static status copy_ids(const pg_rows *rows, text_list *ids, arena *memory, error *err) {
    TRY(ARENA_NEW(memory, ids->items, rows->count, err));
    for (; ids->count < rows->count; ids->count++) {
        const char *id = pg_cell(rows, ids->count, 0).text;
        TRY(ALLOCATED(ids->items[ids->count] = arena_text(memory, id, strlen(id)), err));
    }
    return STATUS_OK;
}

static status list(const depot *saves, depot_filter filter, text_list *ids, arena *memory,
                   error *err) {
    const char *key = filter.founded_by ? filter.founded_by : filter.owing;
    /* An age means the same to a server whose clock is not ours. */
    double age = calendar_clock() - fmax(filter.changed_since, 0) + COMMIT_LAG;
    pg_request request = PG_REQUEST(listing_of(filter), sql_text(filter.after ? filter.after : ""),
                                    sql_integer(filter.limit ? (int64_t)filter.limit : INT64_MAX),
                                    sql_text(key), sql_real(age));
    request.count -= filter.founded_by ? 1 : filter.owing ? 0 : 2;
    pg_rows rows = {0};
    *ids = (text_list){0};
    status result = cluster_ask(saves->shared, request, &rows, err);
    if (result == STATUS_OK) {
        result = copy_ids(&rows, ids, memory, err);
    }
    arena_release(&rows.memory);
    return result;
}

static status find(const depot *saves, const char *id, const tenure *owned, bool *found,
                   error *err) {
    if (owned && tenure_is_held(owned)) {
        *found = owned->term.standing.key != 0;
        return STATUS_OK;
    }
    return cluster_ask_numbers(saves->shared,
                               PG_REQUEST("SELECT key FROM saves WHERE id = $1", sql_text(id)),
                               NULL, 0, found, err);
}

/* Nobody keeps a save between transactions, so there is no owner to be sent to. */
static status own(const depot *saves, const char *id, const char *url, double patience,
                  tenure *owned, error *err) {
    (void)url;
    return tenure_take_lease(saves->shared, id, PURPOSE_WRITE, patience, owned, err);
}

static status claim(const depot *saves, const char *id, const char *purpose, tenure *claimed,
                    error *err) {
    return tenure_take_lease(saves->shared, id, purpose, 0, claimed, err);
}

static status open_save(const depot *saves, const char *id, tenure *owned, store **opened,
                        error *err) {
    sql_connection *connection = NULL;
    TRY(owned ? depot_require(saves, id, owned, err) : STATUS_OK);
    TRY(owned ? postgres_open_writer(&owned->term, &connection, err)
              : postgres_open_reader(saves->shared, id, &connection, err));
    return store_adopt(connection, owned ? SQL_WRITE : SQL_READ, opened, err);
}

static status write_draft(lease *term, depot_filler *fill, void *context, store **draft,
                          error *err) {
    sql_connection *connection = NULL;
    TRY(postgres_open_writer(term, &connection, err));
    TRY(store_adopt(connection, SQL_CREATE, draft, err));
    TRY(store_begin(*draft, err));
    TRY(fill(*draft, context, err));
    return postgres_publish(connection, err);
}

static status create(const depot *saves, const char *id, tenure *owned, depot_filler *fill,
                     void *context, error *err) {
    (void)saves, (void)id;
    store *draft = NULL;
    status result = write_draft(&owned->term, fill, context, &draft, err);
    store_close(draft);
    return result;
}

static status remove_save(const depot *saves, const char *id, tenure *owned, error *err) {
    (void)saves, (void)id;
    return postgres_erase(&owned->term, err);
}

const depot_kind SHARED_DEPOT = {
    .list = list,
    .find = find,
    .own = own,
    .claim = claim,
    .open = open_save,
    .create = create,
    .remove = remove_save,
    .is_owned_by_turns = true,
};
