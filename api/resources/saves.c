/* Routes about whole saves: making, changing and moving them. */
#include <string.h>

#include "api/idempotency.h"
#include "api/route.h"
#include "schema/base/text.h"
#include "schema/codec/decode.h"
#include "service/host/clock.h"
#include "service/save/archive.h"
#include "service/save/inspect.h"
#include "service/save/paging.h"
#include "service/save/settings.h"
#include "service/world/leases.h"

/* Clients need not tell a list that is left out from an empty one. */
static status present(const world *live, save_record *save, arena *memory, error *err) {
    *save = *world_save(live);
    TRY(timeline_date(world_timeline(live), save->time.seconds, &save->utc, memory, err));
    TRY(save->observers.items ? STATUS_OK : ARENA_NEW(memory, save->observers.items, 0, err));
    return save->resources.items ? STATUS_OK : ARENA_NEW(memory, save->resources.items, 0, err);
}

static status get_save(call *request, error *err) {
    save_record save;
    TRY(present(request->live, &save, &request->memory, err));
    return reply_record(request, &save, err);
}

typedef struct save_copy {
    save_record *save;
    arena *memory;
} save_copy;

static status copy_save(world *live, void *context, error *err) {
    const save_copy *copy = context;
    TRY(present(live, copy->save, copy->memory, err));
    return record_adopt(&SAVE_RECORD, copy->save, copy->memory, err);
}

static status read_save(call *request, const char *id, save_record *save, error *err) {
    return host_read(request->saves, id, copy_save, &(save_copy){save, &request->memory}, err);
}

typedef struct listed_save {
    save_record save;
    const char *damage, *parked;
} listed_save;

typedef LIST_OF(listed_save) listed_saves;

static const field LISTED_FIELDS[] = {
    {EMBED(listed_save, save, SAVE_RECORD)},
    {FIELD(
        listed_save, damage, TEXT_TYPE,
        "Why its file cannot be read, if it cannot. Of the rest only `id` then means anything.")},
    {FIELD(listed_save, parked, TEXT_TYPE,
           "Why its clock kept failing, if it is therefore not run until the next write.")},
};
static const value_type LISTED_SAVE = {
    RECORD(listed_save, "listed_save", LISTED_FIELDS, "A save, or a file that should be one.")};

/* A file that cannot be read as a save must not hide the others. */
static status read_listed(call *request, const char *id, listed_save *listed, error *err) {
    *listed = (listed_save){0};
    TRY(host_parking(request->saves, id, &listed->parked, &request->memory, err));
    status result = read_save(request, id, &listed->save, err);
    if (result == STATUS_OK || result == STATUS_NO_MEMORY || result == STATUS_BUSY ||
        result == STATUS_NOT_FOUND) {
        return result;
    }
    record_init(&SAVE_RECORD, &listed->save);
    listed->save.id = id;
    listed->save.time.seconds = NAN;
    return ALLOCATED(listed->damage = arena_format(&request->memory, "%s", err->detail), err);
}

/* Adds the save, unless it has just been deleted. */
static status add_listed(call *request, const char *id, listed_saves *saves, error *err) {
    listed_saves grown = *saves;
    TRY(ARENA_GROW(&request->memory, grown, err));
    status result = read_listed(request, id, &grown.items[grown.count++], err);
    *saves = result == STATUS_OK ? grown : *saves;
    return result == STATUS_NOT_FOUND ? STATUS_OK : result;
}

static status gather_saves(call *request, const page_query *query, listed_saves *saves,
                           error *err) {
    depot_filter filter = {query->cursor, .limit = (size_t)query->limit + 1};
    while (filter.limit > 0) {
        text_list ids;
        TRY(host_list(request->saves, filter, &ids, &request->memory, err));
        for (size_t i = 0; i < ids.count; i++) {
            TRY(add_listed(request, ids.items[i], saves, err));
            filter.after = ids.items[i];
        }
        filter.limit = ids.count < filter.limit ? 0 : (size_t)query->limit + 1 - saves->count;
    }
    return STATUS_OK;
}

typedef struct saves_query {
    const char *id;
    page_query page;
} saves_query;

static const field QUERY_FIELDS[] = {
    {FIELD(saves_query, id, ID_TYPE, "Only this save.")},
    {EMBED(saves_query, page, PAGE_QUERY)},
};
static const value_type SAVES_QUERY = {RECORD(saves_query, "query", QUERY_FIELDS, "")};

static status list_saves(call *request, error *err) {
    const saves_query *wanted = request->query;
    const page_query *query = &wanted->page;
    const char *scope = request->request->scope;
    const char *only = wanted->id ? wanted->id : scope;
    listed_saves saves = {0};
    if (!only) {
        TRY(gather_saves(request, query, &saves, err));
    } else if ((!scope || text_equal(scope, only)) &&
               (!query->cursor || strcmp(only, query->cursor) > 0)) {
        TRY(add_listed(request, only, &saves, err));
    }
    return reply_page(request, PAGE_BY_ID(saves, listed_save, save.id, *query), err);
}

static status seal_creation(store *records, world *made, void *context, error *err) {
    call *request = context;
    request->live = made;
    reply_created(request, "/v1/saves/%s", request->save);
    TRY(get_save(request, err));
    return idempotency_keep(request, records, err);
}

/* Gives the first of save-1, save-2 and so on, past `*number`, that is not `taken`. */
static status invent_id(call *request, text_list taken, size_t *number, error *err) {
    do {
        TRY(ALLOCATED(request->save = arena_format(&request->memory, "save-%zu", ++*number), err));
    } while (text_is_among(request->save, taken));
    return STATUS_OK;
}

