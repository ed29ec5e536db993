/* Keeps one walk of the economy, which goes forward as it is asked and starts again to go back.
 * What it does next depends only on where it is, so it passes the same pages whatever is asked. */
#include "service/resources/ledger.h"

#include "service/motion/replay.h"
#include "service/resources/plenty.h"
#include "service/resources/skip.h"
#include "service/world/work.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PAGES = 4096,
    FEWEST_PAGES = 16,
    MOST_ENTRIES = 1 << 20, /* Pages × the pools, flows and ducts on each. */
    MOST_BALANCE_WORK = 1 << 22
};

#define FIRST_PAGE_GRACE 1.0 /* [s] */

/* What the walk has cost since it last started. */
typedef struct expense {
    int64_t pages, balance_work;
} expense;

struct ledger {
    track path;
    walk_course course;
    walk main;
    skipper *skips;
    plenty *proof;
    double assured; /* The proof holds from the walker's page up to here; or -INFINITY. */
    int64_t most_pages;
    expense spent;
    bool begun, exhausted;
    double change;     /* The first that calls for a new anchor; INFINITY until it is met. */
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
    TRY(skipper_open(&book->course, &book->skips, memory, err));
    TRY(plenty_open(&book->course, &book->proof, memory, err));
    book->change = INFINITY;
    book->most_pages = page_limit(economy);
    *opened = book;
    return STATUS_OK;
}

static void start_again(ledger *book) {
    walk_rewind(&book->course, &book->main);
    skipper_rewind(book->skips);
    book->spent = (expense){0};
    book->begun = true;
    book->exhausted = false;
    book->assured = plenty_prove(book->proof, &book->main);
    if (book->main.belied) {
        double start = book->main.start;
        double later = fmax(start + FIRST_PAGE_GRACE, nextafter(start, INFINITY));
        book->change = fmin(book->main.end, later);
    }
}

static bool is_assured(const ledger *book) {
    return book->assured > -INFINITY;
}

/* Takes the walker to the end of what is proved. */
static void pass_plenty(ledger *book) {
    walk *walker = &book->main;
    walk_read(&book->course, plenty_look(book->proof, walker, book->assured), book->assured,
              book->pools);
    memcpy(walker->pools, book->pools, book->course.economy->pools.count * sizeof *book->pools);
    walk_resume(&book->course, walker, book->assured);
    skipper_rewind(book->skips);
    book->assured = -INFINITY;
}

/* Skips, or tries to, if that is due; otherwise turns the page. */
static void go_on(ledger *book) {
    if (is_assured(book)) {
        pass_plenty(book);
        return;
    }
    walk *walker = &book->main;
    expense before = {book->course.pages, balance_work(book->course.scales)};
    double start = walker->start;
    if (skipper_is_due(book->skips)) {
        skipper_try(book->skips, walker);
    } else {
        skipper_turn(book->skips, walker);
    }
    book->spent.pages += book->course.pages - before.pages;
    book->spent.balance_work += balance_work(book->course.scales) - before.balance_work;
    if (walker->start == start) {
        return;
    }
    book->exhausted =
        book->spent.pages >= book->most_pages || book->spent.balance_work >= MOST_BALANCE_WORK;
    if (walker->news || walker->belied || book->exhausted) {
        book->change = fmin(book->change, walker->start);
    }
    book->assured = book->exhausted ? -INFINITY : plenty_prove(book->proof, walker);
}

static bool is_proved_at(const ledger *book, double time) {
    return time < book->assured || book->assured == INFINITY;
}

/* Returns a walk on the page that holds `time`, or else on the last page that can be afforded. */
static const walk *find_page(ledger *book, double time) {
    const walk *walker = &book->main;
    if (!book->begun || (time < walker->start && !skipper_covers(book->skips, time))) {
        start_again(book);
    }
    while (!book->exhausted && walker->start <= time && !is_proved_at(book, time) &&
           (is_assured(book) || skipper_is_due(book->skips) || walk_ends_by(walker, time))) {
        go_on(book);
    }
    if (time < walker->start) {
        return skipper_look(book->skips, time);
    }
    return is_assured(book) ? plenty_look(book->proof, walker, time) : walker;
}

ledger_page ledger_at(ledger *book, double time) {
    time = fmax(time, book->course.economy->time);
    const walk *walker = find_page(book, time);
    walk_read(&book->course, walker, time, book->pools);
    if (walk_ends_by(walker, time)) {
        /* The vessel should have had a new anchor by now. Standing still invents nothing. */
        return (ledger_page){INFINITY, book->pools, book->zeros, book->zeros, 0};
    }
    bool proved = is_assured(book) && time >= book->main.start;
    return (ledger_page){proved ? fmin(walker->end, book->assured) : walker->end, book->pools,
                         walker->rates, walker->shares, walker->mass_rate};
}

double ledger_next_change(ledger *book, double until) {
    if (!book->begun) {
        start_again(book);
    }
    while (isinf(book->change) && !is_proved_at(book, until) &&
           (is_assured(book) || walk_ends_by(&book->main, until))) {
        go_on(book);
    }
    return book->change <= until ? book->change : INFINITY;
}

double ledger_assured_until(const ledger *book) {
    return book->begun && isinf(book->change) ? book->assured : -INFINITY;
}

int64_t ledger_work(const ledger *book) {
    const walk_course *course = &book->course;
    int64_t work = course->work + balance_work(course->scales);
    return course->light ? work + sunlight_work(course->light) + work_of_replay(&book->path) : work;
}
