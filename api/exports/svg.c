/* A picture of the path that needs no other file: a map, and beside it the events and close-ups of
 * the first encounters. */
#include <ctype.h>

#include "api/exports/formats.h"
#include "api/exports/picture/map.h"
#include "api/markup.h"
#include "schema/base/units.h"
#include "schema/base/utc.h"

/* [px] */
enum {
    MARGIN = 32,
    GAP = 16,
    TITLE_LINE = 54,
    SUBTITLE_LINE = 80,
    MAP_TOP = 100,
    MAP_HEIGHT = PAGE_HEIGHT - MARGIN - MAP_TOP,
    SIDE_WIDTH = 312,
    SIDE_LEFT = PAGE_WIDTH - MARGIN - SIDE_WIDTH,
    CLOSE_UP_HEIGHT = 300,
    PAIRED_HEIGHT = 210,
    ROW_HEIGHT = 40,
    ROW_INDENT = 32,
    LINE_HEIGHT = 16
};

enum { MOST_CLOSE_UPS = 2, TITLE_COLUMNS = 60, SUBTITLE_COLUMNS = 150, ROW_COLUMNS = 36 };

static quantity_text time_text(const chart *plot, double time) {
    char date[UTC_TEXT_SIZE];
    bool is_dated = !isnan(plot->clock.epoch) && utc_format(plot->clock.epoch + time, date);
    return is_dated ? units_date(date) : units_duration(time);
}

static status write_heading(export_job job, error *err) {
    const chart *plot = job.plot;
    view_frame frame = plot->arcs.items->frame;
    const char *subtitle =
        arena_format(job.memory, "From %s to %s · relative to %s, in %s axes",
                     time_text(plot, arc_first(plot->arcs.items)->time).text,
                     time_text(plot, arc_last(&plot->arcs.items[plot->arcs.count - 1])->time).text,
                     frame.origin->name, frame.axes == FRAME_FIXED ? "its turning" : "inertial");
    TRY(ALLOCATED(subtitle, err));
    buffer_append_format(job.out,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                         "viewBox=\"0 0 %d %d\" role=\"img\" "
                         "font-family=\"system-ui, 'Segoe UI', Helvetica, Arial, sans-serif\">\n"
                         "<title>",
                         PAGE_WIDTH, PAGE_HEIGHT, PAGE_WIDTH, PAGE_HEIGHT);
    markup_append_shown(job.out, plot->name, TERMINAL_ANY_WIDTH);
    buffer_append_text(job.out, "</title>\n");
    map_define(job.out);
    buffer_append_text(job.out,
                       "<rect width=\"100%\" height=\"100%\" fill=\"" PAGE_COLOUR "\"/>\n");
    pen_text(job.out, (spot){MARGIN, TITLE_LINE},
             "font-size=\"28\" font-weight=\"600\" fill=\"" TEXT_COLOUR "\"", plot->name,
             TITLE_COLUMNS);
    pen_text(job.out, (spot){MARGIN, SUBTITLE_LINE}, "font-size=\"15\" fill=\"" QUIET_COLOUR "\"",
             subtitle, SUBTITLE_COLUMNS);
    return STATUS_OK;
}

/* Gives "Burn started", or "From Kerbin to Mun". */
static const char *event_title(const event_record *event, arena *memory) {
    if (event->type == EVENT_SOI_CHANGE && event->from && event->to) {
        return arena_format(memory, "From %s to %s", event->from, event->to);
    }
    const char *about = event->resource ? event->resource : "";
    char *title = arena_format(memory, "%s%s%s", EVENT_CHOICE.choices[event->type],
                               about[0] ? ": " : "", about);
    for (size_t i = 0; title && EVENT_CHOICE.choices[event->type][i]; i++) {
        title[i] = (char)(title[i] == '_' ? ' ' : title[i]);
    }
    if (title) {
        title[0] = (char)toupper((unsigned char)title[0]);
    }
    return title;
}

static status write_events(export_job job, const story *told, error *err) {
    double line = MAP_TOP + LINE_HEIGHT;
    for (size_t i = 0; i < told->listed; i++) {
        const event_record *event = told->events[i];
        const char *title = event_title(event, job.memory);
        TRY(ALLOCATED(title, err));
        pen_badge(job.out, (spot){SIDE_LEFT + BADGE_RADIUS, line}, i + 1, story_colour(event));
        pen_text(job.out, (spot){SIDE_LEFT + ROW_INDENT, line},
                 "font-size=\"14\" fill=\"" TEXT_COLOUR "\"", title, ROW_COLUMNS);
        pen_text(job.out, (spot){SIDE_LEFT + ROW_INDENT, line + LINE_HEIGHT}, QUIET_TEXT,
                 time_text(job.plot, event->time).text, ROW_COLUMNS);
        line += ROW_HEIGHT;
    }
    if (told->listed < told->all_events) {
        buffer_append_format(job.out,
                             "<text x=\"%d\" y=\"%g\" " QUIET_TEXT ">and %zu more</text>\n",
                             SIDE_LEFT + ROW_INDENT, line, told->all_events - told->listed);
    }
    return STATUS_OK;
}

static status write_close_up(export_job job, const story *told, const encounter *stay, box area,
                             error *err) {
    lens view = lens_fit(stay->first, stay->last, true, area);
    const char *caption = arena_format(job.memory, "Lowest altitude %s",
                                       units_distance(fmax(0, stay->altitude)).text);
    TRY(ALLOCATED(caption, err));
    map_draw(job.out, told, &view, caption);
    return STATUS_OK;
}

static status write_svg(export_job job, error *err) {
    const chart *plot = job.plot;
    story told = story_of(plot);
    size_t close_ups =
        told.encounter_count < MOST_CLOSE_UPS ? told.encounter_count : MOST_CLOSE_UPS;
    size_t height = close_ups > 1 ? PAIRED_HEIGHT : CLOSE_UP_HEIGHT;
    size_t rows = (MAP_HEIGHT - close_ups * (height + GAP) - LINE_HEIGHT) / ROW_HEIGHT;
    told.listed = told.event_count < rows ? told.event_count : rows;
    double right = close_ups + told.listed > 0 ? SIDE_LEFT - MARGIN : PAGE_WIDTH - MARGIN;
    lens whole = lens_fit(plot->arcs.items, &plot->arcs.items[plot->arcs.count - 1], false,
                          (box){MARGIN, MAP_TOP, right - MARGIN, MAP_HEIGHT});
    TRY(write_heading(job, err));
    map_draw(job.out, &told, &whole, NULL);
    TRY(write_events(job, &told, err));
    for (size_t i = 0; i < close_ups; i++) {
        size_t top = PAGE_HEIGHT - MARGIN + GAP - (close_ups - i) * (height + GAP);
        box area = {SIDE_LEFT, (double)top, SIDE_WIDTH, (double)height};
        TRY(write_close_up(job, &told, &told.encounters[i], area, err));
    }
    buffer_append_text(job.out, "</svg>\n");
    return buffer_check(job.out, err);
}

const export_format SVG_EXPORT = {".svg", "image/svg+xml; charset=utf-8",
                                  .policy = "default-src 'none'; frame-ancestors 'none'",
                                  .needs = CHART_DRAWN, .write = write_svg};
