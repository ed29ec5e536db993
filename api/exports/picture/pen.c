#include "api/exports/picture/pen.h"

#include "api/markup.h"

enum { LABEL_COLUMNS = 40, RINGS = 7, DIRECTIONS = 8 };

/* [px] The font is the reader's, so the width of a column is a generous guess. */
static const double COLUMN_WIDTH = 7.4, LINE_HEIGHT = 17, BASELINE_DROP = 4.5;
static const double LABEL_GAP = 9, RING_SPACING = 12, MARK_ROOM = 3;

/* With both ends. */
typedef struct cell_range {
    size_t left, right, top, bottom;
} cell_range;

void pen_circle(buffer *out, spot centre, double radius, const char *style) {
    buffer_append_format(out, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\" %s/>\n", centre.x,
                         centre.y, radius, style);
}

void pen_text(buffer *out, spot at, const char *style, const char *text, size_t most_columns) {
    buffer_append_format(out, "<text x=\"%.1f\" y=\"%.1f\" %s>", at.x, at.y, style);
    markup_append_shown(out, text, most_columns);
    buffer_append_text(out, "</text>\n");
}

void pen_badge(buffer *out, spot centre, size_t number, const char *colour) {
    buffer_append_format(out,
                         "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" fill=\"%s\"/>"
                         "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\" font-size=\"12\" "
                         "font-weight=\"700\" fill=\"" PAGE_COLOUR "\">%zu</text>\n",
                         centre.x, centre.y, BADGE_RADIUS, colour, centre.x,
                         centre.y + BASELINE_DROP, number);
}

static size_t cell_at(double pixels, double limit) {
    return (size_t)(fmin(fmax(pixels, 0), limit - 1) / CELL_SIZE);
}

static cell_range cells_of(box area) {
    return (cell_range){cell_at(area.left, PAGE_WIDTH), cell_at(area.left + area.width, PAGE_WIDTH),
                        cell_at(area.top, PAGE_HEIGHT),
                        cell_at(area.top + area.height, PAGE_HEIGHT)};
}

void pen_claim(pen *ink, box taken) {
    cell_range cells = cells_of(taken);
    for (size_t row = cells.top; row <= cells.bottom; row++) {
        memset(&ink->taken[row][cells.left], true, cells.right - cells.left + 1);
    }
}

void pen_claim_line(pen *ink, spot from, spot to) {
    int steps = 1 + (int)(fmin(spot_distance(from, to), PAGE_WIDTH) / CELL_SIZE);
    for (int i = 0; i <= steps; i++) {
        double share = (double)i / steps;
        pen_claim(ink, box_around((spot){from.x + share * (to.x - from.x),
                                         from.y + share * (to.y - from.y)},
                                  0));
    }
}

static bool is_free(const pen *ink, box wanted) {
    cell_range cells = cells_of(wanted);
    for (size_t row = cells.top; row <= cells.bottom; row++) {
        if (memchr(&ink->taken[row][cells.left], true, cells.right - cells.left + 1)) {
            return false;
        }
    }
    box area = ink->area;
    return wanted.left >= area.left && wanted.left + wanted.width <= area.left + area.width &&
           wanted.top >= area.top && wanted.top + wanted.height <= area.top + area.height;
}

static void draw_leader(buffer *out, spot mark, spot way, double from, double to) {
    buffer_append_format(
        out,
        "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"" QUIET_COLOUR "\" stroke-opacity=\"0.6\"/>\n",
        mark.x + way.x * from, mark.y + way.y * from, mark.x + way.x * to, mark.y + way.y * to);
}

/* Claims the nearest free place of that size, and gives its centre. Of places as near, it takes
 * one on the side away from the area's middle, where a path seldom is. */
static bool find_room(pen *ink, spot mark, double radius, spot size, spot *centre) {
    static const int TURNS[DIRECTIONS] = {0, 1, -1, 2, -2, 3, -3, 4};
    const double eighth = radians(360.0 / DIRECTIONS);
    double outwards = round(atan2(mark.y - ink->area.top - ink->area.height / 2,
                                  mark.x - ink->area.left - ink->area.width / 2) /
                            eighth);
    for (int ring = 0; ring < RINGS; ring++) {
        double reach = radius + LABEL_GAP + ring * RING_SPACING;
        for (size_t i = 0; i < DIRECTIONS; i++) {
            double angle = (outwards + TURNS[i]) * eighth;
            spot way = {cos(angle), sin(angle)};
            *centre = (spot){mark.x + way.x * reach + round(way.x) * size.x / 2,
                             mark.y + way.y * reach + round(way.y) * size.y / 2};
            box wanted = {centre->x - size.x / 2, centre->y - size.y / 2, size.x, size.y};
            if (is_free(ink, wanted)) {
                pen_claim(ink, wanted);
                if (ring > 0) {
                    draw_leader(ink->out, mark, way, radius, reach);
                }
                return true;
            }
        }
    }
    return false;
}

void pen_label(pen *ink, spot mark, double radius, const char *text, const char *colour) {
    buffer scratch = {0};
    size_t columns = terminal_append(&scratch, text, LABEL_COLUMNS);
    buffer_release(&scratch);
    spot centre, size = {(double)columns * COLUMN_WIDTH, LINE_HEIGHT};
    if (find_room(ink, mark, radius, size, &centre)) {
        buffer_append_format(ink->out, "<g fill=\"%s\">", colour);
        pen_text(ink->out, (spot){centre.x, centre.y + BASELINE_DROP},
                 "font-size=\"13\" text-anchor=\"middle\"", text, LABEL_COLUMNS);
        buffer_append_text(ink->out, "</g>\n");
    }
}

void pen_number(pen *ink, spot mark, size_t number, const char *colour) {
    spot centre, size = {2 * BADGE_RADIUS, 2 * BADGE_RADIUS};
    if (find_room(ink, mark, MARK_ROOM, size, &centre)) {
        pen_badge(ink->out, centre, number, colour);
    }
}
