#include "service/bodies/kernels.h"

#include <inttypes.h>
#include <string.h>

#include "schema/records/limits.h"

/* How much nearer or farther than its conic a body's true path may take it. The Moon needs 4%. */
static const double WANDER = 0.15;

/* Planetary kernels often give only a planet's barycentre with its moons: 5, and not 599. */
static int64_t id_in(kernel_set set, const body *planet) {
    enum { PLANET_SUFFIX = 99, IDS_A_SYSTEM = 100, LAST_PLANET = 999 };
    int64_t id = planet->record->spice_id;
    bool is_planet = id > IDS_A_SYSTEM && id <= LAST_PLANET && id % IDS_A_SYSTEM == PLANET_SUFFIX;
    return is_planet && !kernel_has(set, id) ? id / IDS_A_SYSTEM : id;
}

static bool find_ephemeris(kernel_set set, const body *planet, double epoch, double time,
                           ephemeris *found) {
    if (!planet->parent || planet->record->spice_id == NO_INTEGER ||
        planet->parent->record->spice_id == NO_INTEGER) {
        return false;
    }
    *found = (ephemeris){set, id_in(set, planet), id_in(set, planet->parent), .epoch = epoch};
    return found->target != found->centre &&
           kernel_span(set, found->target, found->centre, epoch + time, &found->start, &found->end);
}

static bool is_listed(kernel_list listed, const kernel *file) {
    for (size_t i = 0; i < listed.count; i++) {
        if (strcmp(listed.items[i].sha256, kernel_hash(file)) == 0) {
            return true;
        }
    }
    return false;
}

static status list_first(kernel_set loaded, double bodies_from, save_record *save, arena *memory,
                         error *err) {
    kernel_list all = {0};
    TRY(ARENA_NEW(memory, all.items, loaded.count + save->kernels.count, err));
    for (size_t i = 0; i < loaded.count; i++) {
        const kernel *file = loaded.items[i];
        if (!is_listed(save->kernels, file) && !is_listed(all, file)) {
            all.items[all.count++] =
                (kernel_record){kernel_name(file), kernel_hash(file), bodies_from};
        }
    }
    for (size_t i = 0; i < save->kernels.count; i++) {
        all.items[all.count++] = save->kernels.items[i];
    }
    if (all.count > MOST_KERNELS) {
        return INVALID(err, "", "the save would be past the limit of %d kernels", MOST_KERNELS);
    }
    save->kernels = all;
    return STATUS_OK;
}

status kernels_pin_for_bodies(const planets *all, kernel_set loaded, save_record *save, double time,
                              arena *memory, error *err) {
    for (size_t i = 0; i < all->bodies.count; i++) {
        ephemeris found;
        if (find_ephemeris(loaded, &all->bodies.items[i], all->epoch, time, &found)) {
            return list_first(loaded, time, save, memory, err);
        }
    }
    return STATUS_OK;
}

status kernels_pin_for_vessel(const planets *all, kernel_set loaded, save_record *save,
                              int64_t spice_id, arena *memory, error *err) {
    if (kernel_has(all->kernels, spice_id)) {
        return STATUS_OK;
    }
    if (!kernel_has(loaded, spice_id)) {
        return INVALID(err, "/spice_id", "no loaded kernel has %" PRId64 "; load one with --kernel",
                       spice_id);
    }
    return list_first(loaded, NAN, save, memory, err);
}

static status select_kernels(kernel_set loaded, kernel_list listed, bool for_bodies,
                             kernel_set *chosen, arena *memory, error *err) {
    const kernel **items = NULL;
    TRY(ARENA_NEW(memory, items, listed.count, err));
    *chosen = (kernel_set){items, 0};
    for (const kernel_record *wanted = listed.items; wanted < listed.items + listed.count;
         wanted++) {
        size_t i = 0;
        while (i < loaded.count && strcmp(kernel_hash(loaded.items[i]), wanted->sha256) != 0) {
            i++;
        }
        if (i == loaded.count) {
            return FAIL(err, STATUS_CONFLICT,
                        "the save uses the kernel %s (SHA-256 %s); load it with --kernel",
                        wanted->name, wanted->sha256);
        }
        if (!for_bodies || !isnan(wanted->bodies_from)) {
            items[chosen->count++] = loaded.items[i];
        }
    }
    return STATUS_OK;
}

