#include "service/host/tableau.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "service/vessel/posture.h"
#include "service/world/state.h"
#include "service/world/watch.h"

struct tableau {
    atomic_size_t shares;
    double reach;               /* [m] */
    LIST_OF(frame_view) frames; /* Each with all the vessels within reach, however many. */
    arena memory;
};

/* A vessel in a bubble. */
typedef struct figure {
    vessel *craft;
    snapshot taken;
    state_vector state;
    frame_vessel view; /* About its own body. It is drawn when it is first seen. */
} figure;

typedef struct studio {
    world *live;
    tableau *shown;
    LIST_OF(figure) figures;
    arena scratch;
} studio;

static status keep_text(const studio *work, const char *text, const char **kept, error *err) {
    return ALLOCATED(*kept = arena_text(&work->shown->memory, text, strlen(text)), err);
}

static status gather_figures(studio *work, error *err) {
    world *live = work->live;
    TRY(watch_gather_bubbles(live, err));
    for (size_t i = 0; i < live->residents.count; i++) {
        vessel *craft = live->residents.items[i];
        const vessel_record *record = &craft->record;
        if (record->simulation != SIMULATION_BACKGROUND && !record->docked_to &&
            !path_is_gone(&record->anchor.path)) {
            snapshot taken = snapshot_of(craft->track, live->now);
            TRY(ARENA_GROW(&work->scratch, work->figures, err));
            work->figures.items[work->figures.count++] =
                (figure){craft, taken, .state = snapshot_state(&taken)};
        }
    }
    return STATUS_OK;
}

static status draw_islands(studio *work, figure *drawn, const pose *at, error *err) {
    const assembly nothing = assembly_of_nothing();
    const assembly *built = drawn->craft->detail ? &drawn->craft->detail->built : &nothing;
    island_list islands = built->structure.islands;
    frame_vessel *view = &drawn->view;
    rigid_motion *links = NULL;
    TRY(ARENA_NEW(&work->scratch, links, islands.count, err));
    TRY(ARENA_NEW(&work->shown->memory, view->islands.items, islands.count, err));
    view->islands.count = islands.count;
    if (islands.count > 1) {
        posture_links(built, at->rotation, at->angular_momentum, links);
    } else if (islands.count == 1) {
        *links = (rigid_motion){.rotation = at->rotation,
                                .angular_velocity = view->motion.angular_velocity};
    }
    for (size_t i = 0; i < islands.count; i++) {
        frame_island *island = &view->islands.items[i];
        *island = (frame_island){NULL, islands.items[i].center_of_mass, links[i]};
        island->motion.position = vec3_add(drawn->state.position, links[i].position);
        island->motion.velocity = vec3_add(drawn->state.velocity, links[i].velocity);
        TRY(keep_text(work, islands.items[i].id, &island->id, err));
    }
    return STATUS_OK;
}

static status draw(studio *work, figure *drawn, error *err) {
    vessel *craft = drawn->craft;
    pose at = track_pose(&drawn->taken.track, drawn->taken.time);
    drawn->view =
        (frame_vessel){.simulation = craft->record.simulation,
                       .motion = {.position = drawn->state.position,
                                  .velocity = drawn->state.velocity,
                                  .rotation = at.rotation,
                                  .angular_velocity = track_spin(&drawn->taken.track, &at)}};
    TRY(keep_text(work, craft->id, &drawn->view.id, err));
    TRY(residents_load_detail(work->live, craft, err));
    return draw_islands(work, drawn, &at, err);
}

/* Takes a copy of a view from its vessel's body to another. */
static status move_view(studio *work, frame_vessel *view, state_vector own, state_vector seen,
                        error *err) {
    state_vector shift = state_vector_subtract(seen, own);
    const frame_island *islands = view->islands.items;
    view->motion.position = seen.position;
    view->motion.velocity = seen.velocity;
    TRY(ARENA_NEW(&work->shown->memory, view->islands.items, view->islands.count, err));
    for (size_t i = 0; i < view->islands.count; i++) {
        frame_island *moved = &view->islands.items[i];
        *moved = islands[i];
        moved->motion.position = vec3_add(moved->motion.position, shift.position);
        moved->motion.velocity = vec3_add(moved->motion.velocity, shift.velocity);
    }
    return STATUS_OK;
}

