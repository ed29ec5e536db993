#include "tools/bench/scenes.h"

bool scene_players(report *out) {
    (void)out;
    return false;
}
