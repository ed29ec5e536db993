/* A small pool of threads that share out the passes of a loop through one atomic counter. */
#ifndef PHYSICS_PARALLEL_POOL_H
#define PHYSICS_PARALLEL_POOL_H

#include <stddef.h>

enum { POOL_MOST_THREADS = 64 };

typedef struct thread_pool thread_pool;

/* Does the items from `first` up to `end`. `worker` is below pool_size, and no two tasks of one
 * loop run with the same at once, so it can index scratch memory. */
typedef void pool_task(void *context, size_t first, size_t end, size_t worker);

/* Returns a pool of `threads`, the caller among them, or null if memory has run out. 0 means one
 * for each core that the process may use. No thread starts until a loop needs it. */
thread_pool *pool_create(size_t threads);

/* These take null, which is a pool of the caller alone. */
void pool_destroy(thread_pool *pool);
size_t pool_size(const thread_pool *pool);

/* Runs `task` over `count` items, in runs of `grain` that start at multiples of it, and returns
 * when all are done. The caller does it all if there is only one run, or if the pool is busy with
 * another loop: so a loop never waits for another, and loops may nest. */
void parallel_for(thread_pool *pool, size_t count, size_t grain, pool_task *task, void *context);

#endif
