#include "service/world/beacon.h"

#include "service/motion/approach.h"

/* Of the distances that go into a beam: more than the square root of their round-off. */
static const double BEAM_MARGIN = 1e-7;

beacon beacon_along(const track *observer, double time) {
    state_vector state = track_state(observer, time);
    bool placed = !path_is_gone(&observer->anchor->path) && vec3_is_finite(state.position);
    return placed ? (beacon){observer->body, time, state} : (beacon){.time = time};
}

double beacon_lifetime(const beacon *line) {
    return line->centre
               ? sqrt(BEACON_SLACK / vec3_length(body_gravity(line->centre, line->state.position)))
               : INFINITY;
}

double beacon_holds_for(const beacon *line, const track *observer, double time) {
    if (path_is_gone(&observer->anchor->path)) {
        return INFINITY;
    }
    anchor_record straight = {.path = {PATH_LINEAR, .time = line->time, .state = line->state}};
    track guide =
        track_about(observer->planets, line->centre ? line->centre : observer->body, &straight);
    approach pair = approach_between(observer, &guide, time);
    if (isinf(pair.distance)) {
        return pair.lasting;
    }
    bool near = line->centre && pair.distance <= BEACON_SLACK;
    return near ? approach_time_inside(&pair, BEACON_SLACK) : -1;
}

beam beam_of(const beacon *line, const body *centre, double sight, double time, double duration) {
    state_vector state = line->state;
    state.position = vec3_add_scaled(state.position, time - line->time, state.velocity);
    state = state_vector_add(state, body_state_from(line->centre, centre, time));
    double sag = approach_acceleration_between(line->centre, centre) * duration * duration / 2;
    double scale = vec3_length(state.position) + vec3_length(state.velocity) * duration + sight;
    return (beam){state, duration, sight + BEACON_SLACK + sag + BEAM_MARGIN * scale};
}
