/* What lets docking be undone. Each part and edge of an absorbed vessel remembers its home: whose
 * it is, and its id and place there. That is set once, however often its carrier is absorbed in
 * turn, so vessels can leave in any order and get back the very numbers that they came with. */
#ifndef SERVICE_VESSEL_HOMES_H
#define SERVICE_VESSEL_HOMES_H

#include "service/vessel/section.h"

/* Records the vessel `id` as the home of all that has none. */
status homes_record(structure_record *structure, const char *id, arena *memory, error *err);

/* Tells the section in the design axes of `leader`, which is the home of some of its parts. */
void homes_restore_axes(section *parts, const char *leader);

/* Makes all whose home is the vessel `id` the structure's own. */
void homes_forget(structure_record *structure, const char *id);

/* Lists the vessels that are home to some of `parts`, in order of their first parts. */
status homes_list(part_list parts, text_list *vessels, arena *memory, error *err);

/* Returns the part's pose in its home, which it must have. */
transform part_home_pose(const part_record *part);

#endif
