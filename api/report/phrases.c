#include "api/report/phrases.h"

#include <inttypes.h>
#include <time.h>

#include "schema/base/text.h"
#include "service/report/kinds.h"

enum { MOST_BODIES_NAMED = 5, MOST_EXPENDABLE_TYPES = 3, MILLISECONDS_A_SECOND = 1000 };

/* [s] Of the game's calendar. */
static const double KERBIN_DAY = 21600, KERBIN_YEAR = 426 * 21600;

/* [s] The Unix time of the year 10000. */
static const double LAST_WALL_TIME = 253402300800.0;

void phrase_offset(buffer *out, double offset) {
    quantity_text size = units_rough_duration(fabs(offset), 2);
    if (fabs(offset) < 1) {
        buffer_append_text(out, "now");
    } else if (offset > 0) {
        buffer_append_format(out, "in %s", size.text);
    } else {
        buffer_append_format(out, "%s ago", size.text);
    }
}

/* The game counts years and days from 1. Round-off is dropped as it is from the duration beside it.
 */
static void append_kerbin_date(buffer *out, double exact) {
    double time = round(exact * MILLISECONDS_A_SECOND) / MILLISECONDS_A_SECOND;
    double minutes = floor(fmod(time, KERBIN_DAY) / 60);
    buffer_append_format(out, ", Y%.0f D%.0f %.0f:%02.0f", floor(time / KERBIN_YEAR) + 1,
                         floor(fmod(time, KERBIN_YEAR) / KERBIN_DAY) + 1, floor(minutes / 60),
                         fmod(minutes, 60));
}

void phrase_time(buffer *out, const report_record *report, double time, const char *utc) {
    enum { DAY_LENGTH = sizeof "2000-01-01" - 1 };
    buffer_append_text(out, units_rough_duration(time, 4).text);
    if (utc) {
        buffer_append_format(out, ", %.*s %.5s", DAY_LENGTH, utc, utc + DAY_LENGTH + 1);
    } else if (text_equal(report->system, "kerbol") && time >= 0) {
        append_kerbin_date(out, time);
    }
}

void phrase_wall_time(buffer *out, double calendar) {
    char text[QUANTITY_TEXT_SIZE];
    struct tm date;
    if (calendar >= 0 && calendar < LAST_WALL_TIME &&
        gmtime_r(&(time_t){(time_t)calendar}, &date) &&
        strftime(text, sizeof text, "%a %Y-%m-%d %H:%M UTC", &date) > 0) {
        buffer_append_format(out, "about %s on the wall clock", text);
    }
}

void phrase_unlisted(buffer *out, const report_digest *digest, severity gravest, severity mildest) {
    const char *label = gravest == SEVERITY_ROUTINE ? "Routine: " : "Not listed: ";
    bool any = false;
    for (size_t i = 0; i < digest->counts.count; i++) {
        const report_tally *tally = &digest->counts.items[i];
        if (tally->unlisted > 0 && tally->severity >= gravest && tally->severity <= mildest) {
            buffer_append_format(out, "%s%s", any ? ", " : label,
                                 kind_count(tally->type, tally->unlisted).text);
            any = true;
        }
    }
    buffer_append_text(out, any ? "." : "");
}

void phrase_expendable(buffer *out, const report_digest *digest) {
    int named = 0;
    int64_t others = 0;
    for (size_t i = 0; i < digest->counts.count; i++) {
        const report_tally *tally = &digest->counts.items[i];
        if (tally->expendable > 0 && named < MOST_EXPENDABLE_TYPES) {
            buffer_append_format(out, "%s%s", named++ ? ", " : "Debris and the like: ",
                                 kind_count(tally->type, tally->expendable).text);
        } else {
            others += tally->expendable;
        }
    }
    if (others > 0) {
        buffer_append_format(out, ", %s", units_count((double)others, "other event").text);
    }
    buffer_append_text(out, named ? "." : "");
}

/* Adds to a list that began at `start` in `out`, unless the count is 0. */
static void append_count(buffer *out, size_t start, int64_t count, const char *label) {
    if (count > 0) {
        buffer_append_format(out, "%s%" PRId64 " %s", out->length > start ? ", " : "", count,
                             label);
    }
}

void phrase_fleet(buffer *out, const report_record *report) {
    const fleet_census *fleet = &report->fleet;
    int64_t elsewhere = fleet->vessels;
    buffer_append_text(out, units_count((double)fleet->vessels, "vessel").text);
    buffer_append_text(out, fleet->vessels > 0 ? ": " : "");
    size_t start = out->length;
    for (size_t i = 0; i < fleet->bodies.count && i < MOST_BODIES_NAMED; i++) {
        const body_census *place = &fleet->bodies.items[i];
        append_count(out, start, place->vessels, "at ");
        buffer_append_text(out, place->body);
        if (place->landed > 0) {
            buffer_append_format(out, " (%" PRId64 " landed)", place->landed);
        }
        elsewhere -= place->vessels;
    }
    append_count(out, start, elsewhere, "elsewhere");
    buffer_append_text(out, fleet->expendable + fleet->wrecks > 0 ? "; also " : "");
    start = out->length;
    append_count(out, start, fleet->expendable, "expendable");
    append_count(out, start, fleet->wrecks, fleet->wrecks == 1 ? "wreck" : "wrecks");
    for (size_t i = 0; i < fleet->set_aside.count; i++) {
        buffer_append_text(out, i == 0 ? "; damaged and set aside: " : ", ");
        buffer_append_text(out, fleet->set_aside.items[i].id);
    }
}

void phrase_funds(buffer *out, const report_record *report) {
    const report_funds *funds = report->funds;
    if (!funds) {
        return;
    }
    double change = round(100 * (funds->now - funds->then)) / 100;
    buffer_append_text(out, units_funds(funds->now).text);
    if (change != 0) {
        buffer_append_format(out, ", %s %s from %s", change > 0 ? "up" : "down",
                             units_funds(fabs(change)).text, units_funds(funds->then).text);
    }
}

void phrase_contracts(buffer *out, const report_record *report) {
    size_t start = out->length;
    append_count(out, start, report->contracts.active, "active");
    append_count(out, start, report->contracts.offered, "offered");
    append_count(out, start, report->contracts.completed, "completed");
    append_count(out, start, report->contracts.failed, "failed");
}

void phrase_crew(buffer *out, const report_record *report) {
    size_t start = out->length;
    append_count(out, start, report->crew.aboard, "aboard");
    append_count(out, start, report->crew.available, "available");
    append_count(out, start, report->crew.lost, "lost");
}

void phrase_clock(buffer *out, const report_record *report) {
    if (report->clock.running) {
        buffer_append_format(out, "running at %gx", report->clock.rate);
    }
}
