#include "service/save/frame.h"

#include <stdlib.h>
#include <string.h>

#include "schema/records/limits.h"
#include "service/motion/approach.h"
#include "service/save/inspect.h"
#include "service/world/state.h"
#include "storage/sql/heights.h"

typedef struct neighbour {
    const char *id;
    snapshot taken;
    state_vector own, seen; /* From its own body, and from the frame's. */
    double distance;
} neighbour;

typedef struct search {
    world *live;
    view_frame axes;
    vec3 centre;
    double range;
    LIST_OF(neighbour) found;
    arena *memory;
} search;

static status locate(const search *around, const vessel_record *record, neighbour *place,
                     error *err) {
    const body *origin = NULL;
    *place = (neighbour){.id = record->id};
    TRY(snapshot_take(around->live, record, around->live->now, &place->taken, around->memory, err));
    place->own = snapshot_state(&place->taken);
    place->seen = state_express(&place->taken, place->own, around->axes, &origin);
    place->distance = vec3_length(vec3_subtract(place->seen.position, around->centre));
    return STATUS_OK;
}

static status consider(search *around, vessel_list records, error *err) {
    for (const vessel_record *each = records.items; each < records.items + records.count; each++) {
        if (each->docked_to || path_is_gone(&each->anchor.path)) {
            continue;
        }
        neighbour place;
        TRY(locate(around, each, &place, err));
        if (place.distance <= around->range) {
            TRY(ARENA_GROW(around->memory, around->found, err));
            around->found.items[around->found.count++] = place;
        }
    }
    return STATUS_OK;
}

static int compare_neighbours(const void *a, const void *b) {
    const neighbour *first = a;
    const neighbour *second = b;
    int order = (first->distance > second->distance) - (first->distance < second->distance);
    return order ? order : strcmp(first->id, second->id);
}

/* A vessel that follows a kernel can be found twice, and sorting brings the two together. */
static void sort_and_thin(search *around) {
    neighbour *items = around->found.items;
    size_t kept = 0;
    if (around->found.count > 1) {
        qsort(items, around->found.count, sizeof *items, compare_neighbours);
    }
    for (size_t i = 0; i < around->found.count; i++) {
        if (kept == 0 || strcmp(items[kept - 1].id, items[i].id) != 0) {
            items[kept++] = items[i];
        }
    }
    around->found.count = kept;
}

static status find_neighbours(search *around, error *err) {
    world *live = around->live;
    double radius = vec3_length(around->centre);
    vessel_list records;
    TRY(store_list_in_bubbles(live->records, &records, around->memory, err));
    TRY(consider(around, records, err));
    for (size_t i = 0; i < live->planets.bodies.count; i++) {
        const body *planet = &live->planets.bodies.items[i];
        shell near;
        if (approach_shell(around->axes.origin, (shell){radius, radius}, planet, around->range,
                           &near)) {
            TRY(store_list_in_shell(live->records, planet->name, near.least, near.most, &records,
                                    around->memory, err));
            TRY(consider(around, records, err));
        }
    }
    sort_and_thin(around);
    return STATUS_OK;
}

static status describe_vessel(const search *around, const neighbour *place, frame_vessel *view,
                              error *err) {
    pose at = track_pose(&place->taken.track, place->taken.time);
    *view = (frame_vessel){.id = place->id,
                           .distance = place->distance,
                           .simulation = place->taken.simulation,
                           .motion = {.position = place->seen.position,
                                      .velocity = place->seen.velocity,
                                      .rotation = at.rotation,
                                      .angular_velocity = track_spin(&place->taken.track, &at)}};
    page found;
    TRY(inspect_islands(around->live, place->id, (page_query){.limit = MOST_PARTS}, &found,
                        around->memory, err));
    TRY(ARENA_NEW(around->memory, view->islands.items, found.count, err));
    state_vector shift = state_vector_subtract(place->seen, place->own);
    for (const island_view *each = found.items; view->islands.count < found.count; each++) {
        view->islands.items[view->islands.count++] =
            (frame_island){each->island.id,
                           each->island.center_of_mass,
                           {.position = vec3_add(each->position, shift.position),
                            .velocity = vec3_add(each->velocity, shift.velocity),
                            .rotation = each->rotation,
                            .angular_velocity = each->angular_velocity}};
    }
    return STATUS_OK;
}

/* Leaves the origin null if the vessel has no place. */
static status centre_on(search *around, const char *id, error *err) {
    vessel_record *record = NULL;
    neighbour place;
    TRY(world_read_stub(around->live, id, &record, around->memory, err));
    TRY(locate(around, record, &place, err));
    if (vec3_is_finite(place.own.position)) {
        around->axes.origin = place.taken.track.body;
        around->centre = place.own.position;
    }
    return STATUS_OK;
}

status frame_describe(world *live, const char *near, double within, frame_view *frame,
                      arena *memory, error *err) {
    search around = {live, view_frame_default(live), .range = within, .memory = memory};
    *frame = (frame_view){.time = live->now, .near = near};
    TRY(world_check_ready(live, err));
    TRY(timeline_date(world_timeline(live), live->now, &frame->utc, memory, err));
    TRY(ARENA_NEW(memory, frame->vessels.items, MOST_FRAME_VESSELS, err));
    TRY(centre_on(&around, near, err));
    if (!around.axes.origin) {
        return STATUS_OK;
    }
    frame->body = around.axes.origin->name;
    TRY(find_neighbours(&around, err));
    size_t count =
        around.found.count < MOST_FRAME_VESSELS ? around.found.count : MOST_FRAME_VESSELS;
    for (size_t i = 0; i < count; i++) {
        TRY(describe_vessel(&around, &around.found.items[i], &frame->vessels.items[i], err));
    }
    frame->vessels.count = count;
    frame->omitted = (int64_t)(around.found.count - count);
    return STATUS_OK;
}
