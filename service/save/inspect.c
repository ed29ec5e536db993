#include "service/save/inspect.h"

#include <inttypes.h>

#include "schema/records/limits.h"
#include "service/resources/amounts.h"
#include "service/save/paging.h"
#include "service/vessel/posture.h"
#include "service/world/state.h"
#include "service/world/work.h"
#include "storage/sql/history.h"
#include "storage/sql/structures.h"
#include "storage/sql/vessels.h"

static status read_query(const world *live, const state_query *query, double *time,
                         view_frame *frame, error *err) {
    TRY_UNDER(world_resolve_time(live, query->time, time, err), err, "/time");
    return view_frame_of(live, query->frame, frame, err);
}

static status describe_one(world *live, const vessel_record *record, double time, view_frame frame,
                           state_view *state, arena *memory, error *err) {
    snapshot taken;
    TRY_UNDER(snapshot_take(live, record, time, &taken, memory, err), err, "/time");
    TRY_UNDER(snapshot_require_place(&taken, record->id, err), err, "%s",
              err->status == STATUS_INVALID ? "/time" : "");
    TRY(almanac_lend(&live->daylight, record->id, &taken.track, err));
    return state_describe(&taken, snapshot_state(&taken), frame, state, memory, err);
}

status inspect_state(world *live, const char *id, const state_query *query, state_view *state,
                     arena *memory, error *err) {
    vessel_record *record = NULL;
    double time = 0;
    view_frame frame;
    TRY(world_read_stub(live, id, &record, memory, err));
    TRY(read_query(live, query, &time, &frame, err));
    return describe_one(live, record, time, frame, state, memory, err);
}

/* Gives a page of vessel_view with states at `time`, whose conics are solved in one batch. */
static status describe_page(world *live, page_query query, double time, view_frame frame,
                            page *result, arena *memory, error *err) {
    vessel_list found;
    TRY(store_list_vessels(live->records, query.cursor, query.limit + 1, &found, memory, err));
    page stubs = PAGE_BY_ID(found, vessel_record, id, query);
    vessel_view *views = NULL;
    snapshot *taken = NULL;
    state_vector *states = NULL;
    TRY(ARENA_NEW(memory, views, stubs.count, err));
    TRY(ARENA_NEW(memory, taken, stubs.count, err));
    TRY(ARENA_NEW(memory, states, stubs.count, err));
    size_t count = 0;
    for (const vessel_record *stub = found.items; stub < found.items + stubs.count; stub++) {
        if (count > 0 && live->work_left < PREDICTION_WORK_LIMIT / 2) {
            stubs.next = stub[-1].id; /* The rest get a page, and a limit, of their own. */
            break;
        }
        if (time >= snapshot_earliest(live, stub)) {
            TRY_UNDER(snapshot_take(live, stub, time, &taken[count], memory, err), err, "/time");
            views[count++].vessel = *stub;
        }
    }
    TRY(snapshot_states(live, taken, count, states, memory, err));
    for (size_t i = 0; i < count; i++) {
        TRY(state_describe(&taken[i], states[i], frame, &views[i].state, memory, err));
    }
    *result = (page){views, count, stubs.next};
    return STATUS_OK;
}

status inspect_vessels(world *live, page_query query, page *vessels, arena *memory, error *err) {
    return describe_page(live, query, live->now, view_frame_default(live), vessels, memory, err);
}

status inspect_states(world *live, const states_query *query, page *states, arena *memory,
                      error *err) {
    double time = 0;
    view_frame frame;
    listed_state *items = NULL;
    TRY(read_query(live, &query->state, &time, &frame, err));
    TRY(describe_page(live, query->page, time, frame, states, memory, err));
    TRY(ARENA_NEW(memory, items, states->count, err));
    const vessel_view *views = states->items;
    for (size_t i = 0; i < states->count; i++) {
        items[i] = (listed_state){views[i].vessel.id, views[i].state};
    }
    states->items = items;
    return STATUS_OK;
}

static status assemble(world *live, const char *id, vessel_record **record, assembly *built,
                       arena *memory, error *err) {
    TRY(world_read_stub(live, id, record, memory, err));
    track path;
    TRY(residents_assemble(live, *record, built, memory, err));
    TRY(track_of(&live->planets, &(*record)->anchor, &path, memory, err));
    return amounts_of_parts(&live->save, &path, live->now, built, memory, err);
}

