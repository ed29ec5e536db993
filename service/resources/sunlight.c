/* A spell ends at the first of: an edge of a shadow that changes which stars are seen, too great a
 * change in the light of those that are, and the farthest that its track may be looked along. */
#include "service/resources/sunlight.h"

#include "physics/fields/light.h"
#include "service/resources/darkness.h"
#include "service/resources/exposure_span.h"
#include "service/resources/season.h"
#include "service/resources/spell_log.h"

/* [s] So that a search ends even in a night that does not. */
static const double LONGEST_SPELL = 1e8;

typedef struct light_source {
    const body *star;
    shadow_list shadows;
    bool seen; /* In the spell being worked out. */
} light_source;

struct sunlight {
    light_course course;
    panels array;
    LIST_OF(light_source) sources;
    bool shines;   /* There are panels, a place for them, and something to light them. */
    bool constant; /* Only uniform models do. */
    bool seasonal;
};

static bool is_star(const body *planet) {
    return planet->record->luminosity > 0;
}

static status gather_shadows(const light_course *course, light_source *source, arena *memory,
                             error *err) {
    const track *path = &course->path;
    const planets *all = path->planets;
    shadow_list *shadows = &source->shadows;
    TRY(ARENA_NEW(memory, shadows->items, all->bodies.count, err));
    size_t home = (size_t)(path->body - all->bodies.items);
    for (size_t i = 0; i < all->bodies.count; i++) {
        const body *caster = &all->bodies.items[(home + i) % all->bodies.count];
        shadow cast = {.star = source->star, .caster = caster};
        if (caster != source->star && caster->radius > 0 && darkness_can_fall(course, &cast)) {
            shadows->items[shadows->count++] = cast;
        }
    }
    return STATUS_OK;
}

static status gather_sources(sunlight *light, arena *memory, error *err) {
    const track *path = &light->course.path;
    const body *end = path->planets->bodies.items + path->planets->bodies.count;
    size_t count = 0;
    for (const body *star = path->planets->bodies.items; star < end; star++) {
        count += is_star(star);
    }
    TRY(ARENA_NEW(memory, light->sources.items, count, err));
    for (const body *star = path->planets->bodies.items; star < end; star++) {
        if (is_star(star)) {
            light_source *source = &light->sources.items[light->sources.count++];
            source->star = star;
            TRY(gather_shadows(&light->course, source, memory, err));
        }
    }
    return STATUS_OK;
}

static bool are_uniform(model_list models) {
    for (size_t i = 0; i < models.count; i++) {
        if (models.items[i].type != MODEL_UNIFORM) {
            return false;
        }
    }
    return true;
}

status sunlight_open(const economy_record *economy, const track *path, sunlight **opened,
                     arena *memory, error *err) {
    sunlight *light = NULL;
    TRY(ARENA_NEW(memory, light, 1, err));
    *opened = light;
    light->array.economy = economy;
    for (size_t i = 0; i < economy->processes.count; i++) {
        light->array.any_fixed |= panel_is_fixed(&economy->processes.items[i]);
    }
    if (!economy_is_solar(economy) || !path || path_is_gone(&path->anchor->path)) {
        return STATUS_OK;
    }
    TRY(course_open(path, &light->course, memory, err));
    TRY(gather_sources(light, memory, err));
    light->shines = light->sources.count > 0 || economy->light_models.count > 0;
    light->constant = light->sources.count == 0 && are_uniform(economy->light_models) &&
                      path->anchor->path.type != PATH_KERNEL;
    light->seasonal = light->sources.count == 1 && economy->light_models.count == 0 &&
                      season_is_possible(&light->course, light->sources.items[0].shadows);
    return STATUS_OK;
}

/* Returns `longest`, cut short where the vessel leaves a shadow that it is in at `time`. */
static spell cut_at_exit(light_course *course, shadow *cast, double time, spell longest) {
    course_point from = course_at(course, time);
    shadow_edge edge = shadow_next_edge(course, cast, &from, longest.end);
    double end = edge.shaded ? edge.time : time;
    return end <= longest.end ? (spell){end, false} : longest;
}

/* Finds whether the star is seen from the point, and returns `longest`, cut short where that or its
 * light changes. While one body hides it, what the others do makes no difference. The search runs a
 * little past steady light, or a dusk just after that would be lost in the next spell's start. */
