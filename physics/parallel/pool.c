/* A loop is published by storing its number of runs in `unclaimed`, and a run is claimed by taking
 * one from that. Only then may a thread read the loop, which cannot end while the claim is open. So
 * nobody joins or leaves a loop, and a worker that is late or asleep holds nothing up. Threads
 * sleep on semaphores, which can be posted without a lock that a descheduled thread might hold.
 *
 * The caller's runs count up from the first, and the workers' down from the last. So loop after
 * loop over the same items, each thread mostly finds them in its own cache. */
#include "physics/parallel/pool.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    CACHE_LINE = 64,
    POLLS_BETWEEN_YIELDS = 64,
    SPIN_NANOSECONDS = 200000 /* Longer than the serial work between two loops of a step. */
};

typedef struct pool_loop {
    pool_task *task;
    void *context;
    size_t count, grain, runs;
} pool_loop;

typedef struct pool_worker {
    thread_pool *pool;
    pthread_t thread;
} pool_worker;

struct thread_pool {
    /* What idle workers poll. */
    alignas(CACHE_LINE) atomic_ptrdiff_t unclaimed; /* Failed claims take it below zero. */
    atomic_size_t unfinished;
    atomic_size_t workers_begin; /* The lowest run that a worker has taken. */
    pool_loop loop;
    atomic_bool stopping;

    alignas(CACHE_LINE) atomic_bool busy;
    atomic_size_t sleepers;
    sem_t wake;
    sem_t finished; /* Posted when it is a worker that ends the loop. */

    size_t size;
    size_t started; /* Threads, with the caller as the first. Guarded by `busy`. */
    pool_worker workers[POOL_MOST_THREADS];
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static void do_run(const pool_loop *loop, size_t run, size_t worker) {
    size_t first = run * loop->grain;
    loop->task(loop->context, first, first + least(loop->grain, loop->count - first), worker);
}

/* Does runs until none is left. Returns whether this thread was the one to end the loop. */
static bool take_part(thread_pool *pool, size_t worker) {
    size_t done = 0;
    for (; atomic_fetch_sub(&pool->unclaimed, 1) > 0; done++) {
        size_t run = worker == 0 ? done : atomic_fetch_sub(&pool->workers_begin, 1) - 1;
        do_run(&pool->loop, run, worker);
    }
    return done > 0 && atomic_fetch_sub(&pool->unfinished, done) == done;
}

static int64_t nanoseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void relax(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* Polls for a short while, giving the core to any thread that wants it. */
static bool spin_until(bool (*ready)(thread_pool *), thread_pool *pool) {
    int64_t deadline = nanoseconds_now() + SPIN_NANOSECONDS;
    do {
        for (int poll = 0; poll < POLLS_BETWEEN_YIELDS; poll++) {
            if (ready(pool)) {
                return true;
            }
            relax();
        }
        sched_yield();
    } while (nanoseconds_now() < deadline);
    return false;
}

static void sleep_on(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0) {
        /* A signal's handler has run. */
    }
}

static void wake_sleepers(thread_pool *pool, size_t wanted) {
    size_t sleepers = atomic_load(&pool->sleepers);
    while (wanted > 0 && sleepers > 0) {
        if (atomic_compare_exchange_weak(&pool->sleepers, &sleepers, sleepers - 1)) {
            sem_post(&pool->wake);
            sleepers--;
            wanted--;
        }
    }
}

static bool is_called(thread_pool *pool) {
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

static bool has_finished(thread_pool *pool) {
    return sem_trywait(&pool->finished) == 0;
}

static void sleep_until_called(thread_pool *pool) {
    atomic_fetch_add(&pool->sleepers, 1);
    /* A call that came just before could not count this thread among the sleepers. */
    if (is_called(pool)) {
        wake_sleepers(pool, POOL_MOST_THREADS);
    }
    sleep_on(&pool->wake);
}

static void *work(void *argument) {
    pool_worker *self = argument;
    thread_pool *pool = self->pool;
    while (!atomic_load(&pool->stopping)) {
        if (!spin_until(is_called, pool)) {
            sleep_until_called(pool);
        } else if (take_part(pool, (size_t)(self - pool->workers))) {
            sem_post(&pool->finished);
        }
    }
    return NULL;
}

/* Starts as many of the `wanted` threads as it can. They inherit a mask that leaves every signal to
 * the program's own threads. */
static void start_workers(thread_pool *pool, size_t wanted) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (; pool->started < wanted; pool->started++) {
        pool_worker *worker = &pool->workers[pool->started];
        worker->pool = pool;
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
            break;
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void share_loop(thread_pool *pool, const pool_loop *loop) {
    size_t wanted = least(pool->size, loop->runs);
    if (pool->started < wanted) {
        start_workers(pool, wanted);
    }
    pool->loop = *loop;
    atomic_store_explicit(&pool->unfinished, loop->runs, memory_order_relaxed);
    atomic_store_explicit(&pool->workers_begin, loop->runs, memory_order_relaxed);
    atomic_store(&pool->unclaimed, (ptrdiff_t)loop->runs);
    wake_sleepers(pool, wanted - 1);
    if (!take_part(pool, 0) && !spin_until(has_finished, pool)) {
        sleep_on(&pool->finished);
    }
}

void parallel_for(thread_pool *pool, size_t count, size_t grain, pool_task *task, void *context) {
    grain = grain > 0 ? grain : 1;
    const pool_loop loop = {task, context, count, grain, count / grain + (count % grain != 0)};
    if (loop.runs > 1 && pool_size(pool) > 1 && !atomic_exchange(&pool->busy, true)) {
        share_loop(pool, &loop);
        atomic_store_explicit(&pool->busy, false, memory_order_release);
        return;
    }
    for (size_t run = 0; run < loop.runs; run++) {
        do_run(&loop, run, 0);
    }
}

static size_t usable_cores(void) {
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}

thread_pool *pool_create(size_t threads) {
    thread_pool *pool = aligned_alloc(alignof(thread_pool), sizeof *pool);
    if (!pool) {
        return NULL;
    }
    memset(pool, 0, sizeof *pool);
    pool->size = least(threads > 0 ? threads : usable_cores(), POOL_MOST_THREADS);
    pool->started = 1;
    sem_init(&pool->wake, 0, 0);
    sem_init(&pool->finished, 0, 0);
    return pool;
}

void pool_destroy(thread_pool *pool) {
    if (!pool) {
        return;
    }
    atomic_store(&pool->stopping, true);
    wake_sleepers(pool, POOL_MOST_THREADS);
    for (size_t i = 1; i < pool->started; i++) {
        pthread_join(pool->workers[i].thread, NULL);
    }
    sem_destroy(&pool->wake);
    sem_destroy(&pool->finished);
    free(pool);
}

size_t pool_size(const thread_pool *pool) {
    return pool ? pool->size : 1;
}
