/* CZML, for Cesium: a packet for the document, one for the vessel, and one for each body that it
 * visits. Each arc is an interval of its own, so that no polynomial spans a burn. */
#include <stdio.h>

#include "api/exports/formats.h"
#include "api/markup.h"
#include "schema/base/utc.h"
#include "schema/codec/writer.h"

/* The first packet must have this id. */
#define DOCUMENT_ID "document"

/* Time 0 of a save that has no epoch. */
#define FIRST_DATE "2000-01-01"

/* [s] How long the whole span takes to play. */
static const double PLAYING_TIME = 60;

/* [s] Dates are rounded, so an interval may end a little past its last point. */
static const double DATE_SLACK = 0.001;

static const char POINT[] = "{\"pixelSize\":8,\"color\":{\"rgba\":[255,255,255,255]}}";
static const char PATH[] =
    "{\"width\":2,\"material\":{\"solidColor\":{\"color\":{\"rgba\":[94,200,255,255]}}}}";
static const char GROUND[] = "{\"solidColor\":{\"color\":{\"rgba\":[120,135,160,255]}}}";

typedef struct date_text {
    char text[UTC_TEXT_SIZE];
} date_text;

/* Cesium counts a position's seconds from `from` on atomic clocks, so every date must too. */
static date_text date_of(const chart *plot, double time) {
    double start = plot->clock.epoch + plot->path.from, elapsed = time - plot->path.from;
    if (isnan(start)) {
        utc_parse(FIRST_DATE, &start, &(error){0});
        elapsed = time;
    }
    date_text date;
    utc_format(utc_after(start, elapsed), date.text);
    return date;
}

static bool has_date(const chart *plot, double time) {
    return date_of(plot, time).text[0];
}

static void write_interval(json_writer *writer, const chart *plot, double start, double end) {
    char interval[2 * UTC_TEXT_SIZE];
    snprintf(interval, sizeof interval, "%s/%s", date_of(plot, start).text,
             date_of(plot, end).text);
    writer_text(writer, interval);
}

static void write_number(json_writer *writer, const char *key, double value) {
    writer_key(writer, key);
    writer_number(writer, value);
}

static void write_raw(json_writer *writer, const char *key, const char *json) {
    writer_key(writer, key);
    writer_raw(writer, json);
}

static void begin_member(json_writer *writer, const char *key) {
    writer_key(writer, key);
    writer_begin_object(writer);
}

static void write_vector(json_writer *writer, vec3 v) {
    writer_number(writer, v.x);
    writer_number(writer, v.y);
    writer_number(writer, v.z);
}

static const char *frame_name(const chart *plot) {
    return plot->arcs.items->frame.axes == FRAME_FIXED ? "FIXED" : "INERTIAL";
}

static void write_document(json_writer *writer, const chart *plot) {
    double start = arc_first(plot->arcs.items)->time;
    double end = arc_last(&plot->arcs.items[plot->arcs.count - 1])->time;
    writer_begin_object(writer);
    writer_member(writer, "id", DOCUMENT_ID);
    writer_member(writer, "name", plot->name);
    writer_member(writer, "version", "1.0");
    begin_member(writer, "clock");
    writer_key(writer, "interval");
    write_interval(writer, plot, start, end);
    writer_member(writer, "currentTime", date_of(plot, start).text);
    write_number(writer, "multiplier", fmax(1, round((end - start) / PLAYING_TIME)));
    writer_member(writer, "range", "LOOP_STOP");
    writer_member(writer, "step", "SYSTEM_CLOCK_MULTIPLIER");
    writer_end_object(writer);
    writer_end_object(writer);
}

/* Writes one interval for each run of arcs that meet, in a list if there are several. */
static void write_availability(json_writer *writer, const chart *plot) {
    const arc *first = plot->arcs.items, *last = first + plot->arcs.count - 1;
    bool is_listed = false;
    double start = arc_first(first)->time;
    writer_key(writer, "availability");
    for (const arc *stretch = first; stretch < last; stretch++) {
        if (arc_last(stretch)->time < arc_first(stretch + 1)->time - DATE_SLACK) {
            if (!is_listed) {
                writer_begin_array(writer);
            }
            is_listed = true;
            write_interval(writer, plot, start, arc_last(stretch)->time);
            start = arc_first(stretch + 1)->time;
        }
    }
    write_interval(writer, plot, start, arc_last(last)->time);
    if (is_listed) {
        writer_end_array(writer);
    }
}

