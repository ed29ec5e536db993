#include "tools/bench/saves/full_walk.h"

#include "service/host/access.h"
#include "service/resources/amounts.h"
#include "service/resources/walk.h"
#include "service/world/residents.h"
#include "tools/bench/measure.h"

/* A prime, so that the checks fall in every part of an orbit. */
enum { PAGES_A_CHECK = 251 };

typedef struct trial {
    const char *relay;
    full_walks *sums;
    double difference, deepest; /* [J] */
    arena memory;
} trial;

/* Compares in the middle of the page. That is no part of the walk's time. */
static status check(trial *run, const walk_course *course, const walk *walker, const track *path,
                    error *err) {
    double started = measure_processor(), time = (walker->start + walker->end) / 2, mass = 0;
    pool_state walked;
    stock_list served;
    walk_read(course, walker, time, &walked);
    TRY(amounts_of_vessel(path, time, &served, &mass, &run->memory, err));
    run->difference = fmax(run->difference, fabs(served.items[0].amount - walked.amount));
    run->sums->seconds -= measure_processor() - started;
    return STATUS_OK;
}

static status walk_relay(world *live, void *context, error *err) {
    trial *run = context;
    vessel *craft = NULL;
    walk_course course;
    walk walker;
    TRY(residents_find(live, run->relay, &craft, err));
    const economy_record *economy = craft->record.anchor.economy;
    if (!economy || economy->pools.count != 1 || economy->time != 0) {
        return FAIL(err, STATUS_CONFLICT, "%s is not a relay that was left alone", run->relay);
    }
    double started = measure_processor();
    TRY(walk_course_open(&course, economy, &craft->track, &run->memory, err));
    TRY(walk_open(&course, &walker, &run->memory, err));
    for (walk_rewind(&course, &walker); walker.end <= live->now; walk_turn(&course, &walker)) {
        run->deepest =
            fmax(run->deepest, economy->pools.items[0].capacity - walker.pools[0].amount);
        TRY(course.pages % PAGES_A_CHECK == 0 ? check(run, &course, &walker, &craft->track, err)
                                              : STATUS_OK);
    }
    run->sums->seconds += measure_processor() - started;
    run->sums->pages += (double)course.pages;
    return STATUS_OK;
}

status full_walk_relay(host *saves, const char *id, const char *relay, full_walks *sums,
                       error *err) {
    trial run = {.relay = relay, .sums = sums};
    status result = host_read(saves, id, walk_relay, &run, err);
    arena_release(&run.memory);
    sums->vessels++;
    sums->difference = fmax(sums->difference, run.difference / run.deepest);
    return result;
}
