/* A page ends when the light changes or a pool reaches a bound. There the balance is struck anew.
 */
#include "service/resources/walk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A pool this near a bound, as a share of its move, has reached it. Propellants that are loaded in
 * proportion then run out together. */
#define ARRIVAL_TOLERANCE 1e-11

#define STATED_TOLERANCE 1e-3 /* Of the larger of a stated value and the true one. */
#define MASS_ROUND_OFF 1e-10  /* Of the gross flow of mass. */

enum { WORK_OF_A_PAGE = 2, POOLS_A_UNIT_OF_WORK = 4 };

/* Whether a resource's unlocked pools hold any, at each end of a page. */
typedef struct resource_stock {
    bool before, after;
} resource_stock;

typedef struct named_pool {
    const char *resource;
    size_t index;
} named_pool;

static int by_resource(const void *a, const void *b) {
    return strcmp(((const named_pool *)a)->resource, ((const named_pool *)b)->resource);
}

static status group_resources(walk_course *course, arena *memory, error *err) {
    const pool_list *pools = &course->economy->pools;
    named_pool *sorted = NULL;
    TRY(ARENA_NEW(memory, sorted, pools->count, err));
    TRY(ARENA_NEW(memory, course->resource_of, pools->count, err));
    for (size_t i = 0; i < pools->count; i++) {
        sorted[i] = (named_pool){pools->items[i].resource, i};
    }
    qsort(sorted, pools->count, sizeof *sorted, by_resource);
    for (size_t i = 0, first = 0; i < pools->count; i++) {
        first = by_resource(&sorted[first], &sorted[i]) == 0 ? first : i;
        course->resource_of[sorted[i].index] = sorted[first].index;
    }
    return STATUS_OK;
}

status walk_course_open(walk_course *course, const economy_record *economy, const track *path,
                        arena *memory, error *err) {
    *course = (walk_course){.economy = economy};
    TRY(balance_open(economy, &course->scales, memory, err));
    if (path && economy_is_solar(economy)) {
        TRY(sunlight_open(economy, path, &course->light, memory, err));
    }
    TRY(ARENA_NEW(memory, course->bounds, economy->pools.count, err));
    TRY(ARENA_NEW(memory, course->stocks, economy->pools.count, err));
    TRY(ARENA_NEW(memory, course->duct_flows, economy->ducts.count, err));
    return group_resources(course, memory, err);
}

status walk_open(const walk_course *course, walk *walker, arena *memory, error *err) {
    const economy_record *economy = course->economy;
    TRY(ARENA_NEW(memory, walker->pools, economy->pools.count, err));
    TRY(ARENA_NEW(memory, walker->rates, economy->pools.count, err));
    TRY(ARENA_NEW(memory, walker->shares, economy->processes.count, err));
    return ARENA_NEW(memory, walker->exposures, economy->processes.count, err);
}

static void begin_spell(walk_course *course, walk *walker) {
    if (course->light) {
        walker->light = sunlight_spell(course->light, walker->start, walker->exposures);
        return;
    }
    walker->light = (spell){.end = INFINITY};
    for (size_t i = 0; i < course->economy->processes.count; i++) {
        walker->exposures[i] = course->economy->processes.items[i].solar ? 0 : 1;
    }
}

/* Zero differs from all else by the whole of the larger. A value that is left out never differs. */
static bool differs(double stated, double found, double round_off) {
    return fabs(stated - found) > STATED_TOLERANCE * fmax(fabs(stated), fabs(found)) + round_off;
}

static bool belies_economy(const economy_record *economy, const walk *walker) {
    double gross = 0;
    for (size_t i = 0; i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        if (differs(process->share, walker->shares[i], 0) ||
            (process->need != NEED_NONE && process->need != need_at_share(walker->shares[i]))) {
            return true;
        }
        for (size_t k = 0; k < process->flows.count; k++) {
            const flow_record *flow = &process->flows.items[k];
            gross += fabs(flow->rate) * walker->shares[i] *
                     economy->pools.items[flow->pool].mass_per_unit;
        }
    }
    return differs(economy->mass_rate, walker->mass_rate, MASS_ROUND_OFF * gross);
}

static void begin_page(walk_course *course, walk *walker) {
    const pool_list *pools = &course->economy->pools;
    for (size_t i = 0; i < pools->count; i++) {
        double amount = walker->pools[i].amount;
        course->bounds[i] = (pool_bounds){amount <= 0, amount >= pools->items[i].capacity};
    }
    balance_solve(course->scales, course->bounds, walker->exposures,
                  &(balance_result){walker->shares, course->duct_flows, walker->rates});
    walker->mass_rate = 0;
    walker->duration = walker->light.end - walker->start;
    walker->end = walker->light.end;
    for (size_t i = 0; i < pools->count; i++) {
        double rate = walker->rates[i], bound = rate > 0 ? pools->items[i].capacity : 0;
        double wait = rate == 0 ? INFINITY : (bound - walker->pools[i].amount) / rate;
        walker->mass_rate += rate * pools->items[i].mass_per_unit;
        if (wait < walker->duration) {
            walker->duration = wait;
            walker->end = fmin(walker->start + wait, walker->light.end);
        }
    }
    if (walker->end <= walker->start) {
        walker->end = nextafter(walker->start, INFINITY);
    }
    walker->belied = belies_economy(course->economy, walker);
    course->pages++;
    course->work += WORK_OF_A_PAGE + (int64_t)pools->count / POOLS_A_UNIT_OF_WORK;
}

