#include "service/save/log_mark.h"

#include "schema/base/number.h"
#include "service/world/residents.h"
#include "storage/sql/history.h"

/* FNV-1a. */
static uint64_t mix(uint64_t hash, const char *text) {
    for (; text && *text; text++) {
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static uint64_t signature_of(const event_record *event) {
    uint64_t hash = mix(UINT64_C(0xcbf29ce484222325), number_format(event->time).text);
    return mix(mix(hash, event->vessel), event->message);
}

static status renew(world *live, log_mark *mark, bool *follows, arena *scratch, error *err) {
    int64_t generation = store_generation(live->records);
    *follows = live->now >= mark->now && (!mark->generation || generation == mark->generation);
    if (*follows && mark->last > 0) {
        event_filter from_last = {.after = mark->last - 1, .from = -INFINITY, .to = INFINITY};
        event_list found;
        TRY(store_list_events(live->records, from_last, 1, &found, scratch, err));
        *follows = found.count == 1 && found.items->seq == mark->last &&
                   signature_of(found.items) == mark->signature;
    }
    event_record *last = NULL;
    TRY(store_find_latest_event(live->records, &last, scratch, err));
    *mark = (log_mark){live->now, last ? last->seq : 0, last ? signature_of(last) : 0, generation};
    return STATUS_OK;
}

status log_mark_renew(world *live, log_mark *mark, bool *follows, error *err) {
    arena scratch = {0};
    status result = renew(live, mark, follows, &scratch, err);
    arena_release(&scratch);
    return result;
}
