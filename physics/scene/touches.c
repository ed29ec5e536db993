/* Takes the encounters through the narrow phase, and puts what they find in the contacts' order. */
#include "physics/collision/boxes.h"
#include "physics/scene/stage.h"

enum { ENCOUNTERS_A_TASK = 64 };

/* Pairs of plain boxes, kept back to be searched side by side. */
typedef struct box_queue {
    size_t count;
    encounter_job *jobs[ENCOUNTERS_A_TASK];
    collider_pair pairs[ENCOUNTERS_A_TASK];
} box_queue;

/* A touch has its two the other way round from a contact, so that the ground is its first. That one
 * is put at rest at the origin, so the answer is the same wherever the two are. */
static void pair_up(const scene *stage, const encounter_job *job, collider_pair *pair) {
    uint32_t own = job->sides[0].mechanism, theirs = job->sides[1].mechanism;
    const mechanism *thing = &stage->def.mechanisms[own], *other = &stage->def.mechanisms[theirs];
    rigid_motion mover = stage_link(stage, job->sides[0]), still = stage_link(stage, job->sides[1]);
    state_vector apart = centres_apart(thing, other);
    vec3 gained = vec3_add_scaled(
        vec3_subtract(stage->motions.items[own].swerve, stage->motions.items[theirs].swerve),
        stage->def.duration, vec3_subtract(thing->acceleration, other->acceleration));
    mover.position = vec3_add(apart.position, vec3_subtract(mover.position, still.position));
    mover.velocity =
        vec3_add(vec3_add(apart.velocity, gained), vec3_subtract(mover.velocity, still.velocity));
    still.position = still.velocity = (vec3){0, 0, 0};
    pair->first = (moving_collider){other->shapes[job->sides[1].link], still};
    pair->second = (moving_collider){thing->shapes[job->sides[0].link], mover};
    pair->window = (touch_window){thing->joined > other->joined ? thing->joined : other->joined,
                                  stage->def.duration};
}

static bool search_ground(const scene *stage, encounter_job *job, touch_list *touches) {
    const mechanism *thing = &stage->def.mechanisms[job->sides[0].mechanism];
    ground_shape below;
    moving_collider link =
        stage_link_over(stage, job->sides[0], thing->under.ground_radius, &below);
    job->first = (uint32_t)touches->count;
    bool sound =
        touch_ground(below, &link, (touch_window){thing->joined, stage->def.duration}, touches);
    job->count = (uint32_t)touches->count - job->first;
    return sound;
}

static bool search_pair(const collider_pair *pair, encounter_job *job, touch_list *touches) {
    job->first = (uint32_t)touches->count;
    bool sound = touch_bodies(&pair->first, &pair->second, pair->window, touches);
    job->count = (uint32_t)touches->count - job->first;
    return sound;
}

static bool search_or_queue(const scene *stage, encounter_job *job, box_queue *queue,
                            touch_list *touches) {
    if (job->sides[1].mechanism == CONTACT_GROUND) {
        return search_ground(stage, job, touches);
    }
    collider_pair *pair = &queue->pairs[queue->count];
    pair_up(stage, job, pair);
    if (!boxes_are_plain(pair)) {
        return search_pair(pair, job, touches);
    }
    queue->jobs[queue->count++] = job;
    return true;
}

static bool search_boxes(simd_level simd, const box_queue *queue, touch_list *touches) {
    size_t first = touches->count;
    bool answered[ENCOUNTERS_A_TASK];
    if (queue->count == 0) {
        return true;
    }
    if (!ARRAY_RESIZE(*touches, first + queue->count)) {
        return false;
    }
    boxes_touch(simd, queue->pairs, queue->count, touches->items + first, answered);
    for (size_t i = 0; i < queue->count; i++) {
        encounter_job *job = queue->jobs[i];
        if (answered[i]) {
            job->first = (uint32_t)(first + i);
            job->count = touches->items[job->first].count > 0;
        } else if (!search_pair(&queue->pairs[i], job, touches)) {
            return false;
        }
    }
    return true;
}

static void describe(const scene *stage, const encounter_job *job, scene_worker *own,
                     size_t *hint) {
    for (size_t i = job->first; i < job->first + job->count; i++) {
        const touch *shape = &own->touches.items[i];
        own->found.items[i] =
            (found_touch){.key = {{job->sides[0].mechanism, job->sides[1].mechanism},
                                  {shape->parts[1], shape->parts[0]}},
                          .links = {job->sides[0].link, job->sides[1].link},
                          .shape = shape,
                          .encounter = (uint32_t)(job - stage->encounters.items)};
        stage_recall(stage, &own->found.items[i], hint);
    }
}

static bool search_run(const scene *stage, encounter_job *jobs, size_t count, scene_worker *own) {
    box_queue queue;
    queue.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!search_or_queue(stage, &jobs[i], &queue, &own->touches)) {
            return false;
        }
    }
    if (!search_boxes(stage->def.simd, &queue, &own->touches) ||
        !ARRAY_RESIZE(own->found, own->touches.count)) {
        return false;
    }
    size_t hint = 0;
    for (size_t i = 0; i < count; i++) {
        jobs[i].worker = (uint32_t)(own - stage->workers.items);
        describe(stage, &jobs[i], own, &hint);
    }
    return true;
}

static void search_encounters(void *context, size_t first, size_t end, size_t worker) {
    scene *stage = context;
    scene_worker *own = &stage->workers.items[worker];
    encounter_job *waiting = stage->encounters.items + stage->searched_count;
    own->exhausted = !search_run(stage, waiting + first, end - first, own) || own->exhausted;
}

static int compare_found(const void *a, const void *b) {
    const found_touch *first = a, *second = b;
    int order = contact_key_compare(&first->key, &second->key);
    return order != 0
               ? order
               : (first->encounter > second->encounter) - (first->encounter < second->encounter);
}

static void sort_and_drop_repeats(scene *stage) {
    found_touch *all = stage->found.items;
    size_t kept = 0;
    qsort(all, stage->found.count, sizeof *all, compare_found);
    for (size_t i = 0; i < stage->found.count; i++) {
        if (kept == 0 || contact_key_compare(&all[kept - 1].key, &all[i].key) != 0) {
            all[kept++] = all[i];
        }
    }
    stage->found.count = kept;
}

static bool collect(scene *stage) {
    bool sorted = true;
    stage->found.count = 0;
    for (size_t i = 0; i < stage->encounters.count; i++) {
        const encounter_job *job = &stage->encounters.items[i];
        const scene_worker *finder = &stage->workers.items[job->worker];
        for (size_t j = job->first; j < job->first + job->count; j++) {
            if (!ARRAY_ADD(stage->found, finder->found.items[j])) {
                return false;
            }
            found_touch *last = &stage->found.items[stage->found.count - 1];
            last->shape = &finder->touches.items[j]; /* The list may have moved as it grew. */
            sorted =
                sorted && (last == stage->found.items ||
                           contact_key_compare(&last[-1].key, &finder->found.items[j].key) < 0);
        }
    }
    if (!sorted) {
        sort_and_drop_repeats(stage);
    }
    return ARRAY_RESIZE(stage->contacts, stage->found.count);
}

bool stage_find_touches(scene *stage) {
    parallel_for(stage->def.pool, stage->encounters.count - stage->searched_count,
                 ENCOUNTERS_A_TASK, search_encounters, stage);
    return !stage_is_exhausted(stage) && collect(stage);
}