static spell cut_for_source(sunlight *light, light_source *source, const course_point *from,
                            spell longest) {
    light_course *course = &light->course;
    double steady = exposure_star_lasts(course, &light->array, source->star, from, longest.end);
    double until = fmin(steady + 2 * SHORTEST_SPELL, longest.end);
    spell lit = until < longest.end ? (spell){steady, false} : longest;
    for (size_t i = 0; i < source->shadows.count; i++) {
        shadow *cast = &source->shadows.items[i];
        shadow_edge edge = shadow_next_edge(course, cast, from, until);
        if (edge.shaded) {
            source->seen = false;
            return isinf(edge.time) ? cut_at_exit(course, cast, until, longest)
                                    : (spell){edge.time, false};
        }
        if (edge.time <= until) {
            until = edge.time;
            lit = (spell){edge.time, cast->caster == course->path.body};
        }
    }
    source->seen = true;
    return lit;
}

static spell find_end(sunlight *light, const course_point *from, double horizon) {
    model_list models = light->array.economy->light_models;
    spell result = {horizon, false};
    if (models.count > 0) {
        result.end = exposure_models_last(&light->course, models, from, horizon);
    }
    panels_observe(&light->array, &light->course, from->time);
    for (size_t i = 0; i < light->sources.count; i++) {
        result = cut_for_source(light, &light->sources.items[i], from, result);
    }
    return result;
}

/* A save's models may be negative, but the light is not. */
static void expose(sunlight *light, double start, double end, double *exposures) {
    const economy_record *economy = light->array.economy;
    for (size_t i = 0; i < light->sources.count; i++) {
        const light_source *source = &light->sources.items[i];
        if (source->seen) {
            exposure_add_star(&light->course, &light->array, source->star, start, end, exposures);
        }
    }
    if (economy->light_models.count > 0) {
        exposure_add_models(&light->course, &light->array, start, end, exposures);
    }
    for (size_t i = 0; i < economy->processes.count; i++) {
        exposures[i] = fmax(exposures[i], 0);
    }
}

/* Where the track comes in pieces the mean, too, is taken from SHORTEST_SPELL on, since `start` may
 * lie in the piece before. */
static spell find_spell(sunlight *light, double start, double *exposures) {
    process_list processes = light->array.economy->processes;
    for (size_t i = 0; i < processes.count; i++) {
        exposures[i] = processes.items[i].solar ? 0 : 1;
    }
    if (!light->shines) {
        return (spell){INFINITY, false};
    }
    if (light->constant) {
        expose(light, start, start, exposures);
        return (spell){INFINITY, false};
    }
    double settled = start + SHORTEST_SPELL;
    settled = settled - start < SHORTEST_SPELL ? nextafter(settled, INFINITY) : settled;
    course_point from = course_at(&light->course, settled);
    double horizon = course_horizon(&light->course, &from);
    if (!vec3_is_finite(from.state.position)) {
        return (spell){horizon, false};
    }
    spell result = find_end(light, &from, fmin(horizon, settled + LONGEST_SPELL));
    expose(light, isfinite(horizon) ? settled : start, result.end, exposures);
    return result;
}

spell sunlight_spell(sunlight *light, double start, double *exposures) {
    spell_log *known = light->course.path.spells;
    spell result;
    if (!known) {
        return find_spell(light, start, exposures);
    }
    if (!spell_log_recall(known, start, &result, exposures)) {
        result = find_spell(light, start, exposures);
        spell_log_add(known, start, result, exposures);
    }
    return result;
}

light_season sunlight_season(sunlight *light, double dusk) {
    if (!light->seasonal) {
        return (light_season){0, dusk};
    }
    return season_from(&light->course, &light->array, light->sources.items[0].shadows, dusk);
}

double sunlight_later_dusk(sunlight *light, double dusk, int64_t cycles) {
    if (!light->seasonal) {
        return NAN;
    }
    return season_later_dusk(&light->course, light->sources.items[0].shadows, dusk, cycles);
}

/* Fixed panels that tumble make so many spells of an orbit that even a few are dear to replay. */
light_floor sunlight_floor(const sunlight *light) {
    const light_course *course = &light->course;
    if (!light->seasonal || course->grounded ||
        (light->array.any_fixed && !vec3_is_zero(course->path.anchor->spin.angular_momentum))) {
        return (light_floor){.share = INFINITY};
    }
    const body *star = light->sources.items[0].star;
    darkness most = darkness_bound(course, light->sources.items[0].shadows);
    double flux =
        light_flux(star->record->luminosity, star->radius, darkness_farthest(course, star));
    return (light_floor){most.lump, most.share, flux / RATED_FLUX, course->period};
}

int64_t sunlight_work(const sunlight *light) {
    return light->course.work;
}
