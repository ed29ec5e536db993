#include "tools/bench/scenes.h"

bool scene_http(report *out) {
    (void)out;
    return false;
}
