#include "tests/support/random.h"

#include <stdlib.h>

/* SplitMix64 (Steele, Lea and Flood 2014). */
static uint64_t next(random_source *source) {
    uint64_t bits = source->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static void absorb(random_source *source, const char *text) {
    for (; *text; text++) {
        source->state = next(source) ^ (unsigned char)*text;
    }
}

random_source random_start(const char *name) {
    const char *seed = getenv("VESSELD_SEED");
    random_source source = {0};
    absorb(&source, seed ? seed : "1");
    absorb(&source, name);
    return source;
}

double random_uniform(random_source *source, double low, double high) {
    return low + (high - low) * ((double)(next(source) >> 11) * 0x1p-53);
}

int random_below(random_source *source, int count) {
    return (int)(next(source) % (uint64_t)count);
}

vec3 random_vec3(random_source *source, double size) {
    double x = random_uniform(source, -size, size);
    double y = random_uniform(source, -size, size);
    return (vec3){x, y, random_uniform(source, -size, size)};
}

quat random_rotation(random_source *source) {
    vec3 axis = vec3_unit(random_vec3(source, 1));
    return quat_about(axis, random_uniform(source, 0, PI));
}
