#include "tools/bench/report.h"

#include <math.h>
#include <stdio.h>

enum { KEY_SIZE = 64 };

void report_figure(report *out, const char *name, double value, const char *unit) {
    if (out->json) {
        printf("%s\n  \"%s.%s\": ", out->count == 0 ? "{" : ",", out->scene, name);
        if (isfinite(value)) {
            printf("%.4g", value);
        } else {
            printf("null");
        }
    } else {
        printf("%-12s %-26s %10.4g  %s\n", out->scene, name, value, unit);
    }
    out->count++;
    fflush(stdout);
}

void report_variant(report *out, const char *variant, const char *name, double value,
                    const char *unit) {
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%s_%s", variant, name);
    report_figure(out, key, value, unit);
}

void report_skipped(const report *out, const char *peer) {
    fprintf(out->json ? stderr : stdout, "%-12s %-26s %10s  built without it\n", out->scene, peer,
            "skipped");
}

bool report_outcome(status result, const error *err) {
    char text[ERROR_TEXT_SIZE];
    if (result != STATUS_OK) {
        fprintf(stderr, "vesseld-bench: %s\n", error_describe(err, text));
    }
    return result == STATUS_OK;
}

void report_finish(const report *out) {
    if (out->json) {
        puts(out->count == 0 ? "{}" : "\n}");
    }
}
