/* The pool's promises, under load. Tasks write plain memory, for ThreadSanitizer to watch. */
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "physics/parallel/pool.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { MOST_ITEMS = 300, CALLERS = 4, CROWD = 8 };

typedef struct tally {
    size_t count, grain, size;
    int visits[MOST_ITEMS];
    atomic_bool occupied[POOL_MOST_THREADS];
    atomic_bool broken;
} tally;

static void visit(void *context, size_t first, size_t end, size_t worker) {
    tally *seen = context;
    size_t whole_end = first + seen->grain;
    if (worker >= seen->size || atomic_exchange(&seen->occupied[worker], true) ||
        first % seen->grain != 0 || end != (whole_end < seen->count ? whole_end : seen->count)) {
        seen->broken = true;
        return;
    }
    for (size_t i = first; i < end; i++) {
        seen->visits[i]++;
    }
    seen->occupied[worker] = false;
}

/* It asserts nothing, since cmocka fails only on the main thread. */
static bool loops_are_sound(thread_pool *pool, random_source *source, int loops) {
    bool sound = true;
    for (int loop = 0; loop < loops; loop++) {
        tally seen = {.size = pool_size(pool)};
        seen.count = (size_t)random_below(source, MOST_ITEMS + 1);
        seen.grain = 1 + (size_t)random_below(source, 40);
        parallel_for(pool, seen.count, seen.grain, visit, &seen);
        for (size_t i = 0; i < MOST_ITEMS; i++) {
            sound = sound && !seen.broken && seen.visits[i] == (i < seen.count);
        }
    }
    return sound;
}

static void test_every_item_is_done_once_in_whole_runs(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    assert_true(loops_are_sound(NULL, &source, 100));
    const size_t sizes[] = {0, 1, 2, 3, POOL_MOST_THREADS};
    for (int i = 0; i < 5; i++) {
        thread_pool *pool = pool_create(sizes[i]);
        assert_true(loops_are_sound(pool, &source, 2000));
        pool_destroy(pool);
    }
}

static size_t size_for(size_t threads) {
    thread_pool *pool = pool_create(threads);
    size_t size = pool_size(pool);
    pool_destroy(pool);
    return size;
}

static void test_sizes(void **state) {
    (void)state;
    assert_int_equal(pool_size(NULL), 1);
    assert_int_equal(size_for(3), 3);
    assert_int_equal(size_for(SIZE_MAX), POOL_MOST_THREADS);
    assert_in_range(size_for(0), 1, POOL_MOST_THREADS);
    pool_destroy(NULL);
}

typedef struct caller {
    thread_pool *pool;
    random_source source;
    bool sound;
} caller;

static void *call(void *context) {
    caller *self = context;
    self->sound = loops_are_sound(self->pool, &self->source, 2000);
    return NULL;
}

static void call_as_task(void *context, size_t first, size_t end, size_t worker) {
    (void)end, (void)worker;
    call((caller *)context + first);
}

static void make_callers(thread_pool *pool, random_source source, caller *callers) {
    for (int i = 0; i < CALLERS; i++) {
        callers[i] = (caller){pool, {(uint64_t)random_below(&source, INT32_MAX)}, false};
    }
}

static void test_threads_share_a_pool(void **state) {
    (void)state;
    thread_pool *pool = pool_create(3);
    caller callers[CALLERS];
    pthread_t threads[CALLERS];
    make_callers(pool, random_start(__func__), callers);
    for (int i = 0; i < CALLERS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, call, &callers[i]), 0);
    }
    for (int i = 0; i < CALLERS; i++) {
        pthread_join(threads[i], NULL);
        assert_true(callers[i].sound);
    }
    pool_destroy(pool);
}

static void test_loops_nest(void **state) {
    (void)state;
    thread_pool *pool = pool_create(3);
    caller callers[CALLERS];
    make_callers(pool, random_start(__func__), callers);
    parallel_for(pool, CALLERS, 1, call_as_task, callers);
    for (int i = 0; i < CALLERS; i++) {
        assert_true(callers[i].sound);
    }
    pool_destroy(pool);
}

typedef struct meeting {
    atomic_int arrived;
    bool deaf[CROWD]; /* By worker: whether it blocks SIGTERM. */
} meeting;

/* Long enough for a thread that waits to stop spinning. */
static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

/* Returns only if every thread of the pool comes, and the workers return last. */
static void meet(void *context, size_t first, size_t end, size_t worker) {
    (void)first, (void)end;
    meeting *all = context;
    for (all->arrived++; all->arrived < CROWD;) {
        sched_yield();
    }
    if (worker > 0) {
        nap();
    }
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    all->deaf[worker] = sigismember(&blocked, SIGTERM) == 1;
}

static void test_sleeping_workers_wake_and_take_no_signals(void **state) {
    (void)state;
    thread_pool *pool = pool_create(CROWD);
    for (int round = 0; round < 10; round++) {
        meeting all = {0};
        parallel_for(pool, CROWD, 1, meet, &all);
        for (int worker = 0; worker < CROWD; worker++) {
            assert_int_equal(all.deaf[worker], worker > 0);
        }
        nap();
    }
    pool_destroy(pool);
}

static void test_the_caller_does_it_all_if_no_thread_can_start(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    pthread_attr_t usual, impossible;
    pthread_getattr_default_np(&usual);
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, SIZE_MAX / 4);
    assert_int_equal(pthread_setattr_default_np(&impossible), 0);
    thread_pool *pool = pool_create(CROWD);
    bool sound = loops_are_sound(pool, &source, 100);
    pthread_setattr_default_np(&usual);
    assert_true(sound);
    parallel_for(pool, CROWD, 1, meet, &(meeting){0});
    pool_destroy(pool);
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&impossible);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_item_is_done_once_in_whole_runs),
        cmocka_unit_test(test_sizes),
        cmocka_unit_test(test_threads_share_a_pool),
        cmocka_unit_test(test_loops_nest),
        cmocka_unit_test(test_sleeping_workers_wake_and_take_no_signals),
        cmocka_unit_test(test_the_caller_does_it_all_if_no_thread_can_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
