#include "service/report/wording.h"

#include <string.h>

#include "schema/base/buffer.h"
#include "service/report/kinds.h"
#include "service/world/residents.h"
#include "storage/sql/vessels.h"

/* How messages begin, and the same after "will". */
static const struct {
    const char *past, *future;
} VERBS[] = {
    {"began ", "begin "},
    {"broke ", "break "},
    {"completed ", "complete "},
    {"could not ", "fail to "},
    {"docked ", "dock "},
    {"entered ", "enter "},
    {"failed ", "fail "},
    {"had ", "have "},
    {"hit ", "hit "},
    {"is ", "be "},
    {"landed ", "land "},
    {"left ", "leave "},
    {"lifted ", "lift "},
    {"lost ", "lose "},
    {"met ", "meet "},
    {"missed ", "miss "},
    {"ran ", "run "},
    {"splashed ", "splash "},
    {"stopped ", "stop "},
    {"undocked ", "undock "},
    {"was ", "be "},
};

static void append_verb(buffer *out, const char **clause, tense when) {
    for (size_t i = 0; when == TENSE_FUTURE && i < COUNT_OF(VERBS); i++) {
        size_t length = strlen(VERBS[i].past);
        if (strncmp(*clause, VERBS[i].past, length) == 0) {
            buffer_append_format(out, "will %s", VERBS[i].future);
            *clause += length;
            return;
        }
    }
}

/* Returns where `word` first stands alone in `text`, or null. */
static const char *find_word(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        char after = at[strlen(word)];
        if ((at == text || at[-1] == ' ') && (after == '\0' || after == ' ' || after == ',')) {
            return at;
        }
    }
    return NULL;
}

static status name_vessel(world *live, const char *id, const char **name, arena *memory,
                          error *err) {
    vessel_record *stored = NULL;
    TRY(store_find_vessel(live->records, id, &stored, memory, err));
    *name = stored && stored->name && stored->name[0] ? stored->name : id;
    return STATUS_OK;
}

/* Appends `clause`, with the name of the event's second vessel in place of its id. */
static status append_naming(world *live, const event_record *event, const char *clause, buffer *out,
                            arena *memory, error *err) {
    const char *id = event->other ? event->other : event->absorbed;
    const char *place = id ? find_word(clause, id) : NULL;
    if (place) {
        const char *name = NULL;
        TRY(name_vessel(live, id, &name, memory, err));
        buffer_append_format(out, "%.*s%s", (int)(place - clause), clause, name);
        clause = place + strlen(id);
    }
    buffer_append_text(out, clause);
    return STATUS_OK;
}

/* Its message is the player's own text, and no clause. */
static void append_alarm(const event_record *event, const char *subject, buffer *out) {
    buffer_append_format(out, "%s%s%s: %s", event->type == EVENT_ALARM ? "Alarm" : "Planned",
                         subject ? " for " : "", subject ? subject : "", event->message);
}

/* A crash is one item for two events, and names both. */
static void append_crash(const event_record *event, const char *subject, tense when, buffer *out) {
    buffer_append_format(out, "%s %s destroyed by an impact on %s at %.0f m/s", subject,
                         when == TENSE_PAST ? "was" : "will be", event->body, event->speed);
}

static status append_sentence(world *live, const event_record *event, tense when, buffer *out,
                              arena *memory, error *err) {
    const char *subject = event->vessel_name;
    if (event->vessel && (!subject || !subject[0])) {
        TRY(name_vessel(live, event->vessel, &subject, memory, err));
    }
    if (event->type == EVENT_ALARM || event->type == EVENT_MANEUVER) {
        append_alarm(event, subject, out);
    } else if (event->type == EVENT_FUNDS_EMPTY) {
        buffer_append_format(out, "The funds %s out", when == TENSE_PAST ? "ran" : "will run");
    } else if (event->type == EVENT_DESTROYED && subject && event->body && !isnan(event->speed)) {
        append_crash(event, subject, when, out);
    } else {
        const char *clause = event->message;
        buffer_append_format(out, "%s ", subject ? subject : "You");
        append_verb(out, &clause, when);
        TRY(append_naming(live, event, clause, out, memory, err));
    }
    if (event->contract && fabs(event->amount) > 0) {
        buffer_append_format(out, " (%s%s funds)", event->amount > 0 ? "+" : "",
                             units_funds(event->amount).text);
    }
    return buffer_check(out, err);
}

status wording_summarize(world *live, report_items items, tense when, arena *memory, error *err) {
    for (size_t i = 0; i < items.count; i++) {
        report_item *item = &items.items[i];
        buffer text = {0};
        status result = append_sentence(live, &item->event, when, &text, memory, err);
        item->summary = arena_text(memory, buffer_text(&text), text.length);
        buffer_release(&text);
        TRY(result);
        TRY(ALLOCATED(item->summary, err));
    }
    return STATUS_OK;
}

/* Returns the first item that is at least as grave as `rank`, or null. */
static const report_item *first_item(const report_digest *digest, severity rank) {
    for (size_t i = 0; i < digest->items.count; i++) {
        if (digest->items.items[i].severity <= rank) {
            return &digest->items.items[i];
        }
    }
    return NULL;
}

static void append_past(const report_digest *past, buffer *out) {
    for (size_t i = 0; i < past->counts.count; i++) {
        const report_tally *tally = &past->counts.items[i];
        if (tally->severity == SEVERITY_LOSS && tally->count > tally->expendable) {
            buffer_append_format(out, "%s%s", out->length ? ", " : "",
                                 kind_count(tally->type, tally->count - tally->expendable).text);
        }
    }
    if (out->length == 0) {
        bool troubled = first_item(past, SEVERITY_TROUBLE) != NULL;
        buffer_append_text(out, troubled ? "Some trouble, but no losses" : "No losses");
    }
}

static void append_future(const report_record *report, buffer *out) {
    const report_item *trouble = first_item(&report->forecast.digest, SEVERITY_TROUBLE);
    const report_item *loss = first_item(&report->forecast.digest, SEVERITY_LOSS);
    if (trouble && trouble != loss) {
        buffer_append_format(out, " Next trouble in %s.",
                             units_rough_duration(trouble->event.time - report->time, 2).text);
    }
    if (loss) {
        buffer_append_format(out, " Next loss in %s.",
                             units_rough_duration(loss->event.time - report->time, 2).text);
    }
    if (!trouble && report->forecast.to > report->time) {
        buffer_append_format(out, " No trouble in the next %s.",
                             units_rough_duration(report->forecast.to - report->time, 2).text);
    } else if (!trouble) {
        buffer_append_text(out, " No forecast.");
    }
}

status wording_headline(report_record *report, arena *memory, error *err) {
    buffer text = {0};
    append_past(&report->past, &text);
    buffer_append_text(&text, ".");
    /* A debt raises no further event, however it grows. */
    buffer_append_text(&text,
                       report->funds && report->funds->now < 0 ? " Funds are overdrawn." : "");
    append_future(report, &text);
    report->headline = text.failure ? NULL : arena_text(memory, text.bytes, text.length);
    buffer_release(&text);
    return ALLOCATED(report->headline, err);
}
