#include "service/career/desk.h"

#include "service/career/career.h"
#include "service/career/roster.h"
#include "service/career/terms.h"
#include "service/save/paging.h"

_Static_assert(offsetof(contract_record, id) == 0 && offsetof(alarm_record, id) == 0 &&
                   offsetof(crew_record, id) == 0,
               "each record starts with its id");

static status put_contract(world *live, const void *old, void *record, arena *memory, error *err) {
    (void)memory;
    return terms_put_contract(live, old, record, err);
}

static status put_alarm(world *live, const void *old, void *record, arena *memory, error *err) {
    (void)memory;
    return terms_put_alarm(live, old, record, err);
}

static status put_member(world *live, const void *old, void *record, arena *memory, error *err) {
    return roster_put(live, old, record, memory, err);
}

static const struct {
    const char *noun, *prefix;
    size_t size;
    /* `old` is null for a record that is new. */
    status (*put)(world *live, const void *old, void *record, arena *memory, error *err);
} KINDS[] = {
    [TABLE_CONTRACTS] = {"contract", "contract", sizeof(contract_record), put_contract},
    [TABLE_ALARMS] = {"alarm", "alarm", sizeof(alarm_record), put_alarm},
    [TABLE_CREW] = {"crew member", "crew", sizeof(crew_record), put_member},
};

status desk_find(world *live, career_table table, const char *id, void **record, arena *memory,
                 error *err) {
    TRY(store_find_item(live->records, table, id, record, memory, err));
    return *record ? STATUS_OK
                   : FAIL(err, STATUS_NOT_FOUND, "there is no %s \"%s\"", KINDS[table].noun, id);
}

status desk_page(world *live, career_table table, page_query query, page *items, arena *memory,
                 error *err) {
    any_list found;
    TRY(store_list_items(live->records, table, query.cursor, query.limit + 1, &found, memory, err));
    *items = page_by_id(found.items, found.count, KINDS[table].size, 0, query);
    return STATUS_OK;
}

static status put(world *live, career_table table, const void *old, void *record, arena *memory,
                  error *err) {
    TRY(KINDS[table].put(live, old, record, memory, err));
    TRY(career_settle(live, err));
    return world_flush(live, err);
}

status desk_create(world *live, career_table table, void *record, const char **id, arena *memory,
                   error *err) {
    const char **own = record;
    bool generated = !*own;
    void *twin = NULL;
    do {
        TRY(generated ? world_generate_id(live, KINDS[table].prefix, own, err) : STATUS_OK);
        TRY(store_find_item(live->records, table, *own, &twin, memory, err));
    } while (generated && twin);
    if (twin) {
        return FAIL_AT(err, STATUS_CONFLICT, "/id", "another %s has the id \"%s\"",
                       KINDS[table].noun, *own);
    }
    *id = *own;
    return put(live, table, NULL, record, memory, err);
}

status desk_edit(world *live, career_table table, const char *id, void *record, arena *memory,
                 error *err) {
    void *old = NULL;
    TRY(desk_find(live, table, id, &old, memory, err));
    if (!text_equal(*(const char **)record, id)) {
        return INVALID(err, "/id", "cannot be changed");
    }
    return put(live, table, old, record, memory, err);
}

status desk_remove(world *live, career_table table, const char *id, arena *memory, error *err) {
    void *old = NULL;
    TRY(desk_find(live, table, id, &old, memory, err));
    TRY(table == TABLE_CREW ? roster_disembark(live, old, err) : STATUS_OK);
    TRY(world_flush(live, err));
    agenda_drop(live);
    return store_delete_item(live->records, table, id, err);
}
