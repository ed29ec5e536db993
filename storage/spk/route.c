/* Links a target to a centre. Each segment leads from its target up to its own centre, so both ids
 * climb until they meet. Only the segments below that meeting are evaluated: the Moon about the
 * Earth loses no digits to their distance from the Sun. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "schema/base/utc.h"
#include "storage/spk/lookup.h"

enum { MOST_LINKS = 32, STRETCH_TEXT_SIZE = 192 };

/* links[i] leads from ids[i] to ids[i + 1]. */
typedef struct chain {
    int64_t ids[MOST_LINKS + 1];
    const segment *links[MOST_LINKS];
    size_t length;
} chain;

typedef struct route {
    chain from_target, from_centre;
} route;

/* Something that is true or not of each time, and changes only at the boundaries of segments. */
typedef struct coverage {
    bool (*holds)(const struct coverage *self, double time);
    kernel_set set;
    int64_t target, centre;
} coverage;

static int64_t top_of(const chain *self) {
    return self->ids[self->length];
}

static bool find_id(const chain *self, int64_t id, size_t *place) {
    for (*place = 0; *place <= self->length; ++*place) {
        if (self->ids[*place] == id) {
            return true;
        }
    }
    return false;
}

/* Adds a link, unless there is none, or it would close a loop, or the chain is full. */
static bool climb(chain *self, kernel_set set, double time) {
    const segment *link = kernel_find_segment(set, top_of(self), time);
    size_t place;
    if (!link || self->length == MOST_LINKS || find_id(self, link->centre, &place)) {
        return false;
    }
    self->links[self->length++] = link;
    self->ids[self->length] = link->centre;
    return true;
}

/* On failure, each chain is left as high as it could climb. */
static bool find_route(kernel_set set, int64_t target, int64_t centre, double time, route *found) {
    chain *up = &found->from_target, *down = &found->from_centre;
    up->ids[0] = target;
    down->ids[0] = centre;
    up->length = down->length = 0;
    while (top_of(up) != centre && climb(up, set, time)) {
    }
    size_t meeting;
    while (!find_id(up, top_of(down), &meeting)) {
        if (!climb(down, set, time)) {
            return false;
        }
    }
    up->length = meeting;
    return true;
}

static bool is_usable(const chain *self) {
    for (size_t i = 0; i < self->length; i++) {
        if (!segment_is_usable(self->links[i])) {
            return false;
        }
    }
    return true;
}

static bool has_route(const coverage *self, double time) {
    route found;
    return find_route(self->set, self->target, self->centre, time, &found) &&
           is_usable(&found.from_target) && is_usable(&found.from_centre);
}

static bool has_segment(const coverage *self, double time) {
    return kernel_find_segment(self->set, self->target, time) != NULL;
}

/* `way` is INFINITY or -INFINITY, and is returned if no boundary lies that way. */
static double boundary_towards(kernel_set set, double time, double way) {
    return way > 0 ? kernel_next_boundary(set, time) : kernel_previous_boundary(set, time);
}

/* Returns how far `covered` goes on holding. One probe serves for all between two boundaries. */
static double edge_towards(const coverage *covered, double time, double way) {
    while (time != way && covered->holds(covered, nextafter(time, way))) {
        time = boundary_towards(covered->set, time, way);
        if (!covered->holds(covered, time)) {
            return nextafter(time, -way);
        }
    }
    return time;
}

/* Writes the nearest stretch on one side of `time` in which `id` has segments, if there is one. */
static bool describe_stretch(kernel_set set, int64_t id, double time, double way,
                             char text[STRETCH_TEXT_SIZE]) {
    coverage covered = {.holds = has_segment, .set = set, .target = id};
    do {
        time = boundary_towards(set, time, way);
    } while (time != way && !has_segment(&covered, time));
    if (time == way) {
        return false;
    }
    double far = edge_towards(&covered, time, way), start = fmin(time, far), end = fmax(time, far);
    int length = snprintf(text, STRETCH_TEXT_SIZE, "%.15g to %.15g s", start, end);
    char first[UTC_TEXT_SIZE], last[UTC_TEXT_SIZE];
    if (utc_format(start, first) && utc_format(end, last)) {
        snprintf(text + length, STRETCH_TEXT_SIZE - (size_t)length, " (%s to %s)", first, last);
    }
    return true;
}

