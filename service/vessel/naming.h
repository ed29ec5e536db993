/* Ids for parts, edges and effects that change vessel. Each wants the id that it has at home. If
 * that is taken it gets VESSEL.ID, and failing that a generated one. */
#ifndef SERVICE_VESSEL_NAMING_H
#define SERVICE_VESSEL_NAMING_H

#include "service/vessel/section.h"

/* Renames a section that becomes a vessel. The members whose home is `leader` choose first. */
status naming_restore(section *parts, const char *leader, arena *memory, error *err);

/* Renames a section of the vessel `id`, so that it shares no name with `kept`. */
status naming_make_way(section *parts, const char *id, const section *kept, arena *memory,
                       error *err);

#endif
