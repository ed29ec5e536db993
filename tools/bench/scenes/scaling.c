/* Ten times the vessels, parts, events or bytes should cost about ten times as much. */
#include "tools/bench/scaling/series.h"
#include "tools/bench/scenes.h"

bool scene_scaling(report *out) {
    static const series *const ALL[] = {&VESSELS_SERIES, &BUBBLE_SERIES, &PARTS_SERIES,
                                        &JOINTS_SERIES,  &EVENTS_SERIES, &FILE_SERIES};
    growth worst = {0};
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        error err = {0};
        if (!report_outcome(series_run(out, ALL[i], &worst, &err), &err)) {
            return false;
        }
    }
    report_figure(out, "worst_time", worst.time, "times, of any stage (target: at most 12)");
    report_figure(out, "worst_memory", worst.memory, "times, of any stage (target: at most 12)");
    return true;
}
