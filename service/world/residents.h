/* The inside of a world, for the rest of service/: which vessels are in memory, and what they have
 * done since the last commit. */
#ifndef SERVICE_WORLD_RESIDENTS_H
#define SERVICE_WORLD_RESIDENTS_H

#include "schema/base/name_map.h"
#include "schema/base/text.h"
#include "schema/records/event.h"
#include "service/world/almanac.h"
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
    crew_list lost_crew;
    vessel_detail *retired; /* Replaced, and kept for whatever still points into them. */
} journal;

struct world {
    store *records; /* Null in a prediction, where only the residents move. */
    store *library; /* For reading alone: the same, or that of the world that is predicted. */
    const world *original; /* That world, whose residents may be ahead of the store. */
    char id[ID_SIZE];
    world_def def;
    bool packed_only; /* In a prediction of a path: no vessel wakes. */
    planets planets;
    arena planets_memory;
    almanac daylight;
    size_t kernel_count; /* How many the save listed when `planets` was built. */
    int64_t generation;  /* The store's, then. */
    double epoch;        /* As save_epoch gives it. */
    error *unready;      /* If not null, why nothing can be moved or placed: a kernel is missing. */

    save_record save;
    arena save_memory;
    double now;
    int64_t next_step; /* The first grid step that has not been taken. */
    int64_t work_left; /* What predictions may still cost in this transaction. */
    journal journal;
    struct agenda *agenda; /* Of the career, once that is needed. */
    bool parts_pending;    /* Parts may have been written that another connection cannot yet see. */
    bool altered;          /* The residents may differ from what is committed. */

    name_map by_id;
    vessel_array residents;
    vessel_array listed; /* Loaded or changed since the last commit. */
    vessel_queue due;

    /* Kept by watch.c and step/: */
    bool unwatched; /* During an import, while the observers may not have arrived. */
    bool observers_known, bubbles_known, neighbours_known;
    vessel_array observers, physical, awake; /* By id. */
    vessel_queue looks;
    struct radar *radar; /* Null unless the observers have a crowd about them. */
    bool stepping;       /* The looks of the step in hand are still to come. */
    int64_t crowd_step;  /* Before this grid step no sleeping vessel can come near another. */
    struct step_arrays *step;
    struct prefetcher *slow_lane;
    world *foreseen; /* The last prediction of a bubble, which serves all its vessels. */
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

/* Gives the stub of the vessel `id` as it was last stored, or STATUS_NOT_FOUND. It refuses one
 * that is damaged. */
status world_read_stub(world *live, const char *id, vessel_record **record, arena *memory,
                       error *err);

/* Gives the resident with the id of `record`, making it from `record` if there is none. */
status residents_admit(world *live, const vessel_record *record, vessel **resident, error *err);

/* Gives the vessel `id`, reading it from the store if need be, or STATUS_NOT_FOUND. For one that
 * is damaged it gives the stand-in. */
status residents_find(world *live, const char *id, vessel **resident, error *err);

/* Frees a resident. The store keeps it. */
void residents_evict(world *live, vessel *craft);

/* Has the next commit consider whether `craft` is still needed. */
status residents_list(world *live, vessel *craft, error *err);

/* Has the next commit store it too. */
status residents_mark_changed(world *live, vessel *craft, error *err);

/* Assembles a vessel's parts and graph: its detail's, or else the stored ones. */
status residents_assemble(world *live, const vessel_record *record, assembly *built, arena *memory,
                          error *err);

/* Brings the parts and graph into memory, if they are not and it has any. */
status residents_load_detail(world *live, vessel *craft, error *err);

/* The same, with the rig. */
status residents_load_rig(world *live, vessel *craft, error *err);

/* Sees that they will be in memory, by way of the slow lane where it can. */
status residents_expect(world *live, vessel *craft, error *err);

/* Gives the vessel other parts, or with null none, to be stored at the next flush. */
void residents_replace_detail(world *live, vessel *craft, vessel_detail *detail);

/* Logs `event` with a message from a printf pattern. Its text is copied. */
status journal_log(world *live, event_record event, error *err, const char *pattern, ...)
    PRINTF_LIKE(4, 5);

/* Logs an event at the vessel's body, with a speed over it. `what` leads up to the body's name. */
status journal_log_at_body(world *live, const vessel *craft, event_kind type, double speed,
                           const char *what, error *err);

/* Logs that the vessel is now about `to`, unless it was already. */
status journal_log_sphere_change(world *live, const vessel *craft, const body *to, error *err);

/* Ends the vessel's present anchor at `time` and keeps it as history. The caller then changes it.
 */
status journal_close_anchor(world *live, vessel *craft, double time, error *err);

#endif
