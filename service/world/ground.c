#include "service/world/ground.h"

#include "service/motion/stepping.h"

/* [m] How far around the place where a vessel last stood the ground is at that height. */
static const double SITE_RADIUS = 2500;

/* An ocean is this deep [m], or this share of its body's radius if that is less. */
static const double SEA_DEPTH = 200, SEA_DEPTH_SHARE = 0.01;

/* A vessel that will come down wakes this high, [m] or as a share of the radius, because it may
 * find another's raised site. Any other wakes this far [m] before it could touch. */
static const double APPROACH_HEIGHT = 20000, APPROACH_SHARE = 0.05, WAKING_CLEARANCE = 1;

/* The slope that holds a ball still. Without it, one would roll for ever and never sleep. */
static const double ROLLING_RESISTANCE = 0.005;

/* [m] Parts that rest no deeper than this are left for their contacts to bear. */
static const double RESTING_DEPTH = 0.02;

bool ground_is_solid_for(const world *live, const vessel_record *record) {
    return record->simulation == SIMULATION_PHYSICAL && !live->packed_only &&
           record->handling.propagator == PROPAGATOR_PHYSICS;
}

bool ground_site_holds(const path_record *site, vec3 fixed) {
    vec3 stood = site->state.position;
    return vec3_length(stood) * vec3_distance(vec3_unit(fixed), vec3_unit(stood)) <= SITE_RADIUS;
}

static const path_record *site_of(const vessel *craft) {
    const path_record *path = &craft->record.anchor.path;
    return path->type == PATH_PINNED && !path->aloft ? path : craft->record.site;
}

static bool is_dry_land(const path_record *site, vec3 fixed) {
    return site && !site->afloat && ground_site_holds(site, fixed);
}

static vec3 fixed_position(const body *centre, vec3 position, double time) {
    return quat_unrotate(body_rotation(centre, time), position);
}

terrain ground_under(const vessel *craft, vec3 position, double time) {
    const body *centre = craft->track.body;
    const path_record *site = site_of(craft);
    terrain under = {.ground_radius = centre->radius,
                     .spin = centre->spin,
                     .rolling_resistance = ROLLING_RESISTANCE};
    if (centre->radius == 0) {
        return under;
    }
    if (site && is_dry_land(site, fixed_position(centre, position, time))) {
        under.ground_radius += site->ground_altitude;
    } else if (centre->record->ocean || (site && site->afloat)) {
        under.sea_radius = centre->radius;
        under.ground_radius -= fmin(SEA_DEPTH, SEA_DEPTH_SHARE * centre->radius);
        under.gravity = centre->gm / (centre->radius * centre->radius);
    }
    return under;
}

path_record ground_site(const vessel *craft, const pose *at, footing stands_on, double time) {
    terrain under = ground_under(craft, at->state.position, time);
    vec3 fixed = fixed_position(at->body, at->state.position, time);
    double altitude = under.ground_radius - at->body->radius;
    path_record site = path_pinned(at->body, fixed, altitude, time);
    site.aloft = !footing_is_firm(stands_on);
    site.afloat = !site.aloft && under.sea_radius > 0;
    return site;
}

void ground_make_room(const assembly *built, const body *centre, quat rotation, path_record *site) {
    vec3 down = vec3_scale(-1, vec3_unit(site->state.position));
    double lowest = vec3_length(site->state.position) - centre->radius -
                    assembly_extent(built, quat_unrotate(rotation, down));
    if (!site->afloat && lowest < site->ground_altitude - RESTING_DEPTH) {
        site->ground_altitude = lowest;
    }
}

double ground_waking_radius(const vessel *craft, const body *centre, const conic *orbit) {
    if (centre->radius == 0) {
        return 0;
    }
    const path_record *site = centre == craft->track.body ? site_of(craft) : NULL;
    double ground = centre->radius + (site ? fmax(0, site->ground_altitude) : 0);
    double touching = ground + craft->record.reach + WAKING_CLEARANCE;
    bool comes_down = orbit->form != CONIC_STRAIGHT && conic_periapsis(orbit) < touching;
    return touching + (comes_down ? fmin(APPROACH_HEIGHT, APPROACH_SHARE * centre->radius) : 0);
}

static const path_record *site_below(const world *live, const vessel *craft, vec3 fixed,
                                     double nearest) {
    double altitude = vec3_length(fixed) - craft->track.body->radius;
    for (size_t i = 0; i < live->physical.count; i++) {
        const vessel *other = live->physical.items[i];
        const path_record *site = other->track.body == craft->track.body ? site_of(other) : NULL;
        double height = site ? altitude - site->ground_altitude : 0;
        if (height > 0 && height < nearest && is_dry_land(site, fixed)) {
            return site;
        }
    }
    return NULL;
}

/* Spares a vessel in a high orbit the search for where it is. */
static bool stays_above(const vessel *craft, double altitude) {
    double least_radius = conic_periapsis(&craft->track.orbit) - vec3_length(craft->flight.offset);
    return least_radius - craft->track.body->radius > altitude + WAKING_CLEARANCE;
}

status ground_update_site(world *live, vessel *craft, error *err) {
    const body *centre = craft->track.body;
    path_record *site = craft->record.site;
    double highest = APPROACH_HEIGHT + craft->record.reach;
    if (centre->radius == 0 || footing_is_firm(anchor_footing(&craft->record.anchor)) ||
        stays_above(craft, highest)) {
        return STATUS_OK;
    }
    state_vector state = stepping_last_pose(&craft->track).state;
    double altitude = vec3_length(state.position) - centre->radius;
    vec3 fixed = fixed_position(centre, state.position, live->now);
    if (altitude > highest || is_dry_land(site, fixed)) {
        return STATUS_OK;
    }
    double stride = 2 * live->save.settings.step * vec3_length(state.velocity);
    const path_record *below =
        site_below(live, craft, fixed, craft->record.reach + stride + WAKING_CLEARANCE);
    if (!below && !(site && !site->afloat && altitude < site->ground_altitude)) {
        return STATUS_OK;
    }
    path_record taken = below ? *below : (path_record){0};
    craft->record.site = below ? &taken : NULL;
    return vessel_refresh(craft, &live->planets, centre, err);
}
