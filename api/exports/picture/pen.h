/* SVG's elements, and labels that keep out of each other's way. Style is in attributes, so the
 * picture needs nothing from its Content-Security-Policy. */
#ifndef API_EXPORTS_PICTURE_PEN_H
#define API_EXPORTS_PICTURE_PEN_H

#include "api/exports/picture/lens.h"
#include "schema/base/buffer.h"

#define PAGE_COLOUR "#0b101c"
#define SKY_COLOUR "#101829"
#define RULE_COLOUR "#2b3854"
#define TEXT_COLOUR "#e9eef8"
#define QUIET_COLOUR "#94a3bf"
#define PATH_COLOUR "#5ec8ff"
#define ENCOUNTER_COLOUR "#ffc266"

#define QUIET_TEXT "font-size=\"13\" fill=\"" QUIET_COLOUR "\""

/* [px] */
enum { PAGE_WIDTH = 1200, PAGE_HEIGHT = 800, BADGE_RADIUS = 10, CELL_SIZE = 4 };

typedef struct pen {
    buffer *out;
    box area; /* That labels stay in. */
    bool taken[PAGE_HEIGHT / CELL_SIZE][PAGE_WIDTH / CELL_SIZE];
} pen;

/* Each `style` is the program's own attributes. */
void pen_circle(buffer *out, spot centre, double radius, const char *style);
void pen_text(buffer *out, spot at, const char *style, const char *text, size_t most_columns);
void pen_badge(buffer *out, spot centre, size_t number, const char *colour);

/* Each keeps labels off a part of the page. */
void pen_claim(pen *ink, box taken);
void pen_claim_line(pen *ink, spot from, spot to);

/* Each writes beside a mark of `radius`, with a line to it if need be; or if there is no room, not
 * at all. */
void pen_label(pen *ink, spot mark, double radius, const char *text, const char *colour);
void pen_number(pen *ink, spot mark, size_t number, const char *colour);

#endif
