/* The report as one page. Mail clients drop much of CSS and all of SVG, so the layout is tables,
 * the colours are plain values, and the timeline repeats what the rows say. */
#include "api/markup.h"
#include "api/report/formats.h"
#include "api/report/phrases.h"

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"" REPORT_POLICY "\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta name=\"color-scheme\" content=\"light dark\">\n";

static const char STYLE[] =
    "<style>\n"
    "body{margin:0;background:#fbfaf7;color:#1d232b;"
    "font:16px/1.45 system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif}\n"
    ".page{max-width:720px;margin:0 auto;padding:28px 18px 40px;overflow-wrap:anywhere}\n"
    "h1{margin:0;font-size:28px;line-height:1.2}\n"
    "h2{margin:30px 0 6px;font-size:17px}\n"
    "p{margin:8px 0 0}\n"
    "table{width:100%;border-collapse:collapse}\n"
    "th,td{padding:9px 0;border-top:1px solid #e2dfd7;text-align:left;vertical-align:top}\n"
    "th{width:124px;padding-right:12px;white-space:nowrap;font-weight:600}\n"
    "svg{display:block;margin-top:22px;overflow:visible}\n"
    "line{stroke:#b9b5aa;stroke-width:2}\n"
    "circle{fill:currentColor;stroke:#fbfaf7;stroke-width:1.5}\n"
    "text{fill:currentColor;font-size:12px}\n"
    ".headline{margin-top:18px;padding:12px 16px;border-left:4px solid;border-radius:4px;"
    "background:#f0eee7;font-size:18px;font-weight:600}\n"
    ".quiet{color:#5f6772}\n"
    ".quiet{font-size:13px}\n"
    ".loss{color:#b3261e}.trouble{color:#935500}.notice{color:#20639b}\n"
    ".stem{stroke-width:1}\n"
    "@media (max-width:480px){th,td{display:block}th{width:auto;padding-bottom:0}"
    "td{padding-top:0;border:0}}\n"
    "@media (prefers-color-scheme:dark){\n"
    "body{background:#14181d;color:#e4e7eb}\n"
    "th,td{border-color:#2b323b}line{stroke:#4a535f}circle{stroke:#14181d}\n"
    ".headline{background:#1e242c}.quiet{color:#9aa3af}\n"
    ".loss{color:#ff8a80}.trouble{color:#f2b95c}.notice{color:#82b8ea}}\n"
    "</style>\n";

/* [%] Of the timeline's width, when there is both a past and a future. */
static const double PAST_SHARE = 30;

/* An outline's text reaches the page only through this. */
static void enclose(buffer *out, const char *before, const char *text, const char *after) {
    buffer_append_text(out, before);
    markup_append(out, text);
    buffer_append_text(out, after);
}

static const char *class_of(severity rank) {
    return SEVERITY_CHOICE.choices[rank];
}

/* Returns the place [%] of a time on the timeline, whose two sides have scales of their own. */
static double place_of(const outline *page, double offset) {
    double present = page->ahead > 0 ? PAST_SHARE : 100;
    present = page->behind > 0 ? present : 0;
    if (offset < 0) {
        return present * (1 + offset / page->behind);
    }
    return offset > 0 ? present + (100 - present) * offset / page->ahead : present;
}

static void write_label(buffer *out, const outline *page, double offset) {
    double place = place_of(page, offset);
    const char *anchor = place < 100 ? "middle" : "end";
    buffer_append_format(out,
                         "<line x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%d\" y2=\"44\"/>"
                         "<text class=\"quiet\" x=\"%.2f%%\" y=\"60\" text-anchor=\"%s\">",
                         place, place, offset == 0 ? 0 : 36, place, place > 0 ? anchor : "start");
    phrase_offset(out, offset);
    buffer_append_text(out, "</text>\n");
}

/* The graver a row, the higher its mark. */
static int top_of(const outline_row *row) {
    return 7 + 11 * (int)row->severity;
}

static void write_stem(buffer *out, double place, const outline_row *row) {
    buffer_append_format(out,
                         "<line class=\"stem\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%d\" y2=\"40\"/>\n",
                         place, place, top_of(row));
}

