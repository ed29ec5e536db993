#include "api/watch/request_log.h"

#include <stdio.h>

#include "api/route.h"
#include "api/target.h"
#include "schema/base/text.h"

static log_level level_of(int code) {
    if (code >= HTTP_INTERNAL_ERROR) {
        return code == HTTP_UNAVAILABLE ? LOG_WARN : LOG_ERROR;
    }
    return code == HTTP_UNAUTHORIZED || code == HTTP_FORBIDDEN || code == HTTP_TIMEOUT ? LOG_INFO
                                                                                       : LOG_DEBUG;
}

void request_log(logger *log, const api_reply *reply, const char *target, const char *client,
                 double seconds) {
    const route *row = reply->route;
    log_level level = level_of(reply->status);
    if (!log_wants(log, level)) {
        return;
    }
    span parameters[TARGET_MOST_PARAMETERS];
    char save[ID_SIZE + 1] = "";
    if (row && route_is_of_save(row) && target_matches(target, row->path, parameters)) {
        snprintf(save, sizeof save, "%.*s", (int)parameters[0].length, parameters[0].start);
    }
    json_t *problem = level <= LOG_WARN ? json_loads(buffer_text(&reply->body), 0, NULL) : NULL;
    LOG(log, level, "request", {"method", .text = row ? row->method : NULL},
        {"route", .text = row ? row->path : NULL}, {"save", .text = text_is_id(save) ? save : NULL},
        {"status", .number = reply->status}, {"seconds", .number = round(1e6 * seconds) / 1e6},
        {"client", .text = client},
        {"detail", .text = json_string_value(json_object_get(problem, "detail"))});
    json_decref(problem);
}