status inspect_parts(world *live, const char *id, page_query query, page *parts, arena *memory,
                     error *err) {
    vessel_record *record = NULL;
    assembly built;
    TRY(assemble(live, id, &record, &built, memory, err));
    part_list all = built.structure.parts;
    for (size_t i = 0; i < all.count; i++) {
        all.items[i].traits = built.traits[i];
        if (!all.items[i].traits.resources.items) {
            TRY(ARENA_NEW(memory, all.items[i].traits.resources.items, 0, err));
        }
    }
    /* Each part spells out its catalogue mesh, so the page ends early once it holds enough. */
    TRY(page_of_array(all.items, all.count, sizeof *all.items, query, parts, memory, err));
    const part_record *first = parts->items;
    size_t triangles = 0;
    for (query.limit = 0; (size_t)query.limit < parts->count && triangles < MOST_TRIANGLES;) {
        triangles += first[query.limit++].traits.shape->triangles.count;
    }
    return page_of_array(all.items, all.count, sizeof *all.items, query, parts, memory, err);
}

status inspect_islands(world *live, const char *id, page_query query, page *islands, arena *memory,
                       error *err) {
    vessel_record *record = NULL;
    assembly built;
    state_view whole;
    island_view *views = NULL;
    rigid_motion *links = NULL;
    TRY(assemble(live, id, &record, &built, memory, err));
    TRY(describe_one(live, record, live->now, view_frame_default(live), &whole, memory, err));
    island_list all = built.structure.islands;
    TRY(ARENA_NEW(memory, views, all.count, err));
    TRY(ARENA_NEW(memory, links, all.count, err));
    if (all.count > 1) {
        posture_links(&built, whole.rotation, whole.angular_momentum, links);
    } else if (all.count == 1) {
        *links =
            (rigid_motion){.rotation = whole.rotation, .angular_velocity = whole.angular_velocity};
    }
    for (size_t i = 0; i < all.count; i++) {
        views[i] = (island_view){.island = all.items[i],
                                 .position = vec3_add(whole.position, links[i].position),
                                 .velocity = vec3_add(whole.velocity, links[i].velocity),
                                 .rotation = links[i].rotation,
                                 .angular_velocity = links[i].angular_velocity};
    }
    return page_of_array(views, all.count, sizeof *views, query, islands, memory, err);
}

status inspect_graph(world *live, const char *id, graph_record *result, arena *memory, error *err) {
    vessel_record *record = NULL;
    structure_record structure;
    TRY(world_read_stub(live, id, &record, memory, err));
    TRY(store_read_structure(live->records, id, &structure, memory, err));
    *result = structure.graph;
    return STATUS_OK;
}

status inspect_bodies(world *live, page_query query, page *bodies, arena *memory, error *err) {
    size_t count = live->planets.bodies.count;
    body_record *records = NULL;
    TRY(ARENA_NEW(memory, records, count, err));
    for (size_t i = 0; i < count; i++) {
        records[i] = *live->planets.bodies.items[i].record;
        records[i].soi = live->planets.bodies.items[i].soi;
    }
    return page_of_array(records, count, sizeof *records, query, bodies, memory, err);
}

status inspect_body_state(world *live, const char *name, const body_query *query,
                          body_state_view *state, arena *memory, error *err) {
    const body *planet = NULL;
    if (planets_find(&live->planets, name, &planet, err) != STATUS_OK) {
        return err->status = STATUS_NOT_FOUND;
    }
    double time = 0;
    view_frame frame;
    TRY(read_query(live, &(state_query){query->time, {.body = query->body}}, &time, &frame, err));
    const body *origin = frame.origin ? frame.origin : planet->parent;
    origin = origin ? origin : planet;
    state_vector relative = body_state_from(planet, origin, time);
    *state = (body_state_view){.time = time,
                               .body = origin->name,
                               .position = relative.position,
                               .velocity = relative.velocity,
                               .rotation = body_rotation(planet, time),
                               .angular_velocity = planet->spin};
    TRY(timeline_date(frame.clock, time, &state->utc, memory, err));
    if (!planet->parent) {
        return STATUS_OK;
    }
    conic orbit = planet->follows
                      ? conic_from_state(planet->parent->gm, body_state(planet, time), time)
                      : planet->orbit;
    return state_describe_orbit(planet->parent, &orbit, time, &state->orbit, memory, err);
}

status inspect_events(world *live, const events_query *query, page *events, arena *memory,
                      error *err) {
    event_filter filter = {0, query->vessel, query->type, -INFINITY, INFINITY};
    TRY(page_number(query->page, &filter.after, err));
    filter.after = filter.after > query->after ? filter.after : query->after;
    event_list found;
    TRY(store_list_events(live->records, filter, query->page.limit + 1, &found, memory, err));
    TRY(events_date(found, world_timeline(live), memory, err));
    *events = (page){found.items, found.count, NULL};
    if (found.count > (size_t)query->page.limit) {
        events->next = arena_format(memory, "%" PRId64, found.items[--events->count - 1].seq);
        TRY(ALLOCATED(events->next, err));
    }
    return STATUS_OK;
}
