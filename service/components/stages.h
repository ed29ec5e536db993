/* Stages. A vessel keeps no count of them: its next is the lowest number that any of its components
 * has and has not fired, so staging goes on rightly in each piece of a split, and after docking. */
#ifndef SERVICE_COMPONENTS_STAGES_H
#define SERVICE_COMPONENTS_STAGES_H

#include "service/components/component.h"

/* Returns the next stage, or NO_INTEGER. Parts marked in `gone`, which may be null, have none. */
int64_t stages_next(const assembly *built, const bool *gone);

/* Gives the edges that firing `stage` will let go of. */
status stages_find_cuts(const assembly *built, int64_t stage, index_list *edges, arena *memory,
                        error *err);

/* Fires its components, and cuts nothing. `memory` must last as long as the assembly. */
status stages_fire(assembly *built, int64_t stage, arena *memory, error *err);

/* Flies a design's stages on paper, up to MOST_STAGES of them. This uses `built` up. */
status stages_compute(const save_record *save, assembly *built, stage_list *stages, arena *memory,
                      error *err);

#endif
