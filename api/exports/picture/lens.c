#include "api/exports/picture/lens.h"

/* [px] Left round the path, for labels, a caption and the scale bar. */
static const double BORDER = 42;

/* A path smaller than this share of its distance from the centre is shown without all its body. */
static const double SHORT_PATH = 0.8;

/* The least that is shown, as a share of that distance and in metres. */
static const double LEAST_SHARE = 0.005, LEAST_SPAN = 10;

/* [rad] The most that one straight line may sweep about the centre. */
static const double MOST_SWEEP = 0.4;

/* A sine below this is round-off. */
static const double PARALLEL = 1e-6;

/* [m] Along the lens's right and up. */
typedef struct extent {
    double left, right, bottom, top;
} extent;

state_vector lens_state(const lens *view, const waypoint *point) {
    return view->is_close_up ? point->own : point->seen;
}

/* Returns the unit vector nearest to `wanted` that is square to `axis`, or else to `second`. */
static vec3 square_to(vec3 axis, vec3 wanted, vec3 second) {
    vec3 chosen = vec3_length(vec3_cross(axis, wanted)) > PARALLEL ? wanted : second;
    return vec3_unit(vec3_add_scaled(chosen, -vec3_dot(chosen, axis), axis));
}

/* Sums the areas that the path sweeps, each turned to agree with the sum so far. */
static vec3 find_normal(const lens *view) {
    vec3 swept = {0, 0, 0}, farthest = {0, 0, 0};
    double most = 0;
    for (const arc *stretch = view->first; stretch <= view->last; stretch++) {
        for (const waypoint *point = arc_first(stretch); point <= arc_last(stretch); point++) {
            state_vector state = lens_state(view, point);
            double duration = point < arc_last(stretch) ? point[1].time - point->time : 1;
            vec3 area = vec3_scale(duration, vec3_cross(state.position, state.velocity));
            swept = vec3_add_scaled(swept, vec3_dot(swept, area) < 0 ? -1 : 1, area);
            most += duration * vec3_length(state.position) * vec3_length(state.velocity);
            farthest =
                vec3_length(state.position) > vec3_length(farthest) ? state.position : farthest;
        }
    }
    if (vec3_length(swept) > PARALLEL * most) {
        return vec3_unit(vec3_scale(swept.z < 0 ? -1 : 1, swept));
    }
    const vec3 north = {0, 0, 1};
    return vec3_is_zero(farthest) ? north : square_to(vec3_unit(farthest), north, (vec3){0, -1, 0});
}

static void include(extent *all, double x, double y, double radius) {
    *all = (extent){fmin(all->left, x - radius), fmax(all->right, x + radius),
                    fmin(all->bottom, y - radius), fmax(all->top, y + radius)};
}

static extent measure(const lens *view) {
    extent all = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (const arc *stretch = view->first; stretch <= view->last; stretch++) {
        for (const waypoint *point = arc_first(stretch); point <= arc_last(stretch); point++) {
            vec3 position = lens_state(view, point).position;
            include(&all, vec3_dot(position, view->right), vec3_dot(position, view->up), 0);
        }
    }
    return all;
}

static spot middle_of(extent all) {
    return (spot){(all.left + all.right) / 2, (all.bottom + all.top) / 2};
}

/* A launch or a landing is drawn with the ground below it, and going to the right. */
static void stand_upright(lens *view, spot middle) {
    vec3 start = lens_state(view, arc_first(view->first)).position;
    vec3 end = lens_state(view, arc_last(view->last)).position;
    vec3 normal = vec3_cross(view->right, view->up);
    view->up = vec3_unit(vec3_add_scaled(vec3_scale(middle.x, view->right), middle.y, view->up));
    view->right = vec3_cross(view->up, normal);
    view->right =
        vec3_scale(vec3_dot(vec3_subtract(end, start), view->right) < 0 ? -1 : 1, view->right);
}

/* Returns what must be in sight: the path, and all of its body unless that would dwarf it. */
static extent frame_path(lens *view) {
    extent all = measure(view);
    double size = hypot(all.right - all.left, all.top - all.bottom);
    double distance = spot_distance(middle_of(all), (spot){0, 0});
    double radius = view->frame.origin->radius;
    if (size > LEAST_SPAN && size < SHORT_PATH * distance && distance < 2 * radius) {
        stand_upright(view, middle_of(all));
        all = measure(view);
        include(&all, 0, fmin(radius, all.top), 0);
    } else if (radius > 0) {
        include(&all, 0, 0, radius);
    }
    double least = fmax(LEAST_SPAN, (radius > 0 ? LEAST_SHARE : PARALLEL) * distance);
    include(&all, middle_of(all).x, middle_of(all).y, least / 2);
    return all;
}

lens lens_fit(const arc *first, const arc *last, bool is_close_up, box area) {
    lens view = {first, last, is_close_up, .area = area};
    view.frame = is_close_up ? (view_frame){.origin = first->home} : first->frame;
    vec3 normal = find_normal(&view);
    view.right = square_to(normal, (vec3){1, 0, 0}, (vec3){0, 1, 0});
    view.up = vec3_cross(normal, view.right);
    extent all = frame_path(&view);
    view.scale = fmin((area.width - 2 * BORDER) / (all.right - all.left),
                      (area.height - 2 * BORDER) / (all.top - all.bottom));
    view.origin = (spot){area.left + (area.width - view.scale * (all.left + all.right)) / 2,
                         area.top + (area.height + view.scale * (all.bottom + all.top)) / 2};
    return view;
}

spot lens_project(const lens *view, vec3 position) {
    return (spot){view->origin.x + view->scale * vec3_dot(position, view->right),
                  view->origin.y - view->scale * vec3_dot(position, view->up)};
}

spot lens_follow(const lens *view, double time) {
    const arc *stretch = view->first;
    while (stretch < view->last && arc_first(stretch + 1)->time <= time) {
        stretch++;
    }
    const waypoint *point = arc_first(stretch);
    while (point < arc_last(stretch) && point[1].time <= time) {
        point++;
    }
    vec3 position = lens_state(view, point).position;
    if (point < arc_last(stretch) && time > point->time && lens_joins(view, point)) {
        vec3 chord = vec3_subtract(lens_state(view, point + 1).position, position);
        position =
            vec3_add_scaled(position, (time - point->time) / (point[1].time - point->time), chord);
    }
    return lens_project(view, position);
}

bool lens_joins(const lens *view, const waypoint *point) {
    state_vector state = lens_state(view, point);
    double travel = vec3_length(state.velocity) * (point[1].time - point->time);
    return view->frame.origin->gm == 0 || travel <= MOST_SWEEP * vec3_length(state.position);
}

bool boxes_overlap(box a, box b) {
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}

box box_around(spot centre, double radius) {
    return (box){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}
