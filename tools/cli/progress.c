#include "tools/cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "schema/base/text.h"
#include "schema/base/units.h"
#include "service/world/run.h"

#define CLEAR_LINE "\r\033[K"

static const char FULL[] = "##############################";
enum { WIDTH = sizeof FULL - 1 };

progress_bar progress_begin(bool wanted) {
    bool shown = wanted && isatty(STDERR_FILENO) && !text_equal(getenv("TERM"), "dumb");
    return (progress_bar){.shown = shown, .began = wall_clock()};
}

void progress_show(progress_bar *bar, double done, double whole) {
    if (!bar->shown) {
        return;
    }
    double share = fmax(0, fmin(1, done / whole));
    fprintf(stderr, CLEAR_LINE "[%-*.*s] %3.0f%%", WIDTH, (int)(share * WIDTH), FULL,
            floor(100 * share));
    double left = ceil((wall_clock() - bar->began) * (1 - share) / share);
    if (left < TIME_LIMIT) {
        fprintf(stderr, ", about %s left", units_duration(left).text);
    }
    bar->drawn = true;
}

void progress_end(progress_bar *bar) {
    if (bar->drawn) {
        fputs(CLEAR_LINE, stderr);
    }
    bar->drawn = false;
}
