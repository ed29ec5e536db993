#include "api/exports/picture/story.h"

#include "api/exports/picture/pen.h"
#include "service/report/kinds.h"

static double climb_rate(const waypoint *point) {
    return vec3_dot(point->own.position, point->own.velocity) / vec3_length(point->own.position);
}

/* Where the vessel stops falling between two points, its rate of climb is taken to be linear. */
static void find_lowest(encounter *stay) {
    const lens about_home = {.is_close_up = true, .frame.origin = stay->first->home};
    stay->altitude = INFINITY;
    for (const arc *stretch = stay->first; stretch <= stay->last; stretch++) {
        for (const waypoint *point = arc_first(stretch); point <= arc_last(stretch); point++) {
            double rate = climb_rate(point), wait = 0;
            double altitude = vec3_length(point->own.position) - stretch->home->radius;
            if (point < arc_last(stretch) && rate < 0 && climb_rate(point + 1) > 0 &&
                lens_joins(&about_home, point)) {
                wait = (point[1].time - point->time) * rate / (rate - climb_rate(point + 1));
                altitude += rate * wait / 2;
            }
            if (altitude < stay->altitude) {
                stay->altitude = altitude;
                stay->time = point->time + wait;
            }
        }
    }
}

static void find_encounters(story *told) {
    const arc *end = told->plot->arcs.items + told->plot->arcs.count;
    for (const arc *stretch = told->plot->arcs.items;
         stretch < end && told->encounter_count < MOST_ENCOUNTERS; stretch++) {
        if (body_common_ancestor(stretch->home, stretch->frame.origin) == stretch->home) {
            continue;
        }
        encounter *stay = &told->encounters[told->encounter_count++];
        stay->first = stretch;
        while (stretch + 1 < end && stretch[1].home == stretch->home) {
            stretch++;
        }
        stay->last = stretch;
        find_lowest(stay);
    }
}

story story_of(const chart *plot) {
    story told = {.plot = plot};
    find_encounters(&told);
    for (size_t i = 0; i < plot->path.events.count; i++) {
        const event_record *event = &plot->path.events.items[i];
        bool is_told = event->type != EVENT_SIMULATION_CHANGE;
        told.all_events += is_told;
        if (is_told && told.event_count < MOST_MARKS) {
            told.events[told.event_count++] = event;
        }
    }
    return told;
}

const char *story_colour(const event_record *event) {
    static const char *const COLOURS[] = {[SEVERITY_LOSS] = "#ff7d75",
                                          [SEVERITY_TROUBLE] = "#ff9f6b",
                                          [SEVERITY_NOTICE] = "#8fe3b0",
                                          [SEVERITY_ROUTINE] = "#c3cee3"};
    return COLOURS[kind_severity(event->type)];
}