/* These two write the places of `planet`, or if that is null of the vessel. */
static void write_arc(json_writer *writer, const chart *plot, const arc *stretch,
                      const body *planet) {
    writer_begin_object(writer);
    if (plot->arcs.count > 1) {
        writer_key(writer, "interval");
        write_interval(writer, plot, arc_first(stretch)->time, arc_last(stretch)->time);
    }
    writer_member(writer, "epoch", date_of(plot, plot->path.from).text);
    writer_member(writer, "referenceFrame", frame_name(plot));
    writer_member(writer, "interpolationAlgorithm", "LAGRANGE");
    write_number(writer, "interpolationDegree", CHART_DEGREE);
    writer_member(writer, "backwardExtrapolationType", "EXTRAPOLATE");
    write_number(writer, "backwardExtrapolationDuration", DATE_SLACK);
    writer_member(writer, "forwardExtrapolationType", "EXTRAPOLATE");
    write_number(writer, "forwardExtrapolationDuration", DATE_SLACK);
    writer_key(writer, "cartesian");
    writer_begin_array(writer);
    for (const waypoint *point = arc_first(stretch); point <= arc_last(stretch); point++) {
        state_vector state =
            planet ? chart_place_body(stretch->frame, planet, point->time) : point->seen;
        writer_number(writer, point->time - plot->path.from);
        write_vector(writer, state.position);
    }
    writer_end_array(writer);
    writer_end_object(writer);
}

static void write_position(json_writer *writer, const chart *plot, const body *planet) {
    writer_key(writer, "position");
    if (plot->arcs.count == 1) {
        write_arc(writer, plot, plot->arcs.items, planet);
        return;
    }
    writer_begin_array(writer);
    for (size_t i = 0; i < plot->arcs.count; i++) {
        write_arc(writer, plot, &plot->arcs.items[i], planet);
    }
    writer_end_array(writer);
}

static void write_label(json_writer *writer, const char *text) {
    begin_member(writer, "label");
    writer_member(writer, "text", text);
    writer_member(writer, "font", "14px sans-serif");
    writer_member(writer, "horizontalOrigin", "LEFT");
    write_raw(writer, "pixelOffset", "{\"cartesian2\":[12,0]}");
    writer_end_object(writer);
}

/* Cesium shows a name and a label as text, but a description as HTML. */
static status write_description(json_writer *writer, const chart *plot, error *err) {
    buffer html = {0};
    buffer_append_text(&html, "<p>");
    markup_append_shown(&html, plot->name, TERMINAL_ANY_WIDTH);
    buffer_append_text(&html, ", relative to ");
    markup_append_shown(&html, plot->arcs.items->frame.origin->name, TERMINAL_ANY_WIDTH);
    buffer_append_text(&html, ".</p>");
    writer_member(writer, "description", buffer_text(&html));
    status result = buffer_check(&html, err);
    buffer_release(&html);
    return result;
}

/* No vessel's id has a slash, so these ids and the bodies' are never another's. */
static status write_vessel(json_writer *writer, const chart *plot, error *err) {
    const char *id = plot->path.vessel;
    writer_begin_object(writer);
    writer_member(writer, "id", text_equal(id, DOCUMENT_ID) ? "vessel/" DOCUMENT_ID : id);
    writer_member(writer, "name", plot->name);
    TRY(write_description(writer, plot, err));
    write_availability(writer, plot);
    write_label(writer, plot->name);
    write_raw(writer, "point", POINT);
    write_raw(writer, "path", PATH);
    write_position(writer, plot, NULL);
    writer_end_object(writer);
    return STATUS_OK;
}

static void write_sphere(json_writer *writer, double radius) {
    begin_member(writer, "ellipsoid");
    begin_member(writer, "radii");
    writer_key(writer, "cartesian");
    writer_begin_array(writer);
    write_vector(writer, (vec3){radius, radius, radius});
    writer_end_array(writer);
    writer_end_object(writer);
    write_raw(writer, "material", GROUND);
    writer_end_object(writer);
}

static status write_body(json_writer *writer, const chart *plot, const body *planet, arena *memory,
                         error *err) {
    const char *id = arena_format(memory, "body/%s", planet->name);
    TRY(ALLOCATED(id, err));
    writer_begin_object(writer);
    writer_member(writer, "id", id);
    writer_member(writer, "name", planet->name);
    write_label(writer, planet->name);
    write_sphere(writer, planet->radius);
    if (planet == plot->arcs.items->frame.origin) {
        write_raw(writer, "position", "{\"cartesian\":[0,0,0]}");
    } else {
        write_position(writer, plot, planet);
    }
    writer_end_object(writer);
    return STATUS_OK;
}

/* Cesium has its own Earth at the centre. */
static bool is_shown(const chart *plot, const body *planet) {
    if (planet == plot->arcs.items->frame.origin) {
        return !plot->is_real || !text_equal(planet->name, "Earth");
    }
    return chart_visits(plot, planet);
}

static status write_czml(export_job job, error *err) {
    const chart *plot = job.plot;
    json_writer writer = {.out = job.out};
    TRY(export_check_dates(plot, has_date, err));
    writer_begin_array(&writer);
    write_document(&writer, plot);
    TRY(write_vessel(&writer, plot, err));
    for (size_t i = 0; i < plot->planets->bodies.count; i++) {
        const body *planet = &plot->planets->bodies.items[i];
        if (planet->radius > 0 && is_shown(plot, planet)) {
            TRY(write_body(&writer, plot, planet, job.memory, err));
        }
    }
    writer_end_array(&writer);
    buffer_append_text(job.out, "\n");
    return buffer_check(job.out, err);
}

const export_format CZML_EXPORT = {".czml", "application/json", .needs = CHART_CENTRED,
                                   .write = write_czml};
