#include "service/save/sample_fields.h"

#include <string.h>

#include "service/fields/models.h"
#include "service/resources/amounts.h"

#define RESOURCE_PREFIX "resources."

/* In the units of service/world/work.h. A stock's includes writing it out. */
enum { WORK_OF_A_LIGHT = 2, WORK_OF_A_POOL = 1, WORK_OF_A_STOCK = 25, SHADOWS_A_UNIT_OF_WORK = 25 };

static bool is_listed(text_list names, const char *name) {
    for (size_t i = 0; i < names.count; i++) {
        if (text_equal(names.items[i], name)) {
            return true;
        }
    }
    return false;
}

static status list_resource(sample_fields *fields, const char *name, arena *memory, error *err) {
    if (!is_listed(fields->resources, name)) {
        TRY(ARENA_GROW(memory, fields->resources, err));
        fields->resources.items[fields->resources.count++] = name;
    }
    return STATUS_OK;
}

static status read_name(const save_record *save, const char *name, sample_fields *fields,
                        arena *memory, error *err) {
    if (strncmp(name, RESOURCE_PREFIX, strlen(RESOURCE_PREFIX)) == 0) {
        const char *resource = name + strlen(RESOURCE_PREFIX);
        TRY(save_require_resource(save, resource, err));
        return list_resource(fields, save_find_resource(save, resource)->name, memory, err);
    }
    const struct {
        const char *name;
        bool *wanted;
    } known[] = {{"utc", &fields->utc},
                 {"surface", &fields->surface},
                 {"sunlight", &fields->sunlight},
                 {"mass", &fields->mass},
                 {"resources", &fields->all_resources}};
    suggestion best = {.word = name};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (text_equal(known[i].name, name)) {
            *known[i].wanted = true;
            return STATUS_OK;
        }
        suggestion_offer(&best, known[i].name);
    }
    const char *resource = strchr(name, '.') ? strchr(name, '.') + 1 : name;
    bool is_resource = save_find_resource(save, resource) != NULL;
    return INVALID(err, "", "a sample has no field \"%.80s\"; the nearest is \"%s%s\"", name,
                   is_resource ? RESOURCE_PREFIX : "", is_resource ? resource : best.nearest);
}

status sample_fields_read(const save_record *save, const char *text, sample_fields *fields,
                          arena *memory, error *err) {
    *fields = (sample_fields){0};
    while (text && *text) {
        size_t length = strcspn(text, ",");
        const char *name = arena_text(memory, text, length);
        TRY(ALLOCATED(name, err));
        size_t trimmed = text_trim(&name);
        TRY(ALLOCATED(name = arena_text(memory, name, trimmed), err));
        TRY(trimmed > 0 ? read_name(save, name, fields, memory, err) : STATUS_OK);
        text += length + (text[length] == ',');
    }
    return STATUS_OK;
}

void sample_filler_release(sample_filler *filler) {
    arena_release(&filler->book_memory);
    filler->book = NULL;
    filler->anchor = NULL;
}

/* One ledger serves all the samples of an anchor, which it then walks only once. */
static status open_book(sample_filler *filler, const track *path, error *err) {
    if (filler->anchor == path->anchor) {
        return STATUS_OK;
    }
    sample_filler_release(filler);
    filler->anchor = path->anchor;
    const economy_record *economy = path->anchor->economy;
    return economy ? ledger_open(economy, path, &filler->book, &filler->book_memory, err)
                   : STATUS_OK;
}

static size_t most_stocks(const sample_fields *fields, stock_list held) {
    return fields->all_resources ? held.count : fields->resources.count;
}

static status keep_stocks(sample_filler *filler, stock_list held, stock_list *kept, arena *memory,
                          error *err) {
    sample_fields *fields = filler->fields;
    TRY(ARENA_NEW(memory, kept->items, most_stocks(fields, held), err));
    for (const stock_record *stock = held.items; stock < held.items + held.count; stock++) {
        TRY(fields->all_resources ? list_resource(fields, stock->resource, memory, err)
                                  : STATUS_OK);
        if (is_listed(fields->resources, stock->resource)) {
            kept->items[kept->count++] = *stock;
        }
    }
    return STATUS_OK;
}

static status add_amounts(sample_filler *filler, const snapshot *taken, sample_view *sample,
                          arena *scratch, arena *memory, error *err) {
    const sample_fields *fields = filler->fields;
    stock_list held;
    double mass = NAN;
    TRY(open_book(filler, &taken->track, err));
    ledger *book = filler->book;
    int64_t before = book ? ledger_work(book) : 0;
    TRY(amounts_from_ledger(&taken->track, book, taken->time, &held, &mass, scratch, err));
    filler->live->work_left -= book ? ledger_work(book) - before : 0;
    sample->mass = fields->mass ? mass : NAN;
    return fields->all_resources || fields->resources.count > 0
               ? keep_stocks(filler, held, &sample->resources, memory, err)
               : STATUS_OK;
}

static bool wants_amounts(const sample_fields *fields) {
    return fields->mass || fields->all_resources || fields->resources.count > 0;
}

/* Every body is placed, and may hide every star. */
static int64_t work_of_sunlight(const world *live) {
    const planets *all = &live->planets;
    size_t models = save_field_models(&live->save, "sunlight").count, shadows = 0;
    for (size_t i = 0; i < all->bodies.count; i++) {
        shadows += isnan(all->bodies.items[i].record->luminosity) ? 0 : all->bodies.count;
    }
    return (int64_t)(WORK_OF_A_LIGHT * (all->bodies.count + models) +
                     shadows / SHADOWS_A_UNIT_OF_WORK);
}

void sample_charge(const sample_filler *filler, const snapshot *taken) {
    world *live = filler->live;
    const sample_fields *fields = filler->fields;
    const anchor_record *anchor = taken->track.anchor;
    live->work_left -= (1 + fields->surface) * state_express_work(taken, filler->frame);
    live->work_left -= fields->sunlight ? work_of_sunlight(live) : 0;
    if (wants_amounts(fields) && anchor->economy) {
        live->work_left -= WORK_OF_A_POOL * (int64_t)anchor->economy->pools.count;
    }
    live->work_left -= WORK_OF_A_STOCK * (int64_t)most_stocks(fields, anchor->resources);
}

static double sunlight_at(const world *live, const snapshot *taken, vec3 position) {
    model_list own = save_field_models(&live->save, "sunlight");
    return fields_sunlight(&live->planets, own, taken->track.body, position, taken->time);
}

status sample_fill(sample_filler *filler, const snapshot *taken, state_vector state,
                   sample_view *sample, arena *memory, error *err) {
    const sample_fields *fields = filler->fields;
    if (fields->utc) {
        TRY(timeline_date(filler->frame.clock, taken->time, &sample->utc, memory, err));
    }
    if (fields->surface) {
        const body *origin = NULL;
        state_vector seen =
            state_express(taken, state, (view_frame){.origin = filler->frame.origin}, &origin);
        TRY(state_describe_surface(origin, seen, taken->time, &sample->surface, memory, err));
    }
    if (fields->sunlight) {
        sample->sunlight = sunlight_at(filler->live, taken, state.position);
    }
    if (!wants_amounts(fields)) {
        return STATUS_OK;
    }
    arena scratch = {0};
    status result = add_amounts(filler, taken, sample, &scratch, memory, err);
    arena_release(&scratch);
    return result;
}
