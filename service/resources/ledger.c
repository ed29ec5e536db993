/* Keeps one walk of the economy, which goes forward as it is asked and starts again to go back. */
#include "service/resources/ledger.h"

#include "service/motion/replay.h"
#include "service/resources/walk.h"
#include "service/world/work.h"

#include <math.h>

enum {
    MOST_PAGES = 4096,
    FEWEST_PAGES = 16,
    MOST_ENTRIES = 1 << 20 /* Pages × the pools, flows and ducts on each. */
};

#define STATED_TOLERANCE 1e-3 /* Of the larger of a stated value and the true one. */
#define MASS_ROUND_OFF 1e-10  /* Of the gross flow of mass. */
#define FIRST_PAGE_GRACE 1.0  /* [s] */

struct ledger {
    track path;
    walk_course course;
    walk main;
    int64_t pages, most_pages; /* Turned so far, and at most. */
    bool begun;
    pool_state *pools; /* Of the page that was last given out. */
    double *zeros;     /* For rates and shares, past the last page. */
};

static int64_t page_limit(const economy_record *economy) {
    size_t entries = 1 + economy->pools.count + economy->ducts.count;
    for (size_t i = 0; i < economy->processes.count; i++) {
        entries += 1 + economy->processes.items[i].flows.count;
    }
    return (int64_t)fmax(FEWEST_PAGES, fmin(MOST_PAGES, MOST_ENTRIES / (double)entries));
}

status ledger_open(const economy_record *economy, const track *path, ledger **opened, arena *memory,
                   error *err) {
    ledger *book = NULL;
    TRY(ARENA_NEW(memory, book, 1, err));
    if (path) {
        book->path = *path;
        book->path.flight = NULL;
        book->path.replay = NULL;
    }
    TRY(walk_course_open(&book->course, economy, path ? &book->path : NULL, memory, err));
    if (path && path->anchor->dynamics && book->course.light) {
        TRY(ARENA_NEW(memory, book->path.replay, 1, err));
    }
    TRY(walk_open(&book->course, &book->main, memory, err));
    TRY(ARENA_NEW(memory, book->pools, economy->pools.count, err));
    TRY(ARENA_NEW(memory, book->zeros, economy->pools.count + economy->processes.count, err));
    book->most_pages = page_limit(economy);
    *opened = book;
    return STATUS_OK;
}

static void start_again(ledger *book) {
    if (!book->begun || book->pages > 0) {
        walk_rewind(&book->course, &book->main);
    }
    book->begun = true;
    book->pages = 0;
}

static bool ends_by(const walk *walker, double time) {
    return walker->end <= time && isfinite(walker->end);
}

static void go_on(ledger *book) {
    walk_turn(&book->course, &book->main);
    book->pages++;
}

ledger_page ledger_at(ledger *book, double time) {
    time = fmax(time, book->course.economy->time);
    if (!book->begun || time < book->main.start) {
        start_again(book);
    }
    const walk *walker = &book->main;
    while (ends_by(walker, time) && book->pages < book->most_pages) {
        go_on(book);
    }
    walk_read(&book->course, walker, time, book->pools);
    if (ends_by(walker, time)) {
        /* The vessel should have had a new anchor by now. Standing still invents nothing. */
        return (ledger_page){INFINITY, book->pools, book->zeros, book->zeros, 0};
    }
    return (ledger_page){walker->end, book->pools, walker->rates, walker->shares,
                         walker->mass_rate};
}

/* Zero differs from all else by the whole of the larger. A value that is left out never differs. */
static bool differs(double stated, double found, double round_off) {
    return fabs(stated - found) > STATED_TOLERANCE * fmax(fabs(stated), fabs(found)) + round_off;
}

static bool belies_economy(const economy_record *economy, const walk *walker) {
    double gross = 0;
    for (size_t i = 0; i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        if (differs(process->share, walker->shares[i], 0)) {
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

double ledger_next_change(ledger *book, double until) {
    const economy_record *economy = book->course.economy;
    const walk *walker = &book->main;
    start_again(book);
    if (belies_economy(economy, walker)) {
        double soon = fmin(walker->end, economy->time + FIRST_PAGE_GRACE);
        return soon <= until ? soon : INFINITY;
    }
    while (ends_by(walker, until)) {
        go_on(book);
        if (walker->news || book->pages >= book->most_pages || belies_economy(economy, walker)) {
            return walker->start;
        }
    }
    return INFINITY;
}

int64_t ledger_work(const ledger *book) {
    const walk_course *course = &book->course;
    int64_t work = course->work + balance_work(course->scales);
    return course->light ? work + sunlight_work(course->light) + work_of_replay(&book->path) : work;
}
