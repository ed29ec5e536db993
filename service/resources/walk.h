/* The plain walk of an economy through time, a page at a time. Rates are constant within a page. */
#ifndef SERVICE_RESOURCES_WALK_H
#define SERVICE_RESOURCES_WALK_H

#include "service/resources/balance.h"
#include "service/resources/ledger.h"
#include "service/resources/sunlight.h"

/* What all the walks of one economy share. */
typedef struct walk_course {
    const economy_record *economy;
    balance *scales;
    sunlight *light;     /* Null if there is none, or no use for it. */
    size_t *resource_of; /* By pool: the index of one pool that stands for its resource. */
    int64_t pages;       /* Begun so far. */
    int64_t work;        /* Besides that of the balance and the light. */

    /* Room to work in. */
    pool_bounds *bounds;
    double *duct_flows;
    struct resource_stock *stocks;
} walk_course;

/* A walk, on one page. */
typedef struct walk {
    double start, end; /* [s] */
    /* [s] Over which amounts change. It is not rounded to the clock as `end` is, so that what is
     * made matches what is used however late the time. */
    double duration;
    pool_state *pools; /* At the start. */
    double *rates, *shares, *exposures;
    double mass_rate;
    spell light; /* That the page lies in. */
    bool at_dusk;
    bool belied; /* A share, a need or the mass rate is not what the economy states. */
    bool news;   /* A resource ran out as the page began, and that was news. */
} walk;

/* `path` may be null. It has no flight, and it and `economy` must outlive the course. */
status walk_course_open(walk_course *course, const economy_record *economy, const track *path,
                        arena *memory, error *err);
status walk_open(const walk_course *course, walk *walker, arena *memory, error *err);

/* Goes to the economy's first page. */
void walk_rewind(walk_course *course, walk *walker);

/* Begins a page, and a spell, at `time` with the walker's pools as they are. */
void walk_resume(walk_course *course, walk *walker, double time);

/* Puts `copy` on the walker's page. */
void walk_copy(const walk_course *course, const walk *walker, walk *copy);

/* Goes to the next page. This one must have an end. */
void walk_turn(walk_course *course, walk *walker);

/* Sets `pools` to their states at `time`, which is on the page. */
void walk_read(const walk_course *course, const walk *walker, double time, pool_state *pools);

bool walk_ends_by(const walk *walker, double time);

/* Returns the factor on a pool's `kept` when its amount goes straight from one value to another. */
double kept_factor(double from, double to, double capacity);

#endif
