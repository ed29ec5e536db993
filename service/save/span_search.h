/* What the searches along an itinerary share: where a page resumes, and the count of their work. */
#ifndef SERVICE_SAVE_SPAN_SEARCH_H
#define SERVICE_SAVE_SPAN_SEARCH_H

#include "schema/records/request.h"
#include "service/resources/sunlight_course.h"
#include "service/save/itinerary.h"

/* A page searches afresh from `time`, and passes over the first `skipped` that it finds. So it
 * costs the same wherever it is, and a clock that runs meanwhile shifts nothing. */
typedef struct bookmark {
    double time;
    size_t skipped;
} bookmark;

status bookmark_write(bookmark mark, const char **cursor, arena *memory, error *err);

/* Gives the part of the query's span that its page is to search. That may end before it starts. */
status span_search_open(world *live, const vessel_record *record, const span_query *query,
                        time_span *span, size_t *skipped, arena *memory, error *err);

/* A track is searched in windows, each within one course_horizon. Returns when the one after
 * `end` starts. */
double span_search_next_window(double end);

/* A course, and how much of its cost has been taken from the work that is left. */
typedef struct metered_course {
    light_course course;
    int64_t replay_work;
} metered_course;

status metered_open(const track *path, metered_course *opened, arena *memory, error *err);

/* Takes `extra` and what the course has cost since the last call, and refuses to pass the limit. */
status metered_charge(world *live, metered_course *metered, int64_t extra, error *err);

#endif
