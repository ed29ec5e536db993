#include "tools/bench/saves/footprint.h"

#include <malloc.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIBIBYTE = 1024, LINE_SIZE = 256 };

/* See proc(5). */
static const char RESET_PEAK[] = "5", PEAK_KEY[] = "VmHWM:";

double footprint_begin(void) {
    malloc_trim(0);
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (!control) {
        return NAN;
    }
    bool written = fputs(RESET_PEAK, control) >= 0;
    return fclose(control) == 0 && written ? footprint_peak() : NAN;
}

double footprint_peak(void) {
    char line[LINE_SIZE];
    double peak = NAN;
    FILE *account = fopen("/proc/self/status", "r");
    if (!account) {
        return NAN;
    }
    while (fgets(line, sizeof line, account)) {
        if (strncmp(line, PEAK_KEY, strlen(PEAK_KEY)) == 0) {
            peak = KIBIBYTE * strtod(line + strlen(PEAK_KEY), NULL);
        }
    }
    fclose(account);
    return peak;
}
