/* Numbers, durations, times, dates and distances. */
#include <stdlib.h>

#include "schema/base/number.h"
#include "schema/base/units.h"
#include "schema/base/utc.h"
#include "tests/fuzz/fuzz.h"

/* The C library is the judge of what the digits mean. */
static void read_number(const char *text) {
    double value = 0;
    double again = 0;
    size_t length = number_parse(text, &value);
    if (length == 0) {
        return;
    }
    char *digits = fuzz_text((const uint8_t *)text, length);
    REQUIRE(strtod(digits, NULL) == value);
    REQUIRE(isinf(value) || (number_parse(number_format(value).text, &again) && again == value));
    free(digits);
}

static void read_duration(const char *text) {
    double seconds = 0;
    double again = 0;
    error err = {0};
    if (fuzz_accepted(duration_parse(text, &seconds, &err), &err) && fabs(seconds) <= TIME_LIMIT) {
        REQUIRE_OK(duration_parse(units_duration(seconds).text, &again, &err), &err);
        REQUIRE(fabs(again - seconds) <= 0.001 + 1e-15 * fabs(seconds));
    }
}

static void read_moment(const char *text) {
    moment when;
    double time = 0;
    error err = {0};
    if (fuzz_accepted(moment_parse(text, &when, &err), &err) &&
        fuzz_accepted(moment_resolve(when, (timeline){1e6, 0}, &time, &err), &err)) {
        REQUIRE(!isnan(when.seconds) && fabs(time) <= TIME_LIMIT);
    }
}

static void read_date(const char *text) {
    char written[UTC_TEXT_SIZE];
    double seconds = 0;
    double again = 0;
    error err = {0};
    if (fuzz_accepted(utc_parse(text, &seconds, &err), &err) && utc_format(seconds, written)) {
        REQUIRE_OK(utc_parse(written, &again, &err), &err);
        REQUIRE(fabs(again - seconds) <= 1e-3);
    }
}

static void read_distance(const char *text) {
    const char *rest = text;
    double metres = 0;
    REQUIRE(!units_read_distance(&rest, &metres) || (isfinite(metres) && rest > text));
    REQUIRE(rest <= text + strlen(text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    read_number(text);
    read_duration(text);
    read_moment(text);
    read_date(text);
    read_distance(text);
    free(text);
    return 0;
}
