#include "tools/bench/scenes.h"

bool scene_career(report *out) {
    (void)out;
    return false;
}
