#include "api/exports/picture/map.h"

#include "schema/base/units.h"

enum { ORBIT_POINTS = 240, CAPTION_COLUMNS = 40 };

/* [px] */
static const double LEAST_RADIUS = 2.5, MARK_RADIUS = 3.5, END_RADIUS = 6, LEAST_MOVE = 0.75;
static const double INSET = 14, STRIP_HEIGHT = 34, ROOM_FOR_A_NAME = 36, LEAST_ORBIT = 12;

/* Of the map's width. */
static const double LONGEST_BAR = 0.25;

typedef struct canvas {
    buffer *out;
    const story *told;
    const lens *view;
    pen ink;
} canvas;

typedef void (*body_painter)(canvas *map, const body *planet, spot centre);

void map_define(buffer *out) {
    static const char *const SHADES[][3] = {{"star", "#fff6d0", "#f5a93b"},
                                            {"air", "#3f79b8", "#16305a"},
                                            {"rock", "#8d94a3", "#3d4353"}};
    buffer_append_text(out, "<defs>\n");
    for (size_t i = 0; i < COUNT_OF(SHADES); i++) {
        buffer_append_format(out,
                             "<radialGradient id=\"%s\" cx=\"0.38\" cy=\"0.34\" r=\"0.75\">"
                             "<stop stop-color=\"%s\"/><stop offset=\"1\" stop-color=\"%s\"/>"
                             "</radialGradient>\n",
                             SHADES[i][0], SHADES[i][1], SHADES[i][2]);
    }
    buffer_append_text(out, "</defs>\n");
}

static spot place_of(const lens *view, const body *planet, double time) {
    return lens_project(view, chart_place_body(view->frame, planet, time).position);
}

static double radius_of(const lens *view, const body *planet) {
    return fmax(planet->radius * view->scale, LEAST_RADIUS);
}

static bool is_in_sight(const lens *view, spot centre, double radius) {
    return boxes_overlap(view->area, box_around(centre, radius));
}

/* A moon whose orbit is a speck would only hide its planet, and in turning axes none has one. */
static bool shows_moon(const lens *view, const body *moon) {
    double reach = spot_distance(view->origin, (spot){view->area.left, view->area.top}) +
                   hypot(view->area.width, view->area.height);
    return view->frame.axes != FRAME_FIXED && moon->range.most * view->scale > LEAST_ORBIT &&
           moon->range.least * view->scale < reach;
}

static void draw_orbit(canvas *map, const body *moon) {
    double start = arc_first(map->view->first)->time, period = conic_period(&moon->orbit);
    conic orbit = conic_from_state(moon->orbit.gm, body_state(moon, start), start);
    buffer_append_text(map->out, "<path fill=\"none\" stroke=\"" RULE_COLOUR "\" d=\"");
    for (int i = 0; i < ORBIT_POINTS; i++) {
        vec3 position = conic_state_at(&orbit, start + period * i / ORBIT_POINTS).position;
        spot at = lens_project(map->view, position);
        buffer_append_format(map->out, "%s%.1f %.1f", i == 0 ? "M" : "L", at.x, at.y);
    }
    buffer_append_text(map->out, "Z\"/>\n");
}

static void draw_body(canvas *map, const body *planet, spot centre) {
    double scale = map->view->scale, radius = radius_of(map->view, planet);
    bool is_met = planet != map->view->frame.origin && chart_visits(map->told->plot, planet);
    if (is_met && planet->soi * scale > 2 * radius && isfinite(planet->soi)) {
        pen_circle(map->out, centre, planet->soi * scale,
                   "fill=\"" ENCOUNTER_COLOUR "\" fill-opacity=\"0.04\" stroke=\"" ENCOUNTER_COLOUR
                   "\" stroke-opacity=\"0.35\" stroke-dasharray=\"3 5\"");
    }
    if (planet->air_radius * scale > radius + 1) {
        pen_circle(map->out, centre, planet->air_radius * scale,
                   "fill=\"#6fb1ff\" fill-opacity=\"0.16\"");
    }
    const char *style = planet->air_radius > 0 ? "fill=\"url(#air)\"" : "fill=\"url(#rock)\"";
    style = radius > LEAST_RADIUS ? style : "fill=\"" QUIET_COLOUR "\"";
    style = planet->record->luminosity > 0 ? "fill=\"url(#star)\"" : style;
    pen_circle(map->out, centre, radius, style);
    pen_claim(&map->ink, box_around(centre, radius < ROOM_FOR_A_NAME ? radius : 0));
}

