/* An advance that has a key stores its reply so far with each slice. That holds its absolute
 * target, so a retry goes on to the same time, however the first attempt ended. */
#include "service/host/journey.h"

#include <string.h>

#include "schema/codec/decode.h"
#include "schema/codec/encode.h"

enum { REPLY_STATUS = 200 };

status journey_recall(journey *trip, const world *live, bool *found, error *err) {
    receipt *earlier = NULL;
    if (trip->controls.key) {
        TRY(store_find_receipt(world_store(live), trip->controls.key, &earlier, trip->memory, err));
    }
    *found = earlier != NULL;
    if (!earlier) {
        return STATUS_OK;
    }
    trip->settled = earlier->settled;
    return decode_document(&ADVANCE_REPLY, earlier->body, strlen(earlier->body), trip->reply,
                           trip->memory, err);
}

status journey_note(const journey *trip, const world *live, error *err) {
    const advance_reply *reply = trip->reply;
    if (!trip->controls.key) {
        return STATUS_OK;
    }
    buffer text = {0};
    status result = encode_document(&text, &ADVANCE_REPLY, reply, false, err);
    if (result == STATUS_OK) {
        receipt so_far = {.settled = reply->stopped_by || reply->to >= reply->target,
                          .status = REPLY_STATUS,
                          .body = text.bytes};
        result = store_keep_receipt(world_store(live), trip->controls.key, so_far, err);
    }
    buffer_release(&text);
    return result;
}
