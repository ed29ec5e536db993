/* The routes that take a whole save as an archive, or a design with its resources. */
#include "api/resources/imports.h"

#include "api/idempotency.h"
#include "service/save/design_import.h"

static status seal_import(store *records, world *made, void *context, error *err) {
    (void)made;
    const save_import *work = context;
    call *request = work->request;
    const archive_record *archive = work->archive;
    *work->reply = (import_reply){.id = request->save,
                                  .time = archive->save.time.seconds,
                                  .vessels = (int64_t)archive->vessels.count,
                                  .designs = (int64_t)archive->designs.count,
                                  .events = (int64_t)archive->events.count};
    for (size_t i = 0; i < archive->vessels.count; i++) {
        work->reply->parts += (int64_t)archive->vessels.items[i].structure.parts.count;
    }
    reply_created(request, "/v1/saves/%s", request->save);
    TRY(reply_record(request, work->reply, err));
    return idempotency_keep(request, records, err);
}

static status check_conditions(world *live, void *context, error *err) {
    const save_import *work = context;
    return route_check_conditions(live, work->request, err);
}

static status import_once(void *context, error *err) {
    save_import *work = context;
    call *request = work->request;
    const replacement_terms terms = {
        work->replace, route_condition(request) ? check_conditions : NULL, seal_import, work};
    TRY(idempotency_replay_from(request, request->save, err));
    if (!request->reply->replayed) {
        TRY_UNDER(host_import_on(request->saves, request->save, work->archive, terms,
                                 &request->memory, err),
                  err, "%s", err->pointer[0] ? "/save" : "");
    }
    return STATUS_OK;
}

status save_import_run(save_import *work, error *err) {
    const call *request = work->request;
    return request->key ? host_found(request->saves, request->key, import_once, work, err)
                        : import_once(work, err);
}

static status import_archive(call *request, error *err) {
    const import_query *query = request->query;
    import_reply done;
    return save_import_run(&(save_import){request, request->body, query->replace, &done}, err);
}

status design_import_run(call *request, design_import *given, bool replace, error *err) {
    bool replaced = false;
    TRY(design_import_put(request->live, given, replace, &replaced, &request->memory, err));
    if (!replaced) {
        reply_created(request, "/v1/saves/%s/designs/%s", request->save, given->design.id);
    }
    return STATUS_OK;
}

static status import_design(call *request, error *err) {
    design_import *given = request->body;
    const import_query *query = request->query;
    TRY(design_import_run(request, given, query->replace, err));
    return reply_record(request, &given->design, err);
}

const route IMPORT_ROUTES[] = {
    {"POST", SAVE_PATH "/import", "importSave", "Makes a save from an archive.", ACCESS_HOST,
     import_archive, .query = &IMPORT_QUERY, .body = &ARCHIVE_RECORD, .body_form = INPUT_ARCHIVE,
     .reply = &IMPORT_REPLY, .creates = true, .record_path = SAVE_PATH, .administers = true},
    {"POST", SAVE_PATH "/import/design", "importDesign",
     "Stores a design and adds its resources, or does neither.", ACCESS_WRITE, import_design,
     .query = &IMPORT_QUERY, .body = &DESIGN_IMPORT, .reply = &DESIGN_RECORD, .creates = true,
     .may_not_create = true},
    {0},
};