/* A large body has its name on it, as near to its centre as is in sight. */
static void name_body(canvas *map, const body *planet, spot centre) {
    double radius = radius_of(map->view, planet);
    box area = map->view->area;
    spot inside = {fmin(fmax(centre.x, area.left + 2 * ROOM_FOR_A_NAME),
                        area.left + area.width - 2 * ROOM_FOR_A_NAME),
                   fmin(fmax(centre.y, area.top + INSET), area.top + area.height - INSET)};
    if (radius < ROOM_FOR_A_NAME) {
        pen_label(&map->ink, centre, radius, planet->name, TEXT_COLOUR);
    } else if (spot_distance(inside, centre) < radius - INSET) {
        pen_text(map->out, (spot){inside.x, inside.y + MARK_RADIUS},
                 "font-size=\"15\" text-anchor=\"middle\" fill=\"" TEXT_COLOUR "\"", planet->name,
                 CAPTION_COLUMNS);
    }
}

static void paint(canvas *map, const body *planet, double time, body_painter painter) {
    spot centre = place_of(map->view, planet, time);
    double radius = fmax(radius_of(map->view, planet), planet->air_radius * map->view->scale);
    if (planet->radius > 0 && is_in_sight(map->view, centre, radius)) {
        painter(map, planet, centre);
    }
}

/* A body is where the vessel passes lowest over it, or else where it is at the end. */
static void paint_bodies(canvas *map, body_painter painter) {
    const lens *view = map->view;
    const chart *plot = map->told->plot;
    const body *origin = view->frame.origin;
    double end = arc_last(view->last)->time;
    paint(map, origin, end, painter);
    if (view->is_close_up) {
        return;
    }
    for (size_t i = 0; i < map->told->encounter_count; i++) {
        const encounter *stay = &map->told->encounters[i];
        paint(map, stay->first->home, stay->time, painter);
    }
    for (size_t i = 0; i < origin->moon_count; i++) {
        if (shows_moon(view, origin->moons[i]) && !chart_visits(plot, origin->moons[i])) {
            paint(map, origin->moons[i], end, painter);
        }
    }
    for (const body *above = origin->parent; above; above = above->parent) {
        paint(map, above, end, painter);
    }
}

/* Points that are too far apart to join are drawn as dots. */
static void draw_arc(canvas *map, const arc *stretch) {
    const lens *view = map->view;
    bool is_away = body_common_ancestor(stretch->home, stretch->frame.origin) != stretch->home;
    spot drawn = {INFINITY, INFINITY};
    bool is_joined = false;
    buffer_append_format(map->out, "<path class=\"arc\" stroke=\"%s\" d=\"",
                         is_away ? ENCOUNTER_COLOUR : PATH_COLOUR);
    for (const waypoint *point = arc_first(stretch); point <= arc_last(stretch); point++) {
        spot at = lens_project(view, lens_state(view, point).position);
        if (point == arc_last(stretch) || spot_distance(at, drawn) >= LEAST_MOVE) {
            buffer_append_format(map->out, is_joined ? "L%.1f %.1f" : "M%.1f %.1fh0", at.x, at.y);
            pen_claim_line(&map->ink, is_joined ? drawn : at, at);
            drawn = at;
            is_joined = true;
        }
        is_joined = is_joined && point < arc_last(stretch) && lens_joins(view, point);
    }
    buffer_append_text(map->out, "\"/>\n");
}

static void draw_path(canvas *map) {
    buffer_append_text(map->out, "<g fill=\"none\" stroke-width=\"2\" stroke-linecap=\"round\" "
                                 "stroke-linejoin=\"round\">\n");
    for (const arc *stretch = map->view->first; stretch <= map->view->last; stretch++) {
        draw_arc(map, stretch);
    }
    buffer_append_text(map->out, "</g>\n");
}

/* A ring where it starts, and where it ends an arrow along its motion. */
static void draw_ends(canvas *map) {
    const lens *view = map->view;
    state_vector last = lens_state(view, arc_last(view->last));
    spot start = lens_follow(view, -INFINITY), end = lens_project(view, last.position);
    double heading =
        atan2(-vec3_dot(last.velocity, view->up), vec3_dot(last.velocity, view->right));
    pen_circle(map->out, start, END_RADIUS,
               "fill=\"none\" stroke=\"" TEXT_COLOUR "\" stroke-width=\"1.5\"");
    buffer_append_format(map->out,
                         "<path d=\"M8 0L-6 6L-3 0L-6 -6Z\" fill=\"" TEXT_COLOUR
                         "\" transform=\"translate(%.1f %.1f) rotate(%.1f)\"/>\n",
                         end.x, end.y, degrees(heading));
    pen_claim(&map->ink, box_around(start, END_RADIUS));
    pen_claim(&map->ink, box_around(end, END_RADIUS));
}

