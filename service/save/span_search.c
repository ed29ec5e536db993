#include "service/save/span_search.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "service/world/snapshot.h"
#include "service/world/work.h"

/* A cursor is the bits of a time in hexadecimal, a dash, and a count. */
enum { TIME_DIGITS = 16, MOST_COUNT_DIGITS = 7 };

/* [s] More than a kernel's own time can be rounded by. */
static const double WINDOW_GAP = 2e-7;

status bookmark_write(bookmark mark, const char **cursor, arena *memory, error *err) {
    uint64_t bits = 0;
    memcpy(&bits, &mark.time, sizeof bits);
    *cursor = arena_format(memory, "%0*" PRIx64 "-%zu", TIME_DIGITS, bits, mark.skipped);
    return ALLOCATED(*cursor, err);
}

static bool bookmark_read(const char *cursor, bookmark *mark) {
    if (strspn(cursor, "0123456789abcdef") != TIME_DIGITS || cursor[TIME_DIGITS] != '-') {
        return false;
    }
    const char *count = cursor + TIME_DIGITS + 1;
    size_t digits = strspn(count, "0123456789");
    uint64_t bits = strtoull(cursor, NULL, 16);
    memcpy(&mark->time, &bits, sizeof bits);
    mark->skipped = strtoul(count, NULL, 10);
    return digits > 0 && digits <= MOST_COUNT_DIGITS && count[digits] == '\0' &&
           fabs(mark->time) <= TIME_LIMIT;
}

status span_search_open(world *live, const vessel_record *record, const span_query *query,
                        time_span *span, size_t *skipped, arena *memory, error *err) {
    const char *cursor = query->page.cursor;
    TRY(itinerary_span(live, record, query->from, query->to, span, memory, err));
    bookmark mark = {.time = span->from};
    if (cursor && !bookmark_read(cursor, &mark)) {
        return INVALID(err, "/cursor", "\"%s\" is not a cursor that this list gave", cursor);
    }
    TRY_UNDER(snapshot_check_time(live, record, mark.time, err), err, "/cursor");
    span->from = mark.time;
    *skipped = mark.skipped;
    return STATUS_OK;
}

double span_search_next_window(double end) {
    return fmax(end + WINDOW_GAP, nextafter(end, INFINITY));
}

status metered_open(const track *path, metered_course *opened, arena *memory, error *err) {
    opened->replay_work = work_of_replay(path);
    return course_open(path, &opened->course, memory, err);
}

/* A replay that has gone back to its anchor counts from nothing again. */
status metered_charge(world *live, metered_course *metered, int64_t extra, error *err) {
    int64_t replayed = work_of_replay(&metered->course.path);
    int64_t paid = replayed < metered->replay_work ? 0 : metered->replay_work;
    live->work_left -= extra + metered->course.work + replayed - paid;
    metered->course.work = 0;
    metered->replay_work = replayed;
    return live->work_left >= 0
               ? STATUS_OK
               : FAIL_AT(err, STATUS_TOO_COSTLY, "/to",
                         "the search is past the limit on work; ask for a shorter span");
}
