/* What the benchmark asks of a physics engine. */
#ifndef TOOLS_BENCH_RIGID_ENGINE_H
#define TOOLS_BENCH_RIGID_ENGINE_H

#include "physics/math/simd.h"
#include "physics/parallel/pool.h"
#include "tools/bench/rigid/layout.h"

/* It outlives the world that is made from it. Only our engine reads the last two. */
typedef struct engine_setup {
    const layout *plan;
    const rigid_motion *start; /* By box. */
    simd_level simd;
    thread_pool *pool;
} engine_setup;

/* `create` returns null, and `step` false, if memory has run out. */
typedef struct engine {
    void *(*create)(const engine_setup *setup); /* Null if it was not there to be linked. */
    bool (*step)(void *world);
    void (*read)(const void *world, rigid_motion *boxes);
    void (*destroy)(void *world);
} engine;

extern const engine ENGINE_OURS, ENGINE_ODE_QUICK, ENGINE_ODE_DIRECT, ENGINE_BULLET;

#endif
