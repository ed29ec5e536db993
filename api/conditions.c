/* A write's If-Match and If-None-Match are judged by what a GET of its record would give. */
#include "api/etag.h"
#include "api/route.h"

static const route *find_reader(const route *writer) {
    const char *path = writer->record_path ? writer->record_path : writer->path;
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            if (row->editable && strcmp(row->method, "GET") == 0 && strcmp(row->path, path) == 0) {
                return row;
            }
        }
    }
    return NULL;
}

bool route_takes_conditions(const route *row) {
    return find_reader(row) != NULL;
}

static status read_etag(const call *request, const route *reader, world *live, api_reply *shown,
                        error *err) {
    TRY(reader->records_only ? STATUS_OK : world_check_ready(live, err));
    call reading = *request;
    reading.route = reader;
    reading.reply = shown;
    reading.live = live;
    reading.memory = (arena){0};
    status result = reader->handle(&reading, err);
    arena_release(&reading.memory);
    buffer_release(&shown->body);
    return result;
}

status route_check_conditions(world *live, void *context, error *err) {
    const call *request = context;
    const api_request *raw = request->request;
    if (!raw->if_match && !raw->if_none_match) {
        return STATUS_OK;
    }
    const route *reader = find_reader(request->route);
    api_reply shown = {0};
    status result = !reader ? STATUS_OK
                    : live  ? read_etag(request, reader, live, &shown, err)
                            : STATUS_NOT_FOUND;
    TRY(result == STATUS_NOT_FOUND ? STATUS_OK : result);
    const char *etag = result == STATUS_OK ? shown.etag : NULL;
    TRY(etag_require_match(raw, etag, err));
    return etag_is_known(raw, etag)
               ? FAIL(err, STATUS_CHANGED, "If-None-Match does not hold: the record is there")
               : STATUS_OK;
}

world_task *route_condition(const call *request) {
    const api_request *raw = request->request;
    return raw->if_match || raw->if_none_match ? route_check_conditions : NULL;
}
