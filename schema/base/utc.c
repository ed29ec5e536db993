/* UTC to TDB and back, by way of TAI and TT. Whole seconds and fractions are kept apart until the
 * last addition, so a date is rounded once. */
#include "schema/base/utc.h"
#include "schema/base/slips.h"
#include "schema/base/text.h"

#include <ctype.h>
#include <erfa.h>
#include <erfam.h>
#include <math.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MINUTES_PER_DAY = 1440, DAY = 86400, MICROSECONDS = 1000000, MOST_DIGITS = 15 };

/* Days count from 2000-01-01. These are 0001-01-01 and 9999-12-31. */
enum { FIRST_DAY = -730119, LAST_DAY = 2921939, MODIFIED_JULIAN_DATE_OF_DAY_0 = 51544 };

enum { NODE_SPACING = 4 * DAY, KEPT_NODES = 256 };

typedef struct calendar_date {
    int year, month, day;
} calendar_date;

typedef struct written_time {
    calendar_date date;
    int hour, minute, second;
    double fraction;
    int zone_minutes; /* East of Greenwich. */
} written_time;

/* How one day of UTC lies against TAI. */
typedef struct utc_day {
    calendar_date date;
    int64_t midnight; /* [s] past J2000, were every day 86,400 s long. */
    double lag;       /* TAI - UTC [s] at midnight. */
    double drift;     /* Of the lag [s/s]. Before 1972, UTC's seconds were not TAI's. */
    int64_t length;   /* [µs], with any leap at its end. */
} utc_day;

/* ERFA's series for TDB - TT has some 800 terms, so each thread remembers the values that it last
 * needed. What is remembered changes no result. */
static double tdb_lead_at_node(int64_t node) {
    static _Thread_local struct {
        int64_t node;
        double lead;
    } kept[KEPT_NODES];
    size_t slot = (uint64_t)node % KEPT_NODES;
    if (kept[slot].node != node || kept[slot].lead == 0) {
        kept[slot].node = node;
        kept[slot].lead = eraDtdb(ERFA_DJ00, (double)node * NODE_SPACING / DAY, 0, 0, 0, 0);
    }
    return kept[slot].lead;
}

/* Returns TDB - TT [s] at the Earth's centre, by a cubic through the four nearest nodes. It changes
 * so slowly that `seconds` may be in either scale. */
static double tdb_lead(double seconds) {
    double below = floor(seconds / NODE_SPACING), x = seconds / NODE_SPACING - below;
    const double weights[] = {-x * (x - 1) * (x - 2) / 6, (x + 1) * (x - 1) * (x - 2) / 2,
                              -(x + 1) * x * (x - 2) / 2, (x + 1) * x * (x - 1) / 6};
    double lead = 0;
    for (int i = 0; i < 4; i++) {
        lead += weights[i] * tdb_lead_at_node((int64_t)below - 1 + i);
    }
    return lead;
}

static calendar_date date_of_day(int64_t number) {
    calendar_date date;
    double fraction;
    eraJd2cal(ERFA_DJM0, (double)(number + MODIFIED_JULIAN_DATE_OF_DAY_0), &date.year, &date.month,
              &date.day, &fraction);
    return date;
}

/* ERFA gives 0 before 1960, and the last value of its table for ever after. */
static double utc_lag(calendar_date date, double fraction_of_day) {
    double lag = 0;
    eraDat(date.year, date.month, date.day, fraction_of_day, &lag);
    return lag;
}

/* ERFA sets up its table of leap seconds on first use, without a lock. */
static void prepare_leap_seconds(void) {
    utc_lag(date_of_day(0), 0);
}

static utc_day describe_day(int64_t number) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_leap_seconds);
    utc_day day = {.date = date_of_day(number), .midnight = number * DAY - DAY / 2};
    day.lag = utc_lag(day.date, 0);
    double lag_at_end = utc_lag(day.date, 1);
    day.drift = (lag_at_end - day.lag) / DAY;
    double leap = utc_lag(date_of_day(number + 1), 0) - lag_at_end;
    day.length = llround((DAY + leap) * MICROSECONDS);
    return day;
}

