#include "schema/base/units.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "schema/base/duration.h"
#include "schema/base/number.h"
#include "schema/base/utc.h"

/* Each unit of a list is a thousand of the one before. */
static const char *const DISTANCES[] = {"m", "km", "Mm", "Gm", "Tm", NULL};
static const char *const SPEEDS[] = {"m/s", "km/s", NULL};
static const char *const MASSES[] = {"kg", "t", NULL};

static const struct {
    char name;
    int64_t seconds;
} DURATIONS[] = {{'y', 31536000}, {'d', 86400}, {'h', 3600}, {'m', 60}};

static quantity_text scaled(double value, const char *const *units) {
    quantity_text result = {NO_VALUE};
    if (isnan(value)) {
        return result;
    }
    /* The bounds are where rounding to four digits reaches the next power of ten. */
    for (; units[1] && fabs(value) >= 999.95; units++) {
        value /= 1000;
    }
    double size = fabs(value);
    if (size < 0.0005 || size >= 1e9) {
        snprintf(result.text, sizeof result.text, "%.4g %s", size < 1 ? 0 : value, *units);
    } else {
        int decimals = (size < 999.95) + (size < 99.995) + (size < 9.9995);
        snprintf(result.text, sizeof result.text, "%.*f %s", decimals, value, *units);
    }
    return result;
}

quantity_text units_distance(double metres) {
    return scaled(metres, DISTANCES);
}

quantity_text units_speed(double metres_per_second) {
    return scaled(metres_per_second, SPEEDS);
}

quantity_text units_mass(double kilograms) {
    return scaled(kilograms, MASSES);
}

quantity_text units_degrees(double degrees) {
    quantity_text result = {NO_VALUE};
    if (!isnan(degrees)) {
        snprintf(result.text, sizeof result.text, "%.2f°", fabs(degrees) < 0.005 ? 0 : degrees);
    }
    return result;
}

quantity_text units_duration(double seconds) {
    quantity_text result = {NO_VALUE};
    if (isnan(seconds)) {
        return result;
    }
    if (fabs(seconds) > 2 * TIME_LIMIT) {
        snprintf(result.text, sizeof result.text, "%.4gy", seconds / (double)DURATIONS[0].seconds);
        return result;
    }
    int64_t milliseconds = llround(fabs(seconds) * 1000);
    char *end = stpcpy(result.text, seconds < 0 && milliseconds > 0 ? "-" : "");
    const char *gap = "";
    for (size_t i = 0; i < COUNT_OF(DURATIONS); i++) {
        int64_t count = milliseconds / (1000 * DURATIONS[i].seconds);
        milliseconds %= 1000 * DURATIONS[i].seconds;
        if (count > 0) {
            end += sprintf(end, "%s%" PRId64 "%c", gap, count, DURATIONS[i].name);
            gap = " ";
        }
    }
    if (milliseconds > 0 || !gap[0]) {
        sprintf(end, "%s%gs", gap, (double)milliseconds / 1000);
    }
    return result;
}

quantity_text units_rough_duration(double seconds, int most_units) {
    double size = round(fabs(seconds) * 1000) / 1000;
    double grain = 1;
    for (size_t i = 0; i < COUNT_OF(DURATIONS) && size >= 3600; i++) {
        if (size >= (double)DURATIONS[i].seconds) {
            size_t last = i + (size_t)most_units - 1;
            grain = last < COUNT_OF(DURATIONS) ? (double)DURATIONS[last].seconds : 60;
            break;
        }
    }
    return units_duration(copysign(floor(size / grain) * grain, seconds));
}

quantity_text units_funds(double funds) {
    quantity_text result = {NO_VALUE};
    if (isnan(funds)) {
        return result;
    }
    if (fabs(funds) >= 1e18 || (fabs(funds) < 999.995 && funds != round(funds))) {
        snprintf(result.text, sizeof result.text, fabs(funds) < 1e18 ? "%.2f" : "%.4g", funds);
        return result;
    }
    char digits[QUANTITY_TEXT_SIZE];
    int count = snprintf(digits, sizeof digits, "%.0f", fabs(funds));
    char *end = stpcpy(result.text, funds < 0 ? "-" : "");
    for (int i = 0; i < count; i++) {
        end += sprintf(end, "%s%c", i > 0 && (count - i) % 3 == 0 ? "," : "", digits[i]);
    }
    return result;
}

/* It is the date's own second that is rounded, by adding half a millisecond and cutting. */
quantity_text units_date(const char *date) {
    enum { TO_SECONDS = sizeof "2000-01-01T00:00:00" - 1, TO_MILLISECONDS = TO_SECONDS + 4 };
    quantity_text shown = {NO_VALUE};
    char text[UTC_TEXT_SIZE];
    double seconds = 0;
    if (utc_parse(date, &seconds, &(error){0}) != STATUS_OK || !utc_format(seconds + 5e-4, text)) {
        return shown;
    }
    int length = (int)strlen(text) - 1;
    length = length < TO_MILLISECONDS ? length : TO_MILLISECONDS;
    while (length > TO_SECONDS && strchr("0.", text[length - 1])) {
        length--;
    }
    snprintf(shown.text, sizeof shown.text, "%.*sZ", length, text);
    return shown;
}

quantity_text units_count(double count, const char *noun) {
    quantity_text result = {NO_VALUE};
    if (!isnan(count)) {
        snprintf(result.text, sizeof result.text, "%.0f%s%s%s", count, noun ? " " : "",
                 noun ? noun : "", noun && count != 1 ? "s" : "");
    }
    return result;
}

/* Letter case is free, but where it tells megametres from millimetres. */
static bool starts_with_unit(const char *text, const char *unit) {
    bool exact = unit[0] == 'm' || unit[0] == 'M';
    return (exact ? strncmp : strncasecmp)(text, unit, strlen(unit)) == 0;
}

bool units_read_distance(const char **text, double *metres) {
    size_t digits = number_parse(*text, metres);
    *text += digits + strspn(*text + digits, " ");
    double size = 1;
    for (const char *const *unit = DISTANCES; *unit; unit++) {
        if (starts_with_unit(*text, *unit)) {
            *text += strlen(*unit);
            *metres *= size;
            break;
        }
        size *= 1000;
    }
    return digits > 0 && isfinite(*metres);
}