static status consider(studio *work, const figure *eye, figure *other, frame_view *frame,
                       error *err) {
    const body *origin = eye->taken.track.body;
    state_vector seen =
        state_express(&other->taken, other->state, (view_frame){.origin = origin}, &origin);
    double distance = vec3_length(vec3_subtract(seen.position, eye->state.position));
    if (!(distance <= work->shown->reach)) {
        return STATUS_OK;
    }
    TRY(other->view.id ? STATUS_OK : draw(work, other, err));
    TRY(ARENA_GROW(&work->shown->memory, frame->vessels, err));
    frame_vessel *view = &frame->vessels.items[frame->vessels.count++];
    *view = other->view;
    view->distance = distance;
    return other->taken.track.body == origin ? STATUS_OK
                                             : move_view(work, view, other->state, seen, err);
}

static int compare_views(const void *a, const void *b) {
    const frame_vessel *first = a, *second = b;
    int order = (first->distance > second->distance) - (first->distance < second->distance);
    return order ? order : strcmp(first->id, second->id);
}

/* Returns the figure that the observer `id` looks out from, or null if it has no place. */
static const figure *find_eye(const studio *work, const char *id) {
    const vessel *craft = name_map_get(&work->live->by_id, id);
    if (craft && craft->record.docked_to) {
        craft = name_map_get(&work->live->by_id, craft->record.docked_to);
    }
    for (size_t i = 0; i < work->figures.count; i++) {
        const figure *each = &work->figures.items[i];
        if (each->craft == craft && vec3_is_finite(each->state.position)) {
            return each;
        }
    }
    return NULL;
}

static status add_frame(studio *work, const char *near, const figure *eye, error *err) {
    tableau *shown = work->shown;
    timeline clock = world_timeline(work->live);
    frame_view frame = {.time = clock.now};
    TRY(timeline_date(clock, clock.now, &frame.utc, &shown->memory, err));
    TRY(keep_text(work, near, &frame.near, err));
    TRY(keep_text(work, eye->taken.track.body->name, &frame.body, err));
    for (size_t i = 0; i < work->figures.count; i++) {
        TRY(consider(work, eye, &work->figures.items[i], &frame, err));
    }
    if (frame.vessels.count > 1) {
        qsort(frame.vessels.items, frame.vessels.count, sizeof(frame_vessel), compare_views);
    }
    TRY(ARENA_GROW(&shown->memory, shown->frames, err));
    shown->frames.items[shown->frames.count++] = frame;
    return STATUS_OK;
}

static status compose(studio *work, error *err) {
    const save_record *save = world_save(work->live);
    work->shown->reach = fmin(save->settings.physics_range.unload, save->settings.rails_range.load);
    TRY(world_check_ready(work->live, err));
    TRY(gather_figures(work, err));
    for (size_t i = 0; i < save->observers.count; i++) {
        const figure *eye = find_eye(work, save->observers.items[i]);
        TRY(eye ? add_frame(work, save->observers.items[i], eye, err) : STATUS_OK);
    }
    return STATUS_OK;
}

status tableau_make(world *live, tableau **made, error *err) {
    studio work = {live, .shown = calloc(1, sizeof(tableau))};
    TRY(ALLOCATED(work.shown, err));
    atomic_init(&work.shown->shares, 1);
    status result = compose(&work, err);
    arena_release(&work.scratch);
    if (result != STATUS_OK) {
        tableau_drop(work.shown);
        return result;
    }
    *made = work.shown;
    return STATUS_OK;
}

tableau *tableau_share(tableau *shown) {
    if (shown) {
        atomic_fetch_add(&shown->shares, 1);
    }
    return shown;
}

void tableau_drop(tableau *shown) {
    if (shown && atomic_fetch_sub(&shown->shares, 1) == 1) {
        arena_release(&shown->memory);
        free(shown);
    }
}

static frame_view narrow(frame_view frame, double within) {
    size_t count = frame.vessels.count;
    while (count > 0 && frame.vessels.items[count - 1].distance > within) {
        count--;
    }
    frame.vessels.count = count < MOST_FRAME_VESSELS ? count : MOST_FRAME_VESSELS;
    frame.omitted = (int64_t)(count - frame.vessels.count);
    return frame;
}

bool tableau_frame(const tableau *shown, const char *near, double within, frame_view *frame) {
    for (size_t i = 0; shown && within <= shown->reach && i < shown->frames.count; i++) {
        if (strcmp(shown->frames.items[i].near, near) == 0) {
            *frame = narrow(shown->frames.items[i], within);
            return true;
        }
    }
    return false;
}