static bool take_digits(const char **cursor, int count, int *value) {
    *value = 0;
    for (int i = 0; i < count; i++) {
        if (!isdigit((unsigned char)**cursor)) {
            return false;
        }
        *value = *value * 10 + (*(*cursor)++ - '0');
    }
    return true;
}

static bool take_one_of(const char **cursor, const char *choices) {
    bool found = **cursor && strchr(choices, **cursor);
    *cursor += found;
    return found;
}

static bool take_date(const char **cursor, calendar_date *date) {
    return take_digits(cursor, 4, &date->year) && take_one_of(cursor, "-") &&
           take_digits(cursor, 2, &date->month) && take_one_of(cursor, "-") &&
           take_digits(cursor, 2, &date->day);
}

static bool take_fraction(const char **cursor, double *fraction) {
    double digits = 0, scale = 1;
    for (int count = 0, digit; take_digits(cursor, 1, &digit); count += count < MOST_DIGITS) {
        if (count < MOST_DIGITS) {
            digits = digits * 10 + digit;
            scale *= 10;
        }
    }
    *fraction = digits / scale;
    return scale > 1;
}

static bool take_clock(const char **cursor, written_time *time) {
    return take_one_of(cursor, "Tt ") && take_digits(cursor, 2, &time->hour) &&
           take_one_of(cursor, ":") && take_digits(cursor, 2, &time->minute) &&
           take_one_of(cursor, ":") && take_digits(cursor, 2, &time->second) &&
           (!take_one_of(cursor, ".") || take_fraction(cursor, &time->fraction));
}

static bool take_zone(const char **cursor, int *zone_minutes) {
    if (take_one_of(cursor, "Zz")) {
        return true;
    }
    int sign = **cursor == '-' ? -1 : 1, hours, minutes;
    if (!take_one_of(cursor, "+-") || !take_digits(cursor, 2, &hours) ||
        !take_one_of(cursor, ":") || !take_digits(cursor, 2, &minutes)) {
        return false;
    }
    *zone_minutes = sign * (hours * 60 + minutes);
    return hours < 24 && minutes < 60;
}

static bool is_over(const char *cursor) {
    return text_trim(&cursor) == 0;
}

/* Each of these two returns null, or what is wrong with the text. */
static const char *read_fields(const char *cursor, written_time *time) {
    const char *form = "is not a date such as 2030-01-31 or 2030-01-31T12:00:00Z";
    text_trim(&cursor);
    if (!take_date(&cursor, &time->date)) {
        return form;
    }
    if (is_over(cursor)) {
        return NULL;
    }
    if (!take_clock(&cursor, time)) {
        return form;
    }
    if (is_over(cursor)) {
        return "is ambiguous without a time zone: add Z for UTC, or an offset such as +02:00";
    }
    if (!take_zone(&cursor, &time->zone_minutes) || !is_over(cursor)) {
        return "must end in a time zone: Z for UTC, or an offset such as +02:00";
    }
    return NULL;
}

static const char *convert_fields(const written_time *time, double *seconds) {
    double origin, modified;
    if (eraCal2jd(time->date.year, time->date.month, time->date.day, &origin, &modified) != 0) {
        return "names a day that is not in the calendar";
    }
    if (time->hour > 23 || time->minute > 59 || time->second > 60) {
        return "names a time that is not on the clock";
    }
    /* Counting from the day before keeps the minutes positive in every zone. */
    int minutes = MINUTES_PER_DAY + time->hour * 60 + time->minute - time->zone_minutes;
    int number = (int)modified - MODIFIED_JULIAN_DATE_OF_DAY_0 - 1 + minutes / MINUTES_PER_DAY;
    if (number < FIRST_DAY || number > LAST_DAY) {
        return "is outside the years 0001 to 9999";
    }
    utc_day day = describe_day(number);
    int whole = minutes % MINUTES_PER_DAY * 60 + time->second;
    double microseconds_left = (double)(day.length - (int64_t)whole * MICROSECONDS);
    if ((time->second == 60 && whole != DAY) ||
        time->fraction * MICROSECONDS >= microseconds_left) {
        return time->second == 60 ? "is not in a leap second" : "names a moment that UTC skipped";
    }
    double base = (double)(day.midnight + whole);
    double rest = time->fraction + day.lag + day.drift * (whole + time->fraction) + ERFA_TTMTAI;
    *seconds = base + (rest + tdb_lead(base + rest));
    return NULL;
}

