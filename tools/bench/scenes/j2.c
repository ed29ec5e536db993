#include "tools/bench/scenes.h"

bool scene_j2(report *out) {
    (void)out;
    return false;
}