status kernels_select(kernel_set loaded, kernel_list listed, kernel_set *chosen, arena *memory,
                      error *err) {
    return select_kernels(loaded, listed, false, chosen, memory, err);
}

static status follow(body *planet, ephemeris source, arena *memory, error *err) {
    ephemeris *kept = NULL;
    TRY(ARENA_NEW(memory, kept, 1, err));
    *kept = source;
    planet->follows = kept;
    planet->range = (shell){planet->range.least * (1 - WANDER), planet->range.most * (1 + WANDER)};
    return STATUS_OK;
}

status kernels_attach(planets *all, kernel_set loaded, kernel_list listed, arena *memory,
                      error *err) {
    kernel_set for_bodies;
    TRY(kernels_select(loaded, listed, &all->kernels, memory, err));
    TRY(select_kernels(loaded, listed, true, &for_bodies, memory, err));
    if (for_bodies.count == 0) {
        return STATUS_OK;
    }
    double time = NAN;
    for (size_t i = 0; i < listed.count; i++) {
        time = fmax(time, listed.items[i].bodies_from);
    }
    for (size_t i = 0; i < all->bodies.count; i++) {
        ephemeris found;
        if (find_ephemeris(for_bodies, &all->bodies.items[i], all->epoch, time, &found)) {
            TRY(follow(&all->bodies.items[i], found, memory, err));
        }
    }
    return planets_gather_moons(all, memory, err);
}

status kernels_check_time(const planets *all, double time, error *err) {
    for (size_t i = 0; i < all->bodies.count; i++) {
        const body *planet = &all->bodies.items[i];
        const ephemeris *source = planet->follows;
        if (!source) {
            continue;
        }
        double wanted = source->epoch + time;
        if (wanted < source->start || wanted > source->end) {
            return INVALID(err, "", "%s follows a kernel whose span is %.15g s to %.15g s",
                           planet->name, source->start - source->epoch,
                           source->end - source->epoch);
        }
        state_vector state;
        TRY(kernel_state(source->kernels, source->target, source->centre, wanted, &state, err));
    }
    return STATUS_OK;
}

static status state_by_way_of(kernel_set set, double epoch, int64_t spice_id, const body *known,
                              const body *origin, double time, state_vector *state, error *err) {
    TRY(kernel_state(set, spice_id, id_in(set, known), epoch + time, state, err));
    *state = state_vector_add(*state, body_state_from(known, origin, time));
    return STATUS_OK;
}

/* A body on its conic is not quite where the kernel has it. So that an Earth satellite stays with
 * the save's Earth, a vessel is placed from the innermost body whose sphere the kernel puts it in;
 * or, if it is in none that the kernel links it to, from the outermost. */
status kernels_state(const planets *all, const path_record *path, const body *origin, double time,
                     state_vector *state, error *err) {
    int64_t spice_id = path->spice_id;
    kernel_set set = all->kernels;
    if ((size_t)path->kernels < set.count) { /* Those that joined later stand first. */
        set = (kernel_set){set.items + set.count - (size_t)path->kernels, (size_t)path->kernels};
    }
    const body *known = NULL;
    error_set(err, STATUS_INVALID, "",
              "the kernels have none of the save's bodies to place %" PRId64 " from", spice_id);
    for (size_t i = all->bodies.count; i-- > 0;) {
        const body *planet = all->descent[i];
        if (planet->record->spice_id != NO_INTEGER && kernel_has(set, id_in(set, planet)) &&
            state_by_way_of(set, all->epoch, spice_id, planet, planet, time, state, err) ==
                STATUS_OK) {
            known = planet;
            if (vec3_length(state->position) < planet->soi) {
                break;
            }
        }
    }
    return known ? state_by_way_of(set, all->epoch, spice_id, known, origin, time, state, err)
                 : err->status;
}

double kernels_next_break(const planets *all, double time) {
    return kernel_next_boundary(all->kernels, nextafter(all->epoch + time, -INFINITY)) - all->epoch;
}