bool utc_looks_like_date(const char *text) {
    int digits;
    return take_digits(&text, 4, &digits) && take_one_of(&text, "-") &&
           take_digits(&text, 1, &digits);
}

status utc_parse(const char *text, double *seconds, error *err) {
    written_time time = {0};
    const char *fault = read_fields(text, &time);
    fault = fault ? fault : convert_fields(&time, seconds);
    if (fault) {
        const char *slip = slip_in_quantity(text);
        return FAIL(err, STATUS_INVALID, "\"%.64s\" %s%s%s", text, fault, SLIP_CLAUSE(slip));
    }
    return STATUS_OK;
}

/* Returns the finest power of ten [µs] that a double resolves at `seconds`. Finer digits would be
 * noise, and would keep a date from reading back as it was written. */
static int64_t resolution_at(double seconds) {
    double spacing = (nextafter(fabs(seconds), INFINITY) - fabs(seconds)) * MICROSECONDS;
    int64_t unit = 1;
    while ((double)unit < spacing) {
        unit *= 10;
    }
    return unit;
}

/* Returns what UTC's clock shows [µs since `day` began], where `lead` is TDB - TAI [s]. */
static int64_t clock_reading(const utc_day *day, double seconds, double lead) {
    double elapsed = ((seconds - (double)day->midnight) - lead - day->lag) / (1 + day->drift);
    int64_t unit = resolution_at(seconds);
    return unit * llround(elapsed * MICROSECONDS / (double)unit);
}

static void write_time(calendar_date date, int64_t reading, char text[UTC_TEXT_SIZE]) {
    int whole = (int)(reading / MICROSECONDS);
    int minutes = whole < DAY ? whole / 60 : MINUTES_PER_DAY - 1;
    int length = snprintf(text, UTC_TEXT_SIZE, "%04d-%02d-%02dT%02d:%02d:%02d.%06d", date.year,
                          date.month, date.day, minutes / 60, minutes % 60, whole - minutes * 60,
                          (int)(reading % MICROSECONDS));
    while (text[length - 1] == '0') {
        length--;
    }
    length -= text[length - 1] == '.';
    memcpy(text + length, "Z", sizeof "Z");
}

bool utc_format(double seconds, char text[UTC_TEXT_SIZE]) {
    text[0] = '\0';
    /* UTC is always a little behind TDB, so its day is this one or the one before. */
    double latest = floor(seconds / DAY + 0.5);
    if (!(latest >= FIRST_DAY && latest <= LAST_DAY + 1)) {
        return false;
    }
    int64_t number = (int64_t)latest;
    double lead = ERFA_TTMTAI + tdb_lead(seconds);
    utc_day day = describe_day(number);
    int64_t reading = clock_reading(&day, seconds, lead);
    if (reading < 0) {
        day = describe_day(--number);
        reading = clock_reading(&day, seconds, lead);
    }
    if (reading >= day.length) { /* Rounded up to midnight. */
        day = describe_day(++number);
        reading = 0;
    }
    if (number < FIRST_DAY || number > LAST_DAY) {
        return false;
    }
    write_time(day.date, reading, text);
    return true;
}

double utc_after(double start, double elapsed) {
    return start + (elapsed + (tdb_lead(start + elapsed) - tdb_lead(start)));
}
