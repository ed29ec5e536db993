#include "api/report/outline.h"

#include <inttypes.h>

#include "api/report/phrases.h"
#include "schema/base/terminal.h"
#include "schema/base/units.h"

/* No name, however long, makes a line longer. */
enum { MOST_LINE_COLUMNS = 400 };

/* Lines are written in `line` and then kept. As with a buffer, a failure is checked at the end. */
typedef struct composer {
    const report_record *report;
    buffer line;
    arena *memory;
    bool failed;
} composer;

/* Returns the line, made safe to show, and starts the next. All of an outline's text passes here.
 */
static const char *keep(composer *work) {
    buffer safe = {0};
    terminal_append(&safe, buffer_text(&work->line), MOST_LINE_COLUMNS);
    const char *text = arena_text(work->memory, buffer_text(&safe), safe.length);
    work->failed = work->failed || !text || safe.failure || work->line.failure;
    buffer_release(&safe);
    buffer_clear(&work->line);
    return text ? text : "";
}

static status keep_note(composer *work, outline_section *section, error *err) {
    const char *note = keep(work);
    if (note[0]) {
        TRY(ARENA_GROW(work->memory, section->notes, err));
        section->notes.items[section->notes.count++] = note;
    }
    return STATUS_OK;
}

static outline_row row_of(composer *work, const report_item *item) {
    double now = work->report->time;
    outline_row row = {.severity = item->severity, .offset = item->event.time - now};
    phrase_offset(&work->line, row.offset);
    row.when = keep(work);
    buffer_append_text(&work->line, item->summary);
    if (item->count > 1) {
        buffer_append_format(&work->line, " (%" PRId64 " times, the %s ", item->count,
                             item->furthest > now ? "last" : "first");
        phrase_offset(&work->line, item->furthest - now);
        buffer_append_text(&work->line, ")");
    }
    row.what = keep(work);
    phrase_time(&work->line, work->report, item->event.time, item->event.utc);
    row.at = keep(work);
    phrase_wall_time(&work->line, item->wall_time);
    row.wall = keep(work);
    return row;
}

static status add_rows(composer *work, report_items items, severity gravest, severity mildest,
                       outline_section *section, error *err) {
    for (size_t i = 0; i < items.count; i++) {
        if (items.items[i].severity >= gravest && items.items[i].severity <= mildest) {
            TRY(ARENA_GROW(work->memory, section->rows, err));
            section->rows.items[section->rows.count++] = row_of(work, &items.items[i]);
        }
    }
    return STATUS_OK;
}

/* Adds the digest's items from `gravest` to `mildest`, and counts what they leave out. */
static status add_digest(composer *work, const report_digest *digest, severity gravest,
                         severity mildest, outline_section *section, error *err) {
    TRY(add_rows(work, digest->items, gravest, mildest, section, err));
    phrase_unlisted(&work->line, digest, gravest, mildest);
    return keep_note(work, section, err);
}

static status outline_trouble(composer *work, outline_section *section, error *err) {
    const report_forecast *forecast = &work->report->forecast;
    quantity_text reach = units_rough_duration(forecast->to - work->report->time, 2);
    quantity_text horizon = units_rough_duration(forecast->horizon, 2);
    section->title = "Trouble ahead";
    TRY(add_digest(work, &forecast->digest, SEVERITY_LOSS, SEVERITY_TROUBLE, section, err));
    if (forecast->stopped_by != FORECAST_WHOLE) {
        buffer_append_format(&work->line, "Looked ahead only %s of %s: %s.", reach.text,
                             horizon.text,
                             forecast->error ? forecast->error : "more would be too much work");
    } else if (section->rows.count > 0) {
        buffer_append_format(&work->line, "Looked ahead %s.", reach.text);
    }
    return keep_note(work, section, err);
}

