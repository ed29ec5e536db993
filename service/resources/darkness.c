#include "service/resources/darkness.h"

static const darkness NO_SHADE = {0, 0}, UNBOUNDED = {INFINITY, INFINITY};

/* How fast [rad/s] a direction turns. */
typedef struct turning {
    double least, most;
} turning;

static vec3 momentum_of(const conic *orbit) {
    return vec3_cross(orbit->start.position, orbit->start.velocity);
}

static turning turning_on(const conic *orbit, shell radii) {
    double momentum = vec3_length(momentum_of(orbit));
    return (turning){momentum / (radii.most * radii.most), momentum / (radii.least * radii.least)};
}

/* Returns the fastest [rad/s] that the shadow's axis turns. */
static double swing_of(const shadow *cast) {
    body_bounds bounds = course_bounds_between(cast->star, cast->caster);
    return bounds.speed / bounds.nearest;
}

/* For a shadow that can fall only while two directions are within `angle` of each other. */
static darkness passages(double angle, turning apart) {
    if (!(angle < PI / 2 && apart.least > 0 && apart.most > 0)) {
        return UNBOUNDED;
    }
    double longest = 2 * angle / apart.least;
    return (darkness){longest, longest * apart.most / (TAU - 2 * angle)};
}

/* Throughout any one period, the shadow keeps within a cone about where its axis began. */
static darkness own_nights(const light_course *course, const shadow *own) {
    double angle = asin(own->caster->radius / course->range.least) + swing_of(own) * course->period;
    double night = 2 * angle / turning_on(&course->path.orbit, course->range).least;
    return angle < PI / 2 ? (darkness){night, night / course->period} : UNBOUNDED;
}

/* `moon` is the caster or the vessel's body, and goes round the other. */
static darkness eclipses(const shadow *cast, const body *moon, double reach) {
    turning month = turning_on(&moon->orbit, moon->range);
    double swing = swing_of(cast);
    return passages(asin(fmin(reach / moon->range.least, 1)),
                    (turning){month.least - swing, month.most + swing});
}

/* A body, as the planet that it is or belongs to. */
typedef struct family_member {
    const body *member;
    const body *planet; /* Null if the body does not go round the star. */
    double offset;      /* [m] The farthest that it is from the planet. */
    shell range;        /* From the star. */
    bool on_conics;
} family_member;

static family_member member_of(const body *member, const body *star) {
    family_member found = {member, member, .on_conics = !member->follows};
    for (; found.planet->parent != star; found.planet = found.planet->parent) {
        if (!found.planet->parent) {
            return (family_member){0};
        }
        found.offset += found.planet->range.most;
        found.on_conics &= !found.planet->parent->follows;
    }
    found.range =
        (shell){found.planet->range.least - found.offset, found.planet->range.most + found.offset};
    return found;
}

/* The caster must overtake the vessel's body in longitude, about the pole of the latter's planet.
 * A longitude turns at the momentum about the pole ÷ the squared distance from it. */
static darkness transits(family_member caster, family_member home, const body *star, double reach) {
    vec3 pole = vec3_unit(momentum_of(&home.planet->orbit));
    vec3 momentum = momentum_of(&caster.planet->orbit);
    double speed = course_bounds_between(caster.planet, star).speed;
    double wobble = course_bounds_between(caster.member, caster.planet).speed;
    double least_momentum =
        vec3_dot(momentum, pole) - caster.offset * speed - caster.range.most * wobble;
    double nearest_to_pole =
        caster.planet->range.least * vec3_dot(vec3_unit(momentum), pole) - caster.offset;
    if (!(nearest_to_pole > 0 && home.range.least > reach)) {
        return UNBOUNDED;
    }
    double fleeing = course_bounds_between(home.member, star).speed / home.range.least;
    return passages(asin(reach / home.range.least),
                    (turning){least_momentum / (caster.range.most * caster.range.most) - fleeing,
                              (speed + wobble) / nearest_to_pole + fleeing});
}

/* Two moons of one planet can stand still in each other's sky, so their eclipses have no bound. */
static darkness shade_of(const light_course *course, family_member home, const shadow *cast) {
    const body *centre = course->path.body;
    family_member caster = member_of(cast->caster, cast->star);
    double reach = course->range.most + cast->caster->radius;
    if (!caster.planet || !caster.on_conics) {
        return UNBOUNDED;
    }
    if (caster.planet != home.planet) {
        return transits(caster, home, cast->star, reach);
    }
    if (cast->caster == centre) {
        return own_nights(course, cast);
    }
    if (cast->caster->parent == centre) {
        return eclipses(cast, cast->caster, reach);
    }
    return centre->parent == cast->caster ? eclipses(cast, centre, reach) : UNBOUNDED;
}

bool darkness_can_fall(const light_course *course, const shadow *cast) {
    family_member caster = member_of(cast->caster, cast->star);
    return !caster.planet || caster.range.least <= darkness_farthest(course, cast->star);
}

darkness darkness_bound(const light_course *course, shadow_list shadows) {
    family_member home = member_of(course->path.body, shadows.items[0].star);
    darkness sum = home.planet ? NO_SHADE : UNBOUNDED;
    for (size_t i = 0; home.planet && i < shadows.count && sum.share < 1; i++) {
        darkness own = shade_of(course, home, &shadows.items[i]);
        sum = (darkness){sum.lump + own.lump, sum.share + own.share};
    }
    return sum;
}

double darkness_farthest(const light_course *course, const body *star) {
    family_member home = member_of(course->path.body, star);
    return home.planet ? home.range.most + course->range.most : INFINITY;
}