static bool shows_event(const lens *view, const event_record *event) {
    return !view->is_close_up || (event->time >= arc_first(view->first)->time &&
                                  event->time <= arc_last(view->last)->time);
}

static void mark_events(canvas *map) {
    for (size_t i = 0; i < map->told->event_count; i++) {
        const event_record *event = map->told->events[i];
        if (shows_event(map->view, event)) {
            spot at = lens_follow(map->view, event->time);
            buffer_append_format(map->out,
                                 "<circle class=\"event\" cx=\"%.1f\" cy=\"%.1f\" r=\"%g\" "
                                 "fill=\"%s\" stroke=\"" SKY_COLOUR "\"/>\n",
                                 at.x, at.y, MARK_RADIUS, story_colour(event));
            pen_claim(&map->ink, box_around(at, MARK_RADIUS));
        }
    }
}

static void number_events(canvas *map) {
    for (size_t i = 0; i < map->told->listed; i++) {
        const event_record *event = map->told->events[i];
        if (shows_event(map->view, event)) {
            pen_number(&map->ink, lens_follow(map->view, event->time), i + 1, story_colour(event));
        }
    }
}

/* Returns the largest of 1, 2 and 5 times a power of ten that is no more than `most`. */
static double round_length(double most) {
    double power = pow(10, floor(log10(most)));
    if (5 * power <= most) {
        return 5 * power;
    }
    return 2 * power <= most ? 2 * power : power;
}

static void draw_scale_bar(canvas *map) {
    enum { KILOMETRE = 1000 };
    box area = map->view->area;
    double metres = round_length(LONGEST_BAR * area.width / map->view->scale);
    double length = metres * map->view->scale;
    spot start = {area.left + INSET, area.top + area.height - INSET};
    buffer_append_format(map->out,
                         "<path class=\"scale\" d=\"M%.1f %.1fv5h%.2fv-5\" fill=\"none\" "
                         "stroke=\"" QUIET_COLOUR "\"/>\n"
                         "<text x=\"%.1f\" y=\"%.1f\" " QUIET_TEXT ">%s %s</text>\n",
                         start.x, start.y - 5, length, start.x + length + INSET / 2, start.y + 1,
                         units_funds(round(metres < KILOMETRE ? metres : metres / KILOMETRE)).text,
                         metres < KILOMETRE ? "m" : "km");
    pen_claim(&map->ink, (box){area.left, area.top + area.height - STRIP_HEIGHT, area.width / 2,
                               STRIP_HEIGHT});
}

/* An inner <svg> cuts off what is outside it. */
static void begin_frame(buffer *out, box area) {
    buffer_append_format(
        out,
        "<svg x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" viewBox=\"%g %g %g %g\">\n"
        "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"" SKY_COLOUR
        "\" stroke=\"" RULE_COLOUR "\" stroke-width=\"2\"/>\n",
        area.left, area.top, area.width, area.height, area.left, area.top, area.width, area.height,
        area.left, area.top, area.width, area.height);
}

void map_draw(buffer *out, const story *told, const lens *view, const char *caption) {
    canvas map = {out, told, view, {.out = out, .area = view->area}};
    const body *origin = view->frame.origin;
    box area = view->area;
    begin_frame(out, area);
    for (size_t i = 0; i < origin->moon_count && !view->is_close_up; i++) {
        if (shows_moon(view, origin->moons[i])) {
            draw_orbit(&map, origin->moons[i]);
        }
    }
    paint_bodies(&map, draw_body);
    draw_path(&map);
    mark_events(&map);
    draw_ends(&map);
    draw_scale_bar(&map);
    if (caption) {
        pen_text(out, (spot){area.left + INSET, area.top + STRIP_HEIGHT - INSET + 2},
                 "font-size=\"13\" fill=\"" ENCOUNTER_COLOUR "\"", caption, CAPTION_COLUMNS);
        pen_claim(&map.ink, (box){area.left, area.top, area.width, STRIP_HEIGHT});
    }
    paint_bodies(&map, name_body);
    number_events(&map);
    buffer_append_text(out, "</svg>\n");
}