static status outline_past(composer *work, outline_section *section, error *err) {
    const report_record *report = work->report;
    buffer_append_text(&work->line, "What happened");
    if (report->since < report->time) {
        buffer_append_format(&work->line, " in the last %s",
                             units_rough_duration(report->time - report->since, 2).text);
    }
    section->title = keep(work);
    TRY(add_digest(work, &report->past, SEVERITY_LOSS, SEVERITY_NOTICE, section, err));
    TRY(add_digest(work, &report->past, SEVERITY_ROUTINE, SEVERITY_ROUTINE, section, err));
    phrase_expendable(&work->line, &report->past);
    buffer_append_text(&work->line, report->past.events == 0 ? "Nothing." : "");
    return keep_note(work, section, err);
}

static status outline_coming(composer *work, outline_section *section, error *err) {
    const report_digest *foreseen = &work->report->forecast.digest;
    section->title = "Coming up";
    TRY(add_digest(work, foreseen, SEVERITY_NOTICE, SEVERITY_NOTICE, section, err));
    phrase_expendable(&work->line, foreseen);
    return keep_note(work, section, err);
}

static status outline_deadlines(composer *work, outline_section *section, error *err) {
    const report_record *report = work->report;
    section->title = "Later deadlines";
    TRY(add_rows(work, report->deadlines, SEVERITY_LOSS, SEVERITY_ROUTINE, section, err));
    if (report->more_deadlines > 0) {
        buffer_append_format(&work->line, "Not listed: %s.",
                             units_count((double)report->more_deadlines, "later one").text);
    }
    return keep_note(work, section, err);
}

static status outline_facts(composer *work, outline *page, error *err) {
    static const struct {
        const char *label;
        void (*phrase)(buffer *out, const report_record *report);
    } FACTS[] = {{"Fleet", phrase_fleet},
                 {"Funds", phrase_funds},
                 {"Contracts", phrase_contracts},
                 {"Crew", phrase_crew},
                 {"Clock", phrase_clock}};
    for (size_t i = 0; i < COUNT_OF(FACTS); i++) {
        FACTS[i].phrase(&work->line, work->report);
        const char *text = keep(work);
        if (text[0]) {
            TRY(ARENA_GROW(work->memory, page->facts, err));
            page->facts.items[page->facts.count++] = (outline_fact){FACTS[i].label, text};
        }
    }
    return STATUS_OK;
}

static void measure(const report_record *report, outline *page) {
    page->gravest = SEVERITY_NOTICE;
    page->behind = isnan(report->since) ? 0 : report->time - report->since;
    page->ahead = report->forecast.to - report->time;
    for (const outline_section *section = page->sections; section < page->sections + SECTION_COUNT;
         section++) {
        for (size_t i = 0; i < section->rows.count; i++) {
            const outline_row *row = &section->rows.items[i];
            page->gravest = row->severity < page->gravest ? row->severity : page->gravest;
            page->behind = fmax(page->behind, -row->offset);
        }
    }
}

static status compose(composer *work, outline *page, error *err) {
    const report_record *report = work->report;
    buffer_append_text(&work->line, report->name && report->name[0] ? report->name : report->save);
    page->title = keep(work);
    page->headline = report->headline;
    phrase_time(&work->line, report, report->time, report->utc);
    page->time = keep(work);
    TRY(outline_trouble(work, &page->sections[SECTION_TROUBLE], err));
    TRY(outline_past(work, &page->sections[SECTION_PAST], err));
    TRY(outline_coming(work, &page->sections[SECTION_COMING], err));
    TRY(outline_deadlines(work, &page->sections[SECTION_DEADLINES], err));
    TRY(outline_facts(work, page, err));
    measure(report, page);
    return ALLOCATED(!work->failed, err);
}

status outline_of(const report_record *report, outline *page, arena *memory, error *err) {
    composer work = {.report = report, .memory = memory};
    *page = (outline){0};
    status result = compose(&work, page, err);
    buffer_release(&work.line);
    return result;
}
