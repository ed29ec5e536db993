/* The route of the event stream. */
#include <stdlib.h>
#include <string.h>

#include "api/route.h"
#include "api/stream/stream.h"

enum { MOST_ID_DIGITS = 16 };

static status read_last_event_id(const char *text, stream_def *def, error *err) {
    if (!text || !text[0]) {
        return STATUS_OK;
    }
    size_t digits = strspn(text, "0123456789");
    if (text[digits] || digits > MOST_ID_DIGITS) {
        return FAIL(err, STATUS_UNREADABLE, "Last-Event-ID is not the `seq` of an event");
    }
    def->query.after = strtoll(text, NULL, 10);
    def->resumes = true;
    return STATUS_OK;
}

static status get_stream(call *request, error *err) {
    const api_request *raw = request->request;
    api_reply *reply = request->reply;
    stream_def def = {request->save, *(const stream_query *)request->query,
                      .keep_alive = STREAM_KEEP_ALIVE};
    TRY(read_last_event_id(raw->last_event_id, &def, err));
    reply->content_type = STREAM_MEDIA_TYPE;
    return raw->streams && def.query.follow
               ? stream_open(raw->streams, &def, &reply->stream, &reply->body, err)
               : stream_read_once(request->saves, &def, &reply->body, err);
}

const route STREAM_ROUTES[] = {
    {"GET", SAVE_PATH "/stream", "streamEvents",
     "Sends events as they commit, and frames of what is near a vessel.", ACCESS_HOST, get_stream,
     .query = &STREAM_QUERY, .streams = true},
    {0},
};
