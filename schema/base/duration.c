#include "schema/base/duration.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "schema/base/number.h"
#include "schema/base/slips.h"
#include "schema/base/utc.h"

#define SPACES " \t\r\n"
#define KERBIN_DAY 21600.0

static const struct {
    const char *name;
    double seconds;
} UNITS[] = {
    {"s", 1},
    {"m", 60},
    {"h", 3600},
    {"d", SECONDS_PER_DAY},
    {"w", 7 * SECONDS_PER_DAY},
    {"y", 365 * SECONDS_PER_DAY},
    {"kd", KERBIN_DAY},
    {"ky", 426 * KERBIN_DAY},
};

/* Returns the seconds in the unit that is the first `length` bytes of `text`, or NaN. */
static double unit_seconds(const char *text, size_t length) {
    if (length == 1 && text[0] == 'M') {
        return NAN; /* It means a month as often as a minute. */
    }
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (strlen(UNITS[i].name) == length && strncasecmp(UNITS[i].name, text, length) == 0) {
            return UNITS[i].seconds;
        }
    }
    return NAN;
}

/* Returns the sum of the unsigned terms in `text`, or NaN. Any of `separators` may part them. */
static double sum_terms(const char *text, const char *separators) {
    double sum = 0;
    for (bool first = true; first || *text; first = false) {
        double count = 0;
        size_t digits = *text == '-' || *text == '+' ? 0 : number_parse(text, &count);
        if (digits == 0) {
            return NAN;
        }
        text += digits + strspn(text + digits, SPACES);
        if (first && *text == '\0') {
            return count;
        }
        size_t letters = 0;
        while (isalpha((unsigned char)text[letters])) {
            letters++;
        }
        sum += count * unit_seconds(text, letters);
        text += letters + strspn(text + letters, separators);
    }
    return sum;
}

/* A '+' may part terms, because that is how a space arrives in a URL. After a minus it may not:
 * "-1d+6h" could be 18 hours or 30. */
static double signed_sum(const char *text) {
    text += strspn(text, SPACES);
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    return sign * sum_terms(text + strspn(text, SPACES), sign < 0 ? SPACES : SPACES "+") + 0.0;
}

static const char *find_slip(const char *text) {
    const char *slip = slip_in_quantity(text);
    const char *capital = strchr(text, 'M');
    const char *minus = strchr(text, '-');
    if (!slip && capital && !isalpha((unsigned char)capital[1])) {
        return "a capital M, which could be months: letter case counts here, and minutes are m";
    }
    if (!slip && minus && strchr(minus, '+')) {
        return "a plus after a minus: one sign covers all the terms, as in -1d6h";
    }
    return slip;
}

status duration_parse(const char *text, double *seconds, error *err) {
    *seconds = signed_sum(text);
    if (isnan(*seconds)) {
        const char *slip = find_slip(text);
        return INVALID(err, "",
                       "\"%.80s\" is not a duration: give seconds, or text such as \"90m\" or "
                       "\"1d 6h\" in the units s m h d w y kd ky%s%s",
                       text, SLIP_CLAUSE(slip));
    }
    return STATUS_OK;
}

status moment_parse(const char *text, moment *result, error *err) {
    const char *rest = text + strspn(text, SPACES);
    if (utc_looks_like_date(rest)) {
        result->origin = MOMENT_FROM_J2000;
        return utc_parse(rest, &result->seconds, err);
    }
    *result = (moment){signed_sum(text), MOMENT_FROM_EPOCH};
    if (strncasecmp(rest, "now", 3) == 0) {
        rest += 3 + strspn(rest + 3, SPACES);
        *result = (moment){*rest ? NAN : 0, MOMENT_FROM_NOW};
        if (*rest == '+' || *rest == '-') {
            result->seconds = signed_sum(rest);
        }
    }
    if (isnan(result->seconds)) {
        const char *slip = find_slip(text);
        return INVALID(err, "",
                       "\"%.80s\" is not a time: give seconds since the epoch, or text such as "
                       "\"1d 6h\" or \"now+30d\" in the units s m h d w y kd ky%s%s",
                       text, SLIP_CLAUSE(slip));
    }
    return STATUS_OK;
}

status moment_resolve(moment when, timeline clock, double *time, error *err) {
    const double origins[] = {
        [MOMENT_FROM_EPOCH] = 0, [MOMENT_FROM_NOW] = clock.now, [MOMENT_FROM_J2000] = -clock.epoch};
    if (when.origin == MOMENT_FROM_J2000 && isnan(clock.epoch)) {
        return INVALID(err, "", "a date needs a save with an `epoch`; give seconds");
    }
    *time = isnan(when.seconds) ? clock.now : origins[when.origin] + when.seconds;
    if (!(fabs(*time) <= TIME_LIMIT)) {
        return INVALID(err, "", "the time is past the limit of 1e13 s from the epoch");
    }
    return STATUS_OK;
}

status timeline_date(timeline clock, double time, const char **utc, arena *memory, error *err) {
    char text[UTC_TEXT_SIZE];
    *utc = NULL;
    if (isnan(clock.epoch) || !utc_format(clock.epoch + time, text)) {
        return STATUS_OK;
    }
    return ALLOCATED(*utc = arena_text(memory, text, strlen(text)), err);
}
