#include "tools/bench/scenes.h"

bool scene_scaling(report *out) {
    (void)out;
    return false;
}
