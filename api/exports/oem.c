/* A CCSDS Orbit Ephemeris Message, version 2.0, in keyword = value notation. Each arc is a segment.
 */
#include <ctype.h>
#include <stdio.h>
#include <time.h>

#include "api/exports/formats.h"

enum {
    MOST_NAME_CHARACTERS = 200, /* A line may have 254. */
    NANOSECONDS = 1000000000,
    METRES_PER_KILOMETRE = 1000,
    DATE_SIZE = 96
};

/* As Unix counts, with every day 86,400 s long. So does TDB. */
static const double YEAR_1 = -62135596800, YEAR_2000 = 946684800, J2000 = 946728000,
                    YEAR_10000 = 253402300800;

/* Empty outside the years 0001 to 9999. */
typedef struct date_text {
    char text[DATE_SIZE];
} date_text;

static date_text calendar_date(double unix_seconds) {
    date_text date = {""};
    struct tm parts;
    if (unix_seconds >= YEAR_1 && unix_seconds < YEAR_10000 &&
        gmtime_r(&(time_t){(time_t)unix_seconds}, &parts)) {
        snprintf(date.text, sizeof date.text, "%04d-%02d-%02dT%02d:%02d:%02d", parts.tm_year + 1900,
                 parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec);
    }
    return date;
}

/* A microsecond is 8 mm of a low orbit, so this keeps nanoseconds, and adds the fractions apart. */
static date_text date_of(const chart *plot, double time) {
    double epoch = isnan(plot->clock.epoch) ? YEAR_2000 - J2000 : plot->clock.epoch;
    long long fraction = llround((epoch - floor(epoch) + (time - floor(time))) * NANOSECONDS);
    long long carried = fraction / NANOSECONDS;
    date_text date = calendar_date(J2000 + floor(epoch) + floor(time) + (double)carried);
    size_t length = strlen(date.text);
    if (length > 0) {
        snprintf(date.text + length, sizeof date.text - length, ".%09lld", fraction % NANOSECONDS);
    }
    return date;
}

static bool has_date(const chart *plot, double time) {
    return date_of(plot, time).text[0];
}

/* Only printable ASCII may stand in a line, and a reader takes square brackets for a unit. */
static int plain_character(unsigned char byte) {
    if (byte == '[' || byte == ']') {
        return byte == '[' ? '(' : ')';
    }
    if (byte < ' ') {
        return ' ';
    }
    return byte <= '~' ? byte : '?';
}

typedef struct plain_name {
    char text[MOST_NAME_CHARACTERS + 1];
} plain_name;

/* Never gives an empty name, which would be a keyword without a value. */
static plain_name name_of(const char *text, bool in_capitals) {
    plain_name name = {"?"};
    size_t length = 0;
    while (*text && length < MOST_NAME_CHARACTERS) {
        int plain = plain_character((unsigned char)*text);
        size_t bytes = text_utf8_length(text);
        text += bytes > 0 ? bytes : 1;
        if (plain != ' ' || length > 0) {
            name.text[length++] = (char)(in_capitals ? toupper(plain) : plain);
        }
    }
    while (length > 0 && name.text[length - 1] == ' ') {
        name.text[--length] = '\0';
    }
    return name;
}

/* Only the inertial axes of `sol` have a standard name. A body's turning axes are not the ITRF or
 * the IAU's, since its pole does not move. */
static const char *frame_name(const chart *plot, frame_kind axes) {
    if (axes == FRAME_FIXED) {
        return "BODY_FIXED";
    }
    return plot->is_real ? "EME2000" : "SYSTEM_INERTIAL";
}

static void write_header(buffer *out, const chart *plot, double calendar) {
    buffer_append_text(out, "CCSDS_OEM_VERS = 2.0\n");
    if (!plot->is_real) {
        buffer_append_text(out, "COMMENT The bodies and axes are the save's own, not those of the "
                                "solar system.\n");
    }
    if (isnan(plot->clock.epoch)) {
        buffer_append_text(out, "COMMENT The save has no epoch. Its time 0 is written as "
                                "2000-01-01T00:00:00.\n");
    }
    if (plot->arcs.items->frame.axes == FRAME_FIXED) {
        buffer_append_text(out, "COMMENT BODY_FIXED axes turn with the centre, at a steady rate "
                                "about their z axis.\n");
    }
    buffer_append_format(out, "CREATION_DATE = %s\nORIGINATOR = VESSELD\n",
                         calendar_date(calendar).text);
}

static void write_metadata(buffer *out, const chart *plot, const arc *stretch) {
    buffer_append_text(out, "\nMETA_START\n");
    buffer_append_format(out, "OBJECT_NAME = %s\n", name_of(plot->name, false).text);
    buffer_append_format(out, "OBJECT_ID = %s\n", plot->path.vessel);
    buffer_append_format(out, "CENTER_NAME = %s\n",
                         name_of(stretch->frame.origin->name, true).text);
    buffer_append_format(out, "REF_FRAME = %s\n", frame_name(plot, stretch->frame.axes));
    buffer_append_text(out, "TIME_SYSTEM = TDB\n");
    buffer_append_format(out, "START_TIME = %s\n", date_of(plot, arc_first(stretch)->time).text);
    buffer_append_format(out, "STOP_TIME = %s\n", date_of(plot, arc_last(stretch)->time).text);
    if (stretch->points.count > 1) {
        buffer_append_format(out, "INTERPOLATION = LAGRANGE\nINTERPOLATION_DEGREE = %zu\n",
                             arc_degree(stretch));
    }
    buffer_append_text(out, "META_STOP\n\n");
}

/* The standard allows 16 digits. */
static void write_vector(buffer *out, vec3 metres) {
    buffer_append_format(out, " % .15E % .15E % .15E", metres.x / METRES_PER_KILOMETRE,
                         metres.y / METRES_PER_KILOMETRE, metres.z / METRES_PER_KILOMETRE);
}

static void write_states(buffer *out, const chart *plot, const arc *stretch) {
    for (const waypoint *point = arc_first(stretch); point <= arc_last(stretch); point++) {
        buffer_append_text(out, date_of(plot, point->time).text);
        write_vector(out, vec3_tidy(point->seen.position));
        write_vector(out, vec3_tidy(point->seen.velocity));
        buffer_append_text(out, "\n");
    }
}

static status write_oem(export_job job, error *err) {
    TRY(export_check_dates(job.plot, has_date, err));
    write_header(job.out, job.plot, job.calendar);
    for (size_t i = 0; i < job.plot->arcs.count; i++) {
        write_metadata(job.out, job.plot, &job.plot->arcs.items[i]);
        write_states(job.out, job.plot, &job.plot->arcs.items[i]);
    }
    return buffer_check(job.out, err);
}

const export_format OEM_EXPORT = {".oem", "text/plain; charset=us-ascii", .needs = CHART_PATCHED,
                                  .write = write_oem};