void walk_resume(walk_course *course, walk *walker, double time) {
    walker->start = time;
    walker->news = walker->at_dusk = false;
    begin_spell(course, walker);
    begin_page(course, walker);
}

void walk_rewind(walk_course *course, walk *walker) {
    const pool_list *pools = &course->economy->pools;
    for (size_t i = 0; i < pools->count; i++) {
        const pool_record *pool = &pools->items[i];
        walker->pools[i] = (pool_state){.amount = pool->amount, .kept = 1, .emptied = NAN};
    }
    for (size_t i = 0; i < pools->count; i++) {
        pool_state *leader = &walker->pools[course->resource_of[i]];
        leader->emptied = fmax(leader->emptied, pools->items[i].emptied);
    }
    for (size_t i = 0; i < pools->count; i++) {
        walker->pools[i].emptied = walker->pools[course->resource_of[i]].emptied;
    }
    walk_resume(course, walker, course->economy->time);
}

void walk_copy(const walk_course *course, const walk *walker, walk *copy) {
    size_t pools = course->economy->pools.count, processes = course->economy->processes.count;
    walk own = *copy;
    *copy = *walker;
    copy->pools = memcpy(own.pools, walker->pools, pools * sizeof *own.pools);
    copy->rates = memcpy(own.rates, walker->rates, pools * sizeof *own.rates);
    copy->shares = memcpy(own.shares, walker->shares, processes * sizeof *own.shares);
    copy->exposures = memcpy(own.exposures, walker->exposures, processes * sizeof *own.exposures);
}

double kept_factor(double from, double to, double capacity) {
    if (to == from) {
        return 1;
    }
    return to < from ? to / from : (capacity - to) / (capacity - from);
}

/* Moves a pool by `change`, and on to the bound if that leaves it within `slack`. */
static void move_pool(pool_state *pool, double capacity, double change, double slack) {
    double amount = pool->amount + change;
    if (change < 0 && amount <= slack) {
        amount = 0;
    } else if (change > 0 && amount >= capacity - slack) {
        amount = capacity;
    }
    pool->kept *= kept_factor(pool->amount, amount, capacity);
    pool->amount = amount;
}

static void finish_pool(const walk *walker, size_t index, double capacity) {
    pool_state *pool = &walker->pools[index];
    double rate = walker->rates[index], change = rate * walker->duration;
    double gap = (rate > 0 ? capacity : 0) - pool->amount;
    /* The pool that ends the page must arrive, even if its wait has underflowed. */
    if (rate != 0 && gap / rate <= walker->duration) {
        move_pool(pool, capacity, gap, INFINITY);
    } else {
        move_pool(pool, capacity, change, ARRIVAL_TOLERANCE * fabs(change));
    }
}

static void note_fall(walk *walker, pool_state *pool) {
    bool lately = walker->end - pool->emptied <= EMPTY_NEWS_INTERVAL;
    pool->emptied = walker->end;
    pool->news |= !lately;
    walker->news |= !lately;
}

static void finish_page(walk_course *course, walk *walker) {
    const pool_list *pools = &course->economy->pools;
    memset(course->stocks, 0, pools->count * sizeof *course->stocks);
    for (size_t i = 0; i < pools->count; i++) {
        if (!pools->items[i].locked) {
            resource_stock *stock = &course->stocks[course->resource_of[i]];
            stock->before |= walker->pools[i].amount > 0;
            finish_pool(walker, i, pools->items[i].capacity);
            stock->after |= walker->pools[i].amount > 0;
        }
    }
    walker->news = false;
    for (size_t i = 0; i < pools->count; i++) {
        const resource_stock *stock = &course->stocks[course->resource_of[i]];
        if (stock->before && !stock->after) {
            note_fall(walker, &walker->pools[i]);
        }
    }
}

void walk_turn(walk_course *course, walk *walker) {
    finish_page(course, walker);
    walker->start = walker->end;
    bool spell_over = walker->start >= walker->light.end;
    walker->at_dusk = spell_over && walker->light.dusk;
    if (spell_over) {
        begin_spell(course, walker);
    }
    begin_page(course, walker);
}

bool walk_ends_by(const walk *walker, double time) {
    return walker->end <= time && isfinite(walker->end);
}

void walk_read(const walk_course *course, const walk *walker, double time, pool_state *pools) {
    double elapsed = fmin(fmax(time - walker->start, 0), walker->duration);
    for (size_t i = 0; i < course->economy->pools.count; i++) {
        pools[i] = walker->pools[i];
        if (walker->rates[i] != 0) {
            move_pool(&pools[i], course->economy->pools.items[i].capacity,
                      walker->rates[i] * elapsed, 0);
        }
    }
}
