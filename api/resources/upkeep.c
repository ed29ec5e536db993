/* Routes that look after a save: checking it, and its backups, which a request knows only by their
 * numbers. */
#include "service/host/upkeep.h"
#include "api/idempotency.h"
#include "api/route.h"
#include "service/save/paging.h"

static status check_save(call *request, error *err) {
    check_record found;
    TRY(host_check(request->saves, request->save, &found, &request->memory, err));
    return reply_record(request, &found, err);
}

static status list_backups(call *request, error *err) {
    backup_records all;
    page backups;
    TRY(host_list_backups(request->saves, request->save, &all, &request->memory, err));
    TRY(page_of_array(all.items, all.count, sizeof *all.items, *(page_query *)request->query,
                      &backups, &request->memory, err));
    return reply_page(request, backups, err);
}

static status back_up(call *request, error *err) {
    backup_record backup;
    TRY(host_backup(request->saves, request->save, NULL, &backup, &request->memory, err));
    request->reply->status = HTTP_CREATED;
    return reply_record(request, &backup, err);
}

static status restore(call *request, error *err) {
    restore_reply done;
    TRY(host_restore(request->saves, request->save, request->body, &done, &request->memory, err));
    return reply_record(request, &done, err);
}

static status back_up_once(call *request, error *err) {
    return idempotency_run_apart(request, back_up, err);
}

static status restore_once(call *request, error *err) {
    return idempotency_run_apart(request, restore, err);
}

const route UPKEEP_ROUTES[] = {
    {"GET", SAVE_PATH "/check", "checkSave", "Verifies a save, and names each problem.",
     ACCESS_HOST, check_save, .reply = &CHECK_RECORD, .costly = true},
    {"GET", SAVE_PATH "/backups", "listBackups", "Lists a save's backups, newest first.",
     ACCESS_HOST, list_backups, .query = &PAGE_QUERY, .reply = &BACKUP_RECORD, .lists = true},
    {"POST", SAVE_PATH "/backups", "backUp", "Makes a checked backup of the save.", ACCESS_HOST,
     back_up_once, .reply = &BACKUP_RECORD, .creates = true, .administers = true},
    {"POST", SAVE_PATH "/restore", "restoreSave",
     "Brings a backup back, and keeps what it replaces.", ACCESS_HOST, restore_once,
     .body = &RESTORE_REQUEST, .body_form = INPUT_OPTIONAL, .reply = &RESTORE_REPLY,
     .administers = true},
    {0},
};
