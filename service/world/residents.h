/* The inside of a world, for the rest of service/: which vessels are in memory, and what they have
 * done since the last commit. */
#ifndef SERVICE_WORLD_RESIDENTS_H
#define SERVICE_WORLD_RESIDENTS_H

#include "physics/rigid/step.h"
#include "schema/base/name_map.h"
#include "schema/base/text.h"
#include "schema/records/event.h"
#include "service/world/queue.h"
#include "service/world/world.h"

typedef struct closed_segment {
    const char *vessel;
    segment_record segment;
} closed_segment;

/* What has happened since the last commit. In a prediction it is the answer. */
typedef struct journal {
    arena memory;
    event_list events;
    LIST_OF(closed_segment) segments;
} journal;

/* The flat arrays of a physics step, by awake vessel. */
typedef struct step_arrays {
    arena memory;
    rigid_body *bodies;
    const track **tracks;
    stress_model **stresses;
    const conic **orbits; /* Two for each vessel, as are the next two: the step's start and end. */
    double *times;
    state_vector *references;
    size_t capacity;
} step_arrays;

struct world {
    store *records; /* Null in a prediction, where the residents are all that exists. */
    char id[ID_SIZE];
    world_def def;
    bool packed_only; /* In a prediction of a path: no vessel wakes. */
    planets planets;
    arena planets_memory;
    size_t kernel_count; /* How many the save listed when `planets` was built. */
    double epoch;        /* As save_epoch gives it. */
    error *unready;      /* If not null, why nothing can be moved or placed: a kernel is missing. */

    save_record save;
    arena save_memory;
    double now;
    int64_t next_step; /* The first grid step that has not been taken. */
    int64_t work_left; /* What predictions may still cost in this transaction. */
    journal journal;
    bool altered; /* The residents may differ from what is committed. */

    name_map by_id;
    vessel_array residents;
    vessel_array listed; /* Loaded or changed since the last commit. */
    vessel_queue due;

    /* Kept by watch.c and flight.c: */
    bool unwatched; /* During an import, while the observers may not have arrived. */
    bool observers_known, neighbours_known;
    vessel_array observers, awake; /* By id. */
    vessel_queue looks;
    step_arrays step;
};

/* Builds the planets from `system`, which must last, with the kernels that the save lists. */
status world_set_system(world *live, const system_record *system, error *err);

/* Sees that the save's kernels have `spice_id`, listing more of the loaded ones if need be. */
status world_pin_kernels(world *live, int64_t spice_id, error *err);

/* Sets the save's time, with every grid step up to it counted as taken. */
void world_set_time(world *live, double time);

/* Writes what changed to the store, inside the transaction, and evicts what is no longer needed. */
status world_flush(world *live, error *err);

part_source world_part_source(const world *live);

/* Gives the next id of the form PREFIX-N. The caller checks that nothing has it. */
status world_generate_id(world *live, const char *prefix, const char **id, error *err);

/* Gives the stub of the vessel `id` as it was last stored, or STATUS_NOT_FOUND. */
status world_read_stub(world *live, const char *id, vessel_record **record, arena *memory,
                       error *err);

/* Gives the resident with the id of `record`, making it from `record` if there is none. */
status residents_admit(world *live, const vessel_record *record, vessel **resident, error *err);

/* Gives the vessel `id`, reading it from the store if need be, or STATUS_NOT_FOUND. */
status residents_find(world *live, const char *id, vessel **resident, error *err);

/* Frees a resident. The store keeps it. */
void residents_evict(world *live, vessel *craft);

/* Has the next commit consider whether `craft` is still needed. */
status residents_list(world *live, vessel *craft, error *err);

/* Has the next commit store it too. */
status residents_mark_changed(world *live, vessel *craft, error *err);

/* Reads and assembles a stored vessel's parts and graph. */
status residents_assemble(world *live, const vessel_record *record, assembly *built, arena *memory,
                          error *err);

/* Brings the parts and graph into memory, if they are not. A prediction does without. */
status residents_load_detail(world *live, vessel *craft, error *err);

/* Logs `event` with a message from a printf pattern. Its text is copied. */
status journal_log(world *live, event_record event, error *err, const char *pattern, ...)
    PRINTF_LIKE(4, 5);

/* Logs that the vessel is now about `to`, unless it was already. */
status journal_log_sphere_change(world *live, const vessel *craft, const body *to, error *err);

/* Ends the vessel's present anchor at `time` and keeps it as history. The caller then changes it.
 */
status journal_close_anchor(world *live, vessel *craft, double time, error *err);

#endif