static void write_mark(buffer *out, double place, const outline_row *row) {
    buffer_append_format(out, "<circle class=\"%s\" cx=\"%.2f%%\" cy=\"%d\" r=\"5.5\">",
                         class_of(row->severity), place, top_of(row));
    enclose(out, "<title>", row->when, ": ");
    enclose(out, "", row->what, "</title></circle>\n");
}

static void write_layer(buffer *out, const outline *page,
                        void (*draw)(buffer *out, double place, const outline_row *row)) {
    for (size_t s = 0; s < SECTION_DEADLINES; s++) {
        for (size_t i = 0; i < page->sections[s].rows.count; i++) {
            const outline_row *row = &page->sections[s].rows.items[i];
            draw(out, place_of(page, row->offset), row);
        }
    }
}

static void write_timeline(buffer *out, const outline *page) {
    size_t marks = 0;
    for (size_t s = 0; s < SECTION_DEADLINES; s++) {
        marks += page->sections[s].rows.count;
    }
    if (marks == 0 || page->behind + page->ahead < 1) {
        return;
    }
    buffer_append_text(out, "<svg width=\"100%\" height=\"64\" aria-hidden=\"true\">\n"
                            "<line x1=\"0\" x2=\"100%\" y1=\"40\" y2=\"40\"/>\n");
    write_label(out, page, 0);
    if (page->behind > 0) {
        write_label(out, page, -page->behind);
    }
    if (page->ahead > 0) {
        write_label(out, page, page->ahead);
    }
    write_layer(out, page, write_stem); /* First, so that none crosses a mark. */
    write_layer(out, page, write_mark);
    buffer_append_text(out, "</svg>\n");
}

static void write_row(buffer *out, const outline_row *row) {
    const char *rank = class_of(row->severity);
    bool lost = row->severity == SEVERITY_LOSS;
    buffer_append_format(out, "<tr><th scope=\"row\" class=\"%s\">", rank);
    enclose(out, "", row->when, "</th>\n");
    enclose(out, lost ? "<td><b>" : "<td>", row->what, lost ? "</b>\n" : "\n");
    enclose(out, "<div class=\"quiet\">at ", row->at, row->wall[0] ? " &middot; " : "");
    enclose(out, "", row->wall, "</div></td></tr>\n");
}

static void write_section(buffer *out, const outline_section *section) {
    if (section->rows.count + section->notes.count > 0) {
        enclose(out, "<h2>", section->title, "</h2>\n");
    }
    buffer_append_text(out, section->rows.count > 0 ? "<table>\n" : "");
    for (size_t i = 0; i < section->rows.count; i++) {
        write_row(out, &section->rows.items[i]);
    }
    buffer_append_text(out, section->rows.count > 0 ? "</table>\n" : "");
    for (size_t i = 0; i < section->notes.count; i++) {
        enclose(out, "<p class=\"quiet\">", section->notes.items[i], "</p>\n");
    }
}

void report_write_html(buffer *out, const outline *page) {
    buffer_append_text(out, HEAD);
    enclose(out, "<title>", page->title, ": ");
    enclose(out, "", page->headline, "</title>\n");
    buffer_append_text(out, STYLE);
    enclose(out, "</head>\n<body>\n<div class=\"page\">\n<h1>", page->title, "</h1>\n");
    enclose(out, "<p class=\"quiet\">Save time ", page->time, "</p>\n");
    buffer_append_format(out, "<p class=\"headline %s\">", class_of(page->gravest));
    enclose(out, "", page->headline, "</p>\n");
    write_timeline(out, page);
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        write_section(out, &page->sections[i]);
    }
    buffer_append_text(out, "<h2>Standing</h2>\n<table>\n");
    for (size_t i = 0; i < page->facts.count; i++) {
        enclose(out, "<tr><th scope=\"row\">", page->facts.items[i].label, "</th>");
        enclose(out, "<td>", page->facts.items[i].text, "</td></tr>\n");
    }
    buffer_append_text(out, "</table>\n</div>\n</body>\n</html>\n");
}
