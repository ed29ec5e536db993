#include "service/motion/boundaries.h"

enum { EDGE_OF_AIR, EDGE_OF_DRAG, PARACHUTE, GROUND, OWN_SPHERE, FIRST_MOON };

size_t boundary_count(const track *path) {
    return FIRST_MOON + path->body->moon_count;
}

static boundary edge_of_air(const track *path, double radius, milestone_kind going_in) {
    bool outside = vec3_length(path->anchor->path.state.position) >= radius;
    return (boundary){NULL, radius * (outside ? 1 - AIR_MARGIN : 1 + AIR_MARGIN), outside,
                      outside ? going_in : MILESTONE_DRAG};
}

boundary boundary_at(const track *path, size_t index) {
    const body *centre = path->body;
    switch (index) {
    case EDGE_OF_AIR:
        return edge_of_air(path, centre->air_radius, MILESTONE_ATMOSPHERE);
    case EDGE_OF_DRAG:
        return edge_of_air(path, centre->drag_radius > centre->air_radius ? centre->drag_radius : 0,
                           MILESTONE_DRAG);
    case PARACHUTE:
        return (boundary){NULL, path->anchor->dynamics->drive.opens_at, true, MILESTONE_WORKS};
    case GROUND:
        return (boundary){NULL, path->ground, true, MILESTONE_SURFACE};
    case OWN_SPHERE:
        return (boundary){NULL, centre->soi, false, MILESTONE_SOI_EXIT};
    default: {
        const body *moon = centre->moons[index - FIRST_MOON];
        return (boundary){moon, moon->soi, true, MILESTONE_SOI_ENTRY};
    }
    }
}

bool boundary_is_in_reach(const boundary *sphere, shell radii) {
    shell zone = {sphere->from_outside ? 0 : sphere->radius,
                  sphere->from_outside ? sphere->radius : INFINITY};
    if (sphere->moon) {
        zone = (shell){sphere->moon->range.least - sphere->radius,
                       sphere->moon->range.most + sphere->radius};
    }
    return !(sphere->radius == 0 || radii.least > zone.most || radii.most < zone.least);
}
