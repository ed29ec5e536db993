/* Walks the trees of bounds down to the parts that may meet. A node is taken as it lies halfway
 * through the window, grown by as much as its body's spin can move it, and swept in a straight
 * line.
 */
#include "physics/collision/touch.h"

#include "physics/collision/ground.h"
#include "physics/collision/meeting.h"

typedef struct node_pair {
    uint32_t first, second;
} node_pair;

/* The second body as the first sees it. */
typedef struct relative_view {
    mat3 turn, spread;  /* Its axes halfway, and their absolute values. */
    vec3 start, travel; /* m, of its centre of mass */
    double sways[2];    /* How far each body's points stray from halfway, per metre of reach. */
} relative_view;

/* Measures from the centre of mass of `origin`, which keeps the numbers small. */
HOT_INLINE carrier carry(const rigid_motion *motion, const state_vector *origin, double time) {
    vec3 velocity = vec3_subtract(motion->velocity, origin->velocity);
    vec3 position = vec3_subtract(motion->position, origin->position);
    carrier body = {vec3_add_scaled(position, time, velocity), velocity, motion->angular_velocity,
                    vec3_length(motion->angular_velocity), axes_of(motion->rotation)};
    if (time != 0) {
        body.axes = carrier_axes_at(&body, time);
    }
    return body;
}

static double sway(const carrier *body, double duration) {
    return lesser(body->spin_rate * duration / 2, 2);
}

/* Returns false if memory has run out, as the walks do. */
static bool add_touch(const meeting *pair, touch_list *found) {
    if (!ARRAY_RESERVE(*found, found->count + 1)) {
        return false;
    }
    found->count += meeting_find(pair, &found->items[found->count]);
    return true;
}

static uint64_t rank(const touch *item) {
    return (uint64_t)item->parts[0] << 32 | item->parts[1];
}

