#include "tools/packaging/guides/offers.h"

#include "schema/base/embedded.h"
#include "schema/base/text.h"
#include "schema/records/event.h"

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

extern const embedded_file BUILTIN_SYSTEMS[];

typedef struct offer {
    const char *name, *start;
    void (*add_words)(buffer *out, const char *help); /* May be null. */
} offer;

static void add_event_types(buffer *out, const char *help) {
    (void)help;
    for (size_t i = 0; i < EVENT_CHOICE.count; i++) {
        if (EVENT_CHOICE.choices[i]) {
            buffer_append_format(out, " %s", EVENT_CHOICE.choices[i]);
        }
    }
}

static void add_systems(buffer *out, const char *help) {
    (void)help;
    for (const embedded_file *file = BUILTIN_SYSTEMS; file->name; file++) {
        buffer_append_format(out, " %.*s", (int)strcspn(file->name, "."), file->name);
    }
}

/* The help begins with the choices, as in "a, b (the default) or c, which is slow". */
static void add_listed_choices(buffer *out, const char *help) {
    bool wanted = true;
    bool last = false;
    while (*help && (wanted || !last)) {
        size_t length = *help == '(' ? strcspn(help, ")") : strcspn(help, " ,:;");
        if (strncmp(help, "or ", strlen("or ")) == 0) {
            wanted = last = true;
        } else if (wanted) {
            buffer_append_format(out, " %.*s", (int)length, help);
            wanted = false;
        }
        help += length;
        help += strspn(help, "):;");
        wanted = wanted || (*help == ',' && !last);
        help += strspn(help, ", ");
    }
}

/* The help ends with the items, as in "what to add: a, b, c[.NAME]". */
static void add_listed_items(buffer *out, const char *help) {
    for (const char *item = strchr(help, ':'); item; item = strchr(item, ',')) {
        item += 1 + strspn(item + 1, " ");
        buffer_append_format(out, " %.*s", (int)strcspn(item, " ,["), item);
    }
}

static const offer OFFERS[] = {
    {"SAVE", "saves", NULL},
    {"DIR", "folders", NULL},
    {"FILE", "files", NULL},
    {"SOURCE", "files", NULL},
    {"DEST", "files", NULL},
    {"DESIGN", "files", NULL},
    {"BACKUP", "files", NULL},
    {"NAME|FILE", "files", add_systems},
    {"METHOD", "words GET POST PUT PATCH DELETE", NULL},
    {"TYPE", "words", add_event_types},
    {"TYPES", "list none", add_event_types},
    {"LIST", "list", add_listed_items},
    {"FORMAT", "words", add_listed_choices},
    {"FRAME", "words", add_listed_choices},
    {"LEVEL", "words", add_listed_choices},
    {"MODE", "words", add_listed_choices},
};

static void write_offer(buffer *out, const char *name, const char *help) {
    for (size_t i = 0; i < COUNT_OF(OFFERS); i++) {
        if (text_equal(OFFERS[i].name, name)) {
            buffer_append_text(out, OFFERS[i].start);
            if (OFFERS[i].add_words) {
                OFFERS[i].add_words(out, help);
            }
            return;
        }
    }
    buffer_append_text(out, "words");
}

void offer_for_flag(buffer *out, const flag *option) {
    write_offer(out, option->value, option->help);
}

/* An operand's name is its first run of capitals: SAVE in "[SAVE]" and in "SAVE|--all". */
void offer_for_operand(buffer *out, const command *chosen, size_t index) {
    const char *start = chosen->operands + strcspn(chosen->operands, NAME_LETTERS);
    for (size_t i = 0; i < index; i++) {
        start += strcspn(start, " ");
        start += strcspn(start, NAME_LETTERS);
    }
    char name[ID_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strspn(start, NAME_LETTERS), start);
    write_offer(out, name, "");
}