static status create(call *request, error *err) {
    archive_record archive = {.save = *(const save_record *)request->body, .is_new = true};
    clock_edit(CLOCK_UNSTARTED, &archive.save.clock, host_calendar(request->saves));
    const replacement_terms terms = {.seal = seal_creation, .context = request};
    const char *wanted = request->save = archive.save.id;
    text_list taken = {0};
    TRY(wanted ? STATUS_OK
               : host_list(request->saves, (depot_filter){.after = "save-"}, &taken,
                           &request->memory, err));
    status result = STATUS_OK;
    size_t number = 0;
    do {
        TRY(wanted ? STATUS_OK : invent_id(request, taken, &number, err));
        result =
            host_import_on(request->saves, request->save, &archive, terms, &request->memory, err);
    } while (!wanted && result == STATUS_CONFLICT);
    return result;
}

/* The receipt is in the save that was made, whichever that is. One that is damaged is passed over.
 */
static status create_once(void *context, error *err) {
    call *request = context;
    text_list ids;
    TRY(host_list(request->saves, (depot_filter){.founded_by = request->key->key}, &ids,
                  &request->memory, err));
    for (size_t i = 0; i < ids.count && !request->reply->replayed; i++) {
        status result = idempotency_replay_from(request, ids.items[i], err);
        TRY(result == STATUS_KEY_REUSED || result == STATUS_NO_MEMORY || result == STATUS_BUSY
                ? result
                : STATUS_OK);
    }
    return request->reply->replayed ? STATUS_OK : create(request, err);
}

static status create_save(call *request, error *err) {
    return request->key ? host_found(request->saves, request->key, create_once, request, err)
                        : create(request, err);
}

static status patch_save(call *request, error *err) {
    save_record edited = *world_save(request->live);
    TRY(decode_patch(&SAVE_RECORD, request->document, &edited, &request->memory, err));
    clock_edit(world_save(request->live)->clock, &edited.clock, host_calendar(request->saves));
    TRY(settings_replace(request->live, &edited, err));
    return get_save(request, err);
}

static status delete_save(call *request, error *err) {
    return host_delete(request->saves, request->save, route_condition(request), request, err);
}

static status put_observer(call *request, error *err) {
    bool changed = false;
    TRY(settings_observe(request->live, request->item, true, &changed, &request->memory, err));
    const observer_request *wanted = request->body;
    TRY(leases_set(request->live, request->item, wanted->lease, err));
    return get_save(request, err);
}

static status delete_observer(call *request, error *err) {
    bool changed = false;
    TRY(settings_observe(request->live, request->item, false, &changed, &request->memory, err));
    return changed ? STATUS_OK
                   : FAIL(err, STATUS_NOT_FOUND, "\"%s\" is not an observer", request->item);
}

static status list_events(call *request, error *err) {
    page events;
    TRY(inspect_events(request->live, request->query, &events, &request->memory, err));
    return reply_page(request, events, err);
}

static status export_save(call *request, error *err) {
    archive_record archive;
    TRY(archive_of_world(request->live, &archive, &request->memory, err));
    return reply_record(request, &archive, err);
}

const route SAVE_ROUTES[] = {
    {"GET", "/v1/saves", "listSaves", "Lists the saves.", ACCESS_HOST, list_saves,
     .query = &SAVES_QUERY, .reply = &LISTED_SAVE, .lists = true},
    {"POST", "/v1/saves", "createSave", "Makes a save.", ACCESS_HOST, create_save,
     .body = &SAVE_RECORD, .reply = &SAVE_RECORD, .creates = true, .editable = &SAVE_RECORD,
     .administers = true, .spans_saves = true},
    {"GET", SAVE_PATH, "getSave", "Gives a save.", ACCESS_READ, get_save, .reply = &SAVE_RECORD,
     .records_only = true, .editable = &SAVE_RECORD},
    {"PATCH", SAVE_PATH, "patchSave", "Changes a save's observers or settings.", ACCESS_WRITE,
     patch_save, .body = &SAVE_RECORD, .body_form = INPUT_PATCH, .reply = &SAVE_RECORD,
     .editable = &SAVE_RECORD},
    {"DELETE", SAVE_PATH, "deleteSave", "Deletes a save.", ACCESS_HOST, .handle = delete_save,
     .administers = true},
    {"PUT", SAVE_PATH "/observers/{vessel}", "putObserver", "Makes a vessel an observer.",
     ACCESS_WRITE, put_observer, .body = &OBSERVER_REQUEST, .body_form = INPUT_OPTIONAL,
     .reply = &SAVE_RECORD, .editable = &SAVE_RECORD, .record_path = SAVE_PATH},
    {"DELETE", SAVE_PATH "/observers/{vessel}", "deleteObserver", "Takes a vessel's bubble away.",
     ACCESS_WRITE, .handle = delete_observer, .record_path = SAVE_PATH},
    {"GET", SAVE_PATH "/events", "listEvents", "Lists the log, oldest first.", ACCESS_READ,
     list_events, .query = &EVENTS_QUERY, .reply = &EVENT_VIEW, .records_only = true,
     .lists = true},
    {"GET", SAVE_PATH "/export", "exportSave", "Gives a whole save as an archive.", ACCESS_READ,
     export_save, .reply = &ARCHIVE_RECORD, .records_only = true, .costly = true},
    {0},
};
