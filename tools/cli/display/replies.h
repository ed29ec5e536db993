/* From replies to what is printed. They are read as trees and not as records, so that a later
 * service's new fields and values pass through. */
#ifndef TOOLS_CLI_DISPLAY_REPLIES_H
#define TOOLS_CLI_DISPLAY_REPLIES_H

#include "schema/base/units.h"
#include "tools/cli/command.h"
#include "tools/cli/display/table.h"

/* Each gives a member of `object`, or null or NaN if either is missing. */
const char *member_text(const json_t *object, const char *key);
double member_number(const json_t *object, const char *key);
vec3 member_vector(const json_t *object, const char *key);

/* Gives the date at `date_key` if `object` has one, and else the time at `key` as a duration. */
quantity_text member_time(const json_t *object, const char *key, const char *date_key);

/* Appends a member's text, made safe to show. */
void member_append(buffer *out, const json_t *object, const char *key);

/* Stands for the situation of a vessel that has none. */
#define NO_PLACE "no place"
#define SET_ASIDE "damaged"

/* How the items of one kind become rows. */
typedef struct listing {
    const char *const *headings;
    void (*add_row)(table *grid, const json_t *item);
    const char *if_empty;
} listing;

extern const listing VESSEL_LISTING, EVENT_LISTING;

/* Prints the last reply: as it is with --json, and else as `describe` puts it. */
status reply_show(invocation *call, client *link,
                  void (*describe)(buffer *out, const json_t *reply), error *err);

/* Appends a table of the array `items`. */
void listing_append(const listing *kind, const json_t *items, buffer *out);

/* Calls `visit` on every item of the paged list at `target`. */
status pages_visit(client *link, const char *target, void (*visit)(json_t *item, void *context),
                   void *context, error *err);

/* Prints the whole of a paged list: as one page with --json, and else as a table. */
status pages_show(invocation *call, client *link, const char *target, const listing *kind,
                  error *err);

#endif