/* Fails if a chain stopped for a reason of its own, and not because its top is a root. */
static status check_top(kernel_set set, const chain *self, double time, error *err) {
    int64_t first = self->ids[0], top = top_of(self);
    if (kernel_find_segment(set, top, time)) {
        return FAIL(err, STATUS_INVALID,
                    "the kernels' chain of centres from id %" PRId64 " loops, or has over %d links",
                    first, MOST_LINKS);
    }
    char before[STRETCH_TEXT_SIZE] = "", after[STRETCH_TEXT_SIZE] = "", role[64] = "";
    int stretches = describe_stretch(set, top, time, -INFINITY, before) +
                    describe_stretch(set, top, time, INFINITY, after);
    if (stretches == 0) {
        return STATUS_OK;
    }
    if (top != first) {
        snprintf(role, sizeof role, ", which id %" PRId64 " depends on,", first);
    }
    return FAIL(err, STATUS_INVALID,
                "the kernels have no data for id %" PRId64 "%s at %.15g s TDB past J2000: the "
                "nearest span that they cover is %s%s%s",
                top, role, time, before, stretches == 2 ? ", and then " : "", after);
}

static status explain_no_route(kernel_set set, const route *failed, double time, error *err) {
    const chain *up = &failed->from_target, *down = &failed->from_centre;
    int64_t target = up->ids[0], centre = down->ids[0];
    int64_t doubtful = kernel_has(set, target) ? centre : target;
    if (!kernel_has(set, doubtful)) {
        return FAIL(err, STATUS_INVALID, "no loaded kernel has id %" PRId64, doubtful);
    }
    TRY(check_top(set, up, time, err));
    TRY(check_top(set, down, time, err));
    return FAIL(err, STATUS_INVALID,
                "no loaded kernel links id %" PRId64 " to id %" PRId64
                ": their chains of centres end at %" PRId64 " and %" PRId64,
                target, centre, top_of(up), top_of(down));
}

static status sum_chain(const chain *self, double time, state_vector *sum, error *err) {
    *sum = (state_vector){0};
    for (size_t i = 0; i < self->length; i++) {
        state_vector link;
        TRY(segment_state(self->links[i], time, &link, err));
        *sum = state_vector_add(*sum, link);
    }
    return STATUS_OK;
}

status kernel_state(kernel_set set, int64_t target, int64_t centre, double time,
                    state_vector *state, error *err) {
    if (!isfinite(time)) {
        return FAIL(err, STATUS_INVALID, "the time asked of id %" PRId64 " is not finite", target);
    }
    route found;
    if (!find_route(set, target, centre, time, &found)) {
        return explain_no_route(set, &found, time, err);
    }
    state_vector of_target, of_centre;
    TRY(sum_chain(&found.from_target, time, &of_target, err));
    TRY(sum_chain(&found.from_centre, time, &of_centre, err));
    state_vector relative = state_vector_subtract(of_target, of_centre);
    if (!vec3_is_finite(relative.position) || !vec3_is_finite(relative.velocity)) {
        return FAIL(err, STATUS_INVALID,
                    "a kernel is corrupt: the state of id %" PRId64 " overflows at %.15g s", target,
                    time);
    }
    *state = relative;
    return STATUS_OK;
}

bool kernel_span(kernel_set set, int64_t target, int64_t centre, double time, double *start,
                 double *end) {
    coverage covered = {has_route, set, target, centre};
    if (!isfinite(time) || !has_route(&covered, time)) {
        return false;
    }
    *start = edge_towards(&covered, time, -INFINITY);
    *end = edge_towards(&covered, time, INFINITY);
    return true;
}
