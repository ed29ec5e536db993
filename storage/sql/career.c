#include "storage/sql/career.h"

#include "storage/sql/query.h"
#include "storage/sql/row.h"

status store_find_career(store *save, career_record **career, arena *memory, error *err) {
    const query select = {.text = "SELECT {columns} FROM career", &STORED_CAREER};
    return query_first(save, &select, career, memory, err);
}

/* {updates} leaves out the first column, which in other tables is the key. */
status store_write_career(store *save, const career_record *career, error *err) {
    const query upsert = {
        .text = "INSERT INTO career (single, {columns}) VALUES (1, {values}) "
                "ON CONFLICT ({key_prefix}single) DO UPDATE SET funds = excluded.funds, "
                "{updates}",
        &STORED_CAREER};
    return query_run(save, &upsert, career, err);
}

status store_add_entry(store *save, const entry_record *entry, error *err) {
    const query insert = {.text = "INSERT INTO ledger ({columns}) VALUES ({values})",
                          &ENTRY_RECORD};
    return query_run(save, &insert, entry, err);
}

status store_find_last_entry(store *save, entry_record **entry, arena *memory, error *err) {
    const query select = {.text = "SELECT {columns} FROM ledger ORDER BY seq DESC LIMIT 1",
                          &ENTRY_RECORD};
    return query_first(save, &select, entry, memory, err);
}

status store_find_entry_by(store *save, double time, entry_record **entry, arena *memory,
                           error *err) {
    const query select = {"SELECT {columns} FROM ledger WHERE coalesce(first_day, time) <= ?1 "
                          "ORDER BY seq DESC LIMIT 1",
                          &ENTRY_RECORD, WITH(sql_real(time))};
    return query_first(save, &select, entry, memory, err);
}

status store_list_entries(store *save, int64_t after, int64_t limit, entry_list *entries,
                          arena *memory, error *err) {
    const query select = {"SELECT {columns} FROM ledger WHERE seq > ?1 ORDER BY seq LIMIT ?2",
                          &ENTRY_RECORD, WITH(sql_integer(after), sql_integer(limit))};
    return query_list(save, &select, entries, memory, err);
}

static const struct {
    const char *find, *list, *upsert, *removal;
    const value_type *row;
} TABLES[] = {
#define TABLE(name, type)                                                                          \
    {                                                                                              \
        "SELECT {columns} FROM " name " WHERE id = ?1",                                            \
            "SELECT {columns} FROM " name " WHERE id > ?1 ORDER BY id LIMIT ?2",                   \
            "INSERT INTO " name " ({columns}) VALUES ({values}) "                                  \
            "ON CONFLICT ({key_prefix}id) DO UPDATE SET {updates}",                                \
            "DELETE FROM " name " WHERE id = ?1", &(type)                                          \
    }
    [TABLE_CONTRACTS] = TABLE("contracts", CONTRACT_ROW),
    [TABLE_ALARMS] = TABLE("alarms", STORED_ALARM),
    [TABLE_CREW] = TABLE("crew", CREW_RECORD),
};

status store_find_item(store *save, career_table table, const char *id, void *record, arena *memory,
                       error *err) {
    const query select = {TABLES[table].find, TABLES[table].row, WITH(sql_text(id))};
    return query_first(save, &select, record, memory, err);
}

status store_list_items(store *save, career_table table, const char *after, int64_t limit,
                        void *list, arena *memory, error *err) {
    const query select = {TABLES[table].list, TABLES[table].row,
                          WITH(sql_text(after ? after : ""), sql_integer(limit))};
    return query_list(save, &select, list, memory, err);
}

status store_write_item(store *save, career_table table, const void *record, error *err) {
    return query_run(save, &(query){.text = TABLES[table].upsert, TABLES[table].row}, record, err);
}

status store_delete_item(store *save, career_table table, const char *id, error *err) {
    return query_run(save, &(query){TABLES[table].removal, WITH(sql_text(id))}, NULL, err);
}

status store_list_active_contracts(store *save, contract_list *contracts, arena *memory,
                                   error *err) {
    const query select = {.text =
                              "SELECT {columns} FROM contracts WHERE status = 'active' ORDER BY id",
                          &CONTRACT_ROW};
    return query_list(save, &select, contracts, memory, err);
}

status store_list_pending_alarms(store *save, alarm_list *alarms, arena *memory, error *err) {
    const query select = {
        .text = "SELECT {columns} FROM alarms WHERE status = 'pending' ORDER BY id", &STORED_ALARM};
    return query_list(save, &select, alarms, memory, err);
}

status store_list_aboard(store *save, const char *vessel, crew_list *aboard, arena *memory,
                         error *err) {
    const query select = {
        "SELECT {columns} FROM crew WHERE vessel = ?1 AND status = 'aboard' ORDER BY id",
        &CREW_RECORD, WITH(sql_text(vessel))};
    return query_list(save, &select, aboard, memory, err);
}

status store_read_occupants(store *save, const char *vessel, part_list parts, arena *memory,
                            error *err) {
    crew_list aboard;
    TRY(store_list_aboard(save, vessel, &aboard, memory, err));
    for (size_t i = 0; i < aboard.count; i++) {
        part_record *part = parts_find(parts, aboard.items[i].part);
        if (!part) {
            return DAMAGED(err, "the crew member %s is in no part", aboard.items[i].id);
        }
        TRY(part_add_occupant(part, aboard.items[i], memory, err));
    }
    return STATUS_OK;
}

status store_write_occupants(store *save, const char *vessel, part_list parts, error *err) {
    for (size_t i = 0; i < parts.count; i++) {
        for (size_t k = 0; k < parts.items[i].crew.count; k++) {
            crew_record member = part_occupant(&parts.items[i], k, vessel);
            TRY(store_write_item(save, TABLE_CREW, &member, err));
        }
    }
    return STATUS_OK;
}