/* Puts `item` in the hole at `place` of a heap, or below it. */
static void sift_down(touch *heap, size_t count, size_t place, touch item) {
    for (size_t child = 2 * place + 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && rank(&heap[child + 1]) > rank(&heap[child]);
        if (rank(&heap[child]) <= rank(&item)) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = item;
}

/* A heapsort, because qsort may allocate. */
static void sort_from(touch_list *found, size_t first) {
    size_t count = found->count - first;
    if (count < 2) {
        return;
    }
    touch *heap = found->items + first;
    for (size_t i = count / 2; i-- > 0;) {
        sift_down(heap, count, i, heap[i]);
    }
    while (--count > 0) {
        touch last = heap[count];
        heap[count] = heap[0];
        sift_down(heap, count, 0, last);
    }
}

static relative_view view_between(const carrier *first, const carrier *second, double duration) {
    mat3 own = carrier_axes_at(first, duration / 2), other = carrier_axes_at(second, duration / 2);
    mat3 turn = {mat3_apply(own, other.x), mat3_apply(own, other.y), mat3_apply(own, other.z)};
    return (relative_view){turn,
                           mat3_abs(turn),
                           mat3_apply(own, second->position),
                           mat3_apply(own, vec3_scale(duration, second->velocity)),
                           {sway(first, duration), sway(second, duration)}};
}

/* Tries the six axes of the two boxes' faces. */
static bool nodes_may_meet(const relative_view *view, const tree_node *a, const tree_node *b) {
    double slack = TOUCH_MARGIN + view->sways[0] * a->reach + view->sways[1] * b->reach;
    vec3 margin = {slack, slack, slack};
    vec3 offset =
        vec3_subtract(vec3_add(view->start, axes_outward(&view->turn, b->centre)), a->centre);
    vec3 in_first = vec3_add(a->half_size, axes_outward(&view->spread, b->half_size));
    vec3 in_second = vec3_add(b->half_size, mat3_apply(view->spread, a->half_size));
    stretch when = {0, 1};
    return stretch_narrow_to_box(&when, offset, view->travel, vec3_add(in_first, margin)) &&
           stretch_narrow_to_box(&when, mat3_apply(view->turn, offset),
                                 mat3_apply(view->turn, view->travel), vec3_add(in_second, margin));
}

static bool opens_first(const tree_node *a, const tree_node *b) {
    return !b->children || (a->children && vec3_dot(a->half_size, a->half_size) >=
                                               vec3_dot(b->half_size, b->half_size));
}

static bool walk_bodies(const collider *first, const collider *second, meeting *pair,
                        touch_list *found) {
    relative_view view =
        view_between(pair->paths[0].body, pair->paths[1].body, pair->window.to - pair->window.from);
    node_pair waiting[2 * MOST_TREE_DEPTH];
    waiting[0] = (node_pair){0, 0};
    for (size_t count = 1; count > 0;) {
        node_pair next = waiting[--count];
        const tree_node *a = &first->nodes[next.first], *b = &second->nodes[next.second];
        if (!nodes_may_meet(&view, a, b)) {
            continue;
        }
        if (!a->children && !b->children) {
            pair->paths[0].part = &first->parts[a->part];
            pair->paths[1].part = &second->parts[b->part];
            if (!add_touch(pair, found)) {
                return false;
            }
        } else if (opens_first(a, b)) {
            waiting[count++] = (node_pair){a->children + 1, next.second};
            waiting[count++] = (node_pair){a->children, next.second};
        } else {
            waiting[count++] = (node_pair){next.first, b->children + 1};
            waiting[count++] = (node_pair){next.first, b->children};
        }
    }
    return true;
}

bool touch_bodies(const moving_collider *first, const moving_collider *second, touch_window window,
                  touch_list *found) {
    const state_vector origin = {first->motion.position, first->motion.velocity};
    const carrier bodies[] = {carry(&first->motion, &origin, window.from),
                              carry(&second->motion, &origin, window.from)};
    meeting pair = {
        NULL, {{&bodies[0], first->shape->parts}, {&bodies[1], second->shape->parts}}, window};
    if (first->shape->count == 1 && second->shape->count == 1) {
        return add_touch(&pair, found);
    }
    size_t before = found->count;
    bool sound = walk_bodies(first->shape, second->shape, &pair, found);
    sort_from(found, before);
    return sound;
}

/* Tries the plane that touches the ground under the node. `axes` are the body's, halfway. */
static bool node_may_land(const meeting *pair, const mat3 *axes, const tree_node *node) {
    const carrier *body = pair->paths[1].body;
    double duration = pair->window.to - pair->window.from;
    vec3 centre = vec3_add(body->position, axes_outward(axes, node->centre));
    vec3 up = ground_normal(pair->ground, centre);
    double below = vec3_dot(vec3_abs(mat3_apply(*axes, up)), node->half_size);
    double fall = greater(-vec3_dot(body->velocity, up), 0) * duration;
    return ground_height(pair->ground, centre) <=
           below + fall + sway(body, duration) * node->reach + TOUCH_MARGIN;
}

static bool walk_ground(const collider *body, meeting *pair, touch_list *found) {
    mat3 axes = carrier_axes_at(pair->paths[1].body, (pair->window.to - pair->window.from) / 2);
    uint32_t waiting[MOST_TREE_DEPTH];
    waiting[0] = 0;
    for (size_t count = 1; count > 0;) {
        const tree_node *node = &body->nodes[waiting[--count]];
        if (!node_may_land(pair, &axes, node)) {
            continue;
        }
        if (node->children) {
            waiting[count++] = node->children + 1;
            waiting[count++] = node->children;
            continue;
        }
        pair->paths[1].part = &body->parts[node->part];
        if (!add_touch(pair, found)) {
            return false;
        }
    }
    return true;
}

bool touch_ground(ground_shape ground, const moving_collider *body, touch_window window,
                  touch_list *found) {
    /* Most bodies are far above it. */
    double travel = vec3_length(body->motion.velocity) * window.to;
    if (!(ground_height(&ground, body->motion.position) <=
          collider_reach(body->shape) + travel + TOUCH_MARGIN)) {
        return true;
    }
    const carrier still = {0}, mover = carry(&body->motion, &(state_vector){0}, window.from);
    meeting pair = {&ground, {{&still, NULL}, {&mover, body->shape->parts}}, window};
    if (body->shape->count == 1) {
        return add_touch(&pair, found);
    }
    size_t before = found->count;
    bool sound = walk_ground(body->shape, &pair, found);
    sort_from(found, before);
    return sound;
}
