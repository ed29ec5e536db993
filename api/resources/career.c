/* Routes about the career: its funds and ledger, and its contracts, alarms and crew. */
#include "api/route.h"
#include "schema/codec/decode.h"
#include "service/career/desk.h"
#include "service/career/funds.h"

static status get_career(call *request, error *err) {
    career_record career;
    TRY(funds_describe(request->live, &career, err));
    return reply_record(request, &career, err);
}

static status patch_career(call *request, error *err) {
    career_record career;
    TRY(funds_describe(request->live, &career, err));
    TRY(decode_patch(&CAREER_RECORD, request->document, &career, &request->memory, err));
    TRY(funds_edit(request->live, &career, err));
    return get_career(request, err);
}

static status list_entries(call *request, error *err) {
    page entries;
    TRY(funds_page(request->live, *(page_query *)request->query, &entries, &request->memory, err));
    return reply_page(request, entries, err);
}

static status create_entry(call *request, error *err) {
    TRY(funds_enter(request->live, request->body, err));
    request->reply->status = HTTP_CREATED;
    return reply_record(request, request->body, err);
}

static career_table table_of(const call *request) {
    const value_type *type = request->route->reply;
    if (type == &CONTRACT_RECORD) {
        return TABLE_CONTRACTS;
    }
    return type == &ALARM_RECORD ? TABLE_ALARMS : TABLE_CREW;
}

static status list_items(call *request, error *err) {
    page items;
    TRY(desk_page(request->live, table_of(request), *(page_query *)request->query, &items,
                  &request->memory, err));
    return reply_page(request, items, err);
}

static status reply_item(call *request, const char *id, error *err) {
    void *record = NULL;
    TRY(desk_find(request->live, table_of(request), id, &record, &request->memory, err));
    return reply_record(request, record, err);
}

static status get_item(call *request, error *err) {
    return reply_item(request, request->item, err);
}

static status create_item(call *request, error *err) {
    const char *id = NULL, *collection = request->route->path + sizeof SAVE_PATH;
    TRY(desk_create(request->live, table_of(request), request->body, &id, &request->memory, err));
    reply_created(request, "/v1/saves/%s/%s/%s", request->save, collection, id);
    return reply_item(request, id, err);
}

static status patch_item(call *request, error *err) {
    career_table table = table_of(request);
    void *record = NULL;
    TRY(desk_find(request->live, table, request->item, &record, &request->memory, err));
    if (table == TABLE_CREW && json_object_get(request->document, "vessel")) {
        ((crew_record *)record)->part = NULL; /* It was a part of the vessel that they leave. */
    }
    TRY(decode_patch(request->route->body, request->document, record, &request->memory, err));
    TRY(desk_edit(request->live, table, request->item, record, &request->memory, err));
    return get_item(request, err);
}

static status delete_contract(call *request, error *err) {
    return desk_remove(request->live, TABLE_CONTRACTS, request->item, &request->memory, err);
}

static status delete_alarm(call *request, error *err) {
    return desk_remove(request->live, TABLE_ALARMS, request->item, &request->memory, err);
}

static status delete_member(call *request, error *err) {
    return desk_remove(request->live, TABLE_CREW, request->item, &request->memory, err);
}

#define CAREER_PATH SAVE_PATH "/career"
#define CONTRACT_PATH SAVE_PATH "/contracts/{contract}"
#define ALARM_PATH SAVE_PATH "/alarms/{alarm}"
#define MEMBER_PATH SAVE_PATH "/crew/{member}"

#define LISTS(type) .query = &PAGE_QUERY, .reply = &(type), .lists = true, .records_only = true
#define CREATES(type) .body = &(type), .reply = &(type), .creates = true
#define GIVES(type) .reply = &(type), .records_only = true
#define PATCHES(type) .body = &(type), .body_form = INPUT_PATCH, .reply = &(type)

const route CAREER_ROUTES[] = {
    {"GET", CAREER_PATH, "getCareer", "Gives the funds, reputation and science.", ACCESS_READ,
     get_career, GIVES(CAREER_RECORD), .editable = &CAREER_RECORD},
    {"PATCH", CAREER_PATH, "patchCareer", "Changes them, or the income and upkeep.", ACCESS_WRITE,
     patch_career, PATCHES(CAREER_RECORD), .editable = &CAREER_RECORD},
    {"GET", CAREER_PATH "/ledger", "listLedger", "Lists the changes to the funds.", ACCESS_READ,
     list_entries, LISTS(ENTRY_RECORD)},
    {"POST", CAREER_PATH "/ledger", "createLedgerEntry", "Pays funds in or out.", ACCESS_WRITE,
     create_entry, CREATES(ENTRY_RECORD)},

    {"GET", SAVE_PATH "/contracts", "listContracts", "Lists the contracts.", ACCESS_READ,
     list_items, LISTS(CONTRACT_RECORD)},
    {"POST", SAVE_PATH "/contracts", "createContract", "Adds a contract.", ACCESS_WRITE,
     create_item, CREATES(CONTRACT_RECORD), .editable = &CONTRACT_RECORD},
    {"GET", CONTRACT_PATH, "getContract", "Gives a contract.", ACCESS_READ, get_item,
     GIVES(CONTRACT_RECORD), .editable = &CONTRACT_RECORD},
    {"PATCH", CONTRACT_PATH, "patchContract", "Changes, accepts, completes or fails a contract.",
     ACCESS_WRITE, patch_item, PATCHES(CONTRACT_RECORD), .editable = &CONTRACT_RECORD},
    {"DELETE", CONTRACT_PATH, "deleteContract", "Deletes a contract, with no penalty.",
     ACCESS_WRITE, .handle = delete_contract},

    {"GET", SAVE_PATH "/alarms", "listAlarms", "Lists the alarms.", ACCESS_READ, list_items,
     LISTS(ALARM_RECORD)},
    {"POST", SAVE_PATH "/alarms", "createAlarm", "Sets an alarm.", ACCESS_WRITE, create_item,
     CREATES(ALARM_RECORD), .editable = &ALARM_RECORD},
    {"GET", ALARM_PATH, "getAlarm", "Gives an alarm.", ACCESS_READ, get_item, GIVES(ALARM_RECORD),
     .editable = &ALARM_RECORD},
    {"PATCH", ALARM_PATH, "patchAlarm", "Changes an alarm, or sets it again.", ACCESS_WRITE,
     patch_item, PATCHES(ALARM_RECORD), .editable = &ALARM_RECORD},
    {"DELETE", ALARM_PATH, "deleteAlarm", "Deletes an alarm.", ACCESS_WRITE,
     .handle = delete_alarm},

    {"GET", SAVE_PATH "/crew", "listCrew", "Lists the crew.", ACCESS_READ, list_items,
     LISTS(CREW_RECORD)},
    {"POST", SAVE_PATH "/crew", "createCrewMember", "Adds a member of the crew.", ACCESS_WRITE,
     create_item, CREATES(CREW_RECORD), .editable = &CREW_RECORD},
    {"GET", MEMBER_PATH, "getCrewMember", "Gives a member of the crew.", ACCESS_READ, get_item,
     GIVES(CREW_RECORD), .editable = &CREW_RECORD},
    {"PATCH", MEMBER_PATH, "patchCrewMember", "Changes or moves a member of the crew.",
     ACCESS_WRITE, patch_item, PATCHES(CREW_RECORD), .editable = &CREW_RECORD},
    {"DELETE", MEMBER_PATH, "deleteCrewMember", "Deletes a member of the crew.", ACCESS_WRITE,
     .handle = delete_member},
    {0},
};
