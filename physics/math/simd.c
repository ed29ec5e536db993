#include "physics/math/simd.h"

simd_level simd_best_level(void) {
#if defined(__x86_64__) || defined(__i386__)
    if (__builtin_cpu_supports("avx2")) {
        return SIMD_AVX2;
    }
#endif
    /* On other processors the two-lane build uses whatever 128-bit vectors they have. */
    return SIMD_SSE2;
}

const char *simd_level_name(simd_level level) {
    static const char *const NAMES[SIMD_LEVEL_COUNT] = {"scalar", "sse2", "avx2"};
    return NAMES[level];
}
