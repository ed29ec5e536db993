/* Crew as clients take them on and move them. While they are aboard, their part has the truth about
 * them, and the store follows at the next flush. */
#ifndef SERVICE_CAREER_ROSTER_H
#define SERVICE_CAREER_ROSTER_H

#include "service/world/residents.h"

/* Checks a member against the save, and fills in their supplies and status. */
status roster_complete(const world *live, crew_record *member, arena *memory, error *err);

/* Gives the one of a vessel's `parts` that the member names, or else the first. */
status roster_find_part(part_list parts, const crew_record *member, part_record **part, error *err);

/* Stores a client's record in place of `old`, which is null for a new member. */
status roster_put(world *live, const crew_record *old, crew_record *member, arena *memory,
                  error *err);

/* Takes the member out of their part, if they are in one. The caller stores or deletes them. */
status roster_disembark(world *live, const crew_record *member, error *err);

/* Makes available all who are aboard a vessel that has its detail, and is about to be removed. */
status roster_recall(world *live, const vessel *craft, error *err);

/* Makes a record that of a member who is in no vessel. */
void roster_release(crew_record *member);

#endif
