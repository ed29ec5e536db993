#include "service/career/archiving.h"

#include "service/career/funds.h"
#include "service/career/roster.h"
#include "service/career/terms.h"
#include "storage/sql/career.h"

/* An empty list is left out, so that a save with no career exports none. */
#define LEAVE_OUT_IF_EMPTY(list) ((list).items = (list).count > 0 ? (list).items : NULL)

status archiving_export(world *live, archive_record *archive, arena *memory, error *err) {
    store *records = live->records;
    TRY(store_find_career(records, &archive->career, memory, err));
    TRY(store_list_entries(records, 0, STORE_ALL, &archive->ledger, memory, err));
    TRY(store_list_items(records, TABLE_CONTRACTS, NULL, STORE_ALL, &archive->contracts, memory,
                         err));
    TRY(store_list_items(records, TABLE_ALARMS, NULL, STORE_ALL, &archive->alarms, memory, err));
    TRY(store_list_items(records, TABLE_CREW, NULL, STORE_ALL, &archive->crew, memory, err));
    LEAVE_OUT_IF_EMPTY(archive->ledger);
    LEAVE_OUT_IF_EMPTY(archive->contracts);
    LEAVE_OUT_IF_EMPTY(archive->alarms);
    LEAVE_OUT_IF_EMPTY(archive->crew);
    return STATUS_OK;
}

/* Names the record in which a failure lies. */
static status blame(status result, const char *noun, const char *id, error *err) {
    if (result != STATUS_OK) {
        error_in(err, "%s %s", noun, id ? id : "with no id");
    }
    return result;
}

static status add_item(world *live, career_table table, const char *id, const void *record,
                       arena *memory, error *err) {
    void *twin = NULL;
    TRY(store_find_item(live->records, table, id, &twin, memory, err));
    return !id || twin ? INVALID(err, "/id", "each needs an id of its own")
                       : store_write_item(live->records, table, record, err);
}

static status find_seat(const name_map *vessels, crew_record *member, error *err) {
    const archived_vessel *archived = name_map_get(vessels, member->vessel);
    part_record *part = NULL;
    if (!archived || archived->vessel.anchor.path.type == PATH_WRECK) {
        return INVALID(err, "/vessel", "there is no vessel \"%s\", or only its wreck",
                       member->vessel);
    }
    TRY(roster_find_part(archived->structure.parts, member, &part, err));
    member->part = part->id;
    return part->id ? STATUS_OK : INVALID(err, "/part", "must name a part that has an id");
}

static status import_member(world *live, const name_map *vessels, crew_record member, arena *memory,
                            error *err) {
    TRY(roster_complete(live, &member, memory, err));
    TRY(member.status == CREW_ABOARD ? find_seat(vessels, &member, err) : STATUS_OK);
    return add_item(live, TABLE_CREW, member.id, &member, memory, err);
}

static status import_crew(world *live, const archive_record *archive, name_map *vessels,
                          arena *memory, error *err) {
    for (size_t i = 0; archive->crew.count > 0 && i < archive->vessels.count; i++) {
        archived_vessel *archived = &archive->vessels.items[i];
        TRY(name_map_put(vessels, archived->vessel.id, archived, err));
    }
    for (size_t i = 0; i < archive->crew.count; i++) {
        TRY(blame(import_member(live, vessels, archive->crew.items[i], memory, err), "crew member",
                  archive->crew.items[i].id, err));
    }
    return STATUS_OK;
}

status archiving_import_crew(world *live, const archive_record *archive, arena *memory,
                             error *err) {
    name_map vessels = {0};
    status result = import_crew(live, archive, &vessels, memory, err);
    name_map_release(&vessels);
    return result;
}

status archiving_seat_crew(world *live, archived_vessel *archived, arena *memory, error *err) {
    part_list given = archived->structure.parts, *own = &archived->structure.parts;
    TRY(ARENA_NEW(memory, own->items, given.count, err));
    for (size_t i = 0; i < given.count; i++) {
        own->items[i] = given.items[i];
        TRY_UNDER(given.items[i].crew.count > 0
                      ? INVALID(err, "", "belong in the save's own list of crew")
                      : STATUS_OK,
                  err, "/parts/%zu/crew", i);
    }
    return store_read_occupants(live->records, archived->vessel.id, *own, memory, err);
}

static status import_contract(world *live, contract_record contract, arena *memory, error *err) {
    TRY(terms_complete_contract(live, &contract, err));
    return add_item(live, TABLE_CONTRACTS, contract.id, &contract, memory, err);
}

static status import_alarm(world *live, alarm_record alarm, arena *memory, error *err) {
    TRY(terms_complete_alarm(live, &alarm, err));
    return add_item(live, TABLE_ALARMS, alarm.id, &alarm, memory, err);
}

status archiving_import_rest(world *live, const archive_record *archive, arena *memory,
                             error *err) {
    for (size_t i = 0; i < archive->contracts.count; i++) {
        TRY(blame(import_contract(live, archive->contracts.items[i], memory, err), "contract",
                  archive->contracts.items[i].id, err));
    }
    for (size_t i = 0; i < archive->alarms.count; i++) {
        TRY(blame(import_alarm(live, archive->alarms.items[i], memory, err), "alarm",
                  archive->alarms.items[i].id, err));
    }
    agenda *open = NULL;
    TRY(terms_reread(live, &open, err));
    return funds_import(live, archive->career, archive->ledger, err);
}
