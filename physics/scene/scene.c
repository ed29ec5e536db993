#include "physics/scene/stage.h"

/* Each follows a blow on through one more body. */
enum { MOST_REHEARSALS = 8 };

scene *scene_create(void) {
    return calloc(1, sizeof(scene));
}

static void free_each(void *const *arrays, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(arrays[i]);
    }
}

static void dismiss_worker(scene_worker *own) {
    void *arrays[] = {own->touches.items, own->found.items,       own->players.items,
                      own->jobs.items,    own->sets.items,        own->bodies.items,
                      own->heads.items,   own->constraints.items, own->joints.items};
    free_each(arrays, sizeof arrays / sizeof *arrays);
    contact_scratch_destroy(own->contacts);
}

void scene_destroy(scene *stage) {
    if (!stage) {
        return;
    }
    for (size_t i = 0; i < stage->workers.count; i++) {
        dismiss_worker(&stage->workers.items[i]);
    }
    void *arrays[] = {stage->actors.items,      stage->motions.items,     stage->bounds.items,
                      stage->boxes.items,       stage->proxies.items,     stage->pairs.items,
                      stage->encounters.items,  stage->found.items,       stage->contacts.items,
                      stage->splashes.items,    stage->immersions.items,  stage->soakings.items,
                      stage->water.items,       stage->pushes.items,      stage->sets.items,
                      stage->groups.items,      stage->group_order.items, stage->members.items,
                      stage->touch_order.items, stage->free_order.items,  stage->tasks.items,
                      stage->workers.items};
    free_each(arrays, sizeof arrays / sizeof *arrays);
    neighbours_release(&stage->near_wholes);
    neighbours_release(&stage->near_links);
    free(stage);
}

bool stage_is_exhausted(const scene *stage) {
    bool exhausted = false;
    for (size_t i = 0; i < stage->workers.count; i++) {
        exhausted = exhausted || stage->workers.items[i].exhausted;
    }
    return exhausted;
}

static bool hire_workers(scene *stage) {
    while (stage->workers.count < pool_size(stage->def.pool)) {
        contact_scratch *scratch = contact_scratch_create();
        if (!scratch || !ARRAY_ADD(stage->workers, (scene_worker){.contacts = scratch})) {
            contact_scratch_destroy(scratch);
            return false;
        }
    }
    for (scene_worker *own = stage->workers.items;
         own < stage->workers.items + stage->workers.count; own++) {
        own->touches.count = own->found.count = 0;
        own->exhausted = false;
    }
    return true;
}

static bool find_touches(scene *stage, bool swerving) {
    return stage_cast(stage, swerving) && stage_list_encounters(stage, swerving) &&
           stage_find_touches(stage);
}

static bool find_groups(scene *stage) {
    return stage_float(stage) && stage_form_groups(stage);
}

/* Only that sweep sees the swerves. */
static bool follow_swerves(scene *stage) {
    return find_touches(stage, true) && stage_cast(stage, false) && find_groups(stage);
}

/* Goes on until the paths that the blows lead to meet nothing new. */
static bool follow_blows(scene *stage) {
    for (int round = 0; round < MOST_REHEARSALS; round++) {
        size_t known = stage->found.count;
        bool swerved = false;
        if (!stage_rehearse(stage, &swerved) || (swerved && !follow_swerves(stage))) {
            return false;
        }
        if (stage->found.count == known) {
            break;
        }
    }
    return true;
}

bool scene_step(scene *stage, const scene_def *def, scene_report *report) {
    stage->def = *def;
    stage->encounters.count = 0;
    if (!hire_workers(stage) || !find_touches(stage, false) || !find_groups(stage) ||
        !follow_blows(stage) || !stage_solve(stage)) {
        return false;
    }
    *report = (scene_report){stage->contacts.items, stage->contacts.count, stage->water.items,
                             stage->water.count};
    return true;
}
