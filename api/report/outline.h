/* A report in words, and not yet laid out, so that its text and its page say the same. */
#ifndef API_REPORT_OUTLINE_H
#define API_REPORT_OUTLINE_H

#include "schema/records/report.h"

/* In all of these, text is on one line and free of control characters, and empty if there is none
 * to give. It is not escaped for HTML. */
typedef struct outline_row {
    severity severity;
    double offset;    /* [s] From the present. */
    const char *when; /* "in 3d 4h" */
    const char *what;
    const char *at;   /* The save time, and the date. */
    const char *wall; /* When a running clock comes to it. */
} outline_row;

typedef struct outline_section {
    const char *title;
    LIST_OF(outline_row) rows;
    text_list notes;
} outline_section;

typedef struct outline_fact {
    const char *label, *text;
} outline_fact;

enum { SECTION_TROUBLE, SECTION_PAST, SECTION_COMING, SECTION_DEADLINES, SECTION_COUNT };

typedef struct outline {
    const char *title, *headline, *time;
    severity gravest;
    double behind, ahead;                    /* [s] How far the past and the forecast reach. */
    outline_section sections[SECTION_COUNT]; /* One with no rows and no notes is left out. */
    LIST_OF(outline_fact) facts;
} outline;

status outline_of(const report_record *report, outline *page, arena *memory, error *err);

#endif
