/* Multiplies a crowd by copying its rows, which is several times quicker than launching more. */
#ifndef TOOLS_BENCH_SAVES_COPIES_H
#define TOOLS_BENCH_SAVES_COPIES_H

#include "tools/bench/saves/scratch.h"

/* Makes each relay of the save `id` one of `factor`, on orbits turned evenly about Kerbin's pole.
 * The save must hold only a crowd of `count` that is never due, for which a turn changes nothing
 * but the state. The copies have no `launched` events. */
status copies_multiply(scratch_saves *scratch, const char *id, size_t count, size_t factor,
                       error *err);

#endif
