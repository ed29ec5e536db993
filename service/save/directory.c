#include "service/save/directory.h"

#include <string.h>

#include "schema/base/text.h"
#include "schema/records/limits.h"
#include "service/fields/built_in.h"
#include "service/fields/models.h"
#include "service/save/paging.h"
#include "service/save/settings.h"
#include "service/world/residents.h"

static bool exists(const save_record *save, const char *name) {
    return built_in_field_find(name) || save_find_field(save, name);
}

static status require_field(const save_record *save, const char *name, error *err) {
    if (exists(save, name)) {
        return STATUS_OK;
    }
    suggestion best = {.word = name};
    for (const built_in_field *row = BUILT_IN_FIELDS; row->name; row++) {
        suggestion_offer(&best, row->name);
    }
    for (size_t i = 0; i < save->fields.count; i++) {
        suggestion_offer(&best, save->fields.items[i].name);
    }
    return FAIL(err, STATUS_NOT_FOUND, "there is no field \"%.80s\"; the nearest name is \"%s\"",
                name, best.nearest);
}

/* Clients need not tell a list that is left out from an empty one. */
status directory_get(const world *live, const char *name, field_view *view, arena *memory,
                     error *err) {
    TRY(require_field(&live->save, name, err));
    const built_in_field *row = built_in_field_find(name);
    *view = (field_view){0};
    TRY(ARENA_NEW(memory, view->built_in.items, MOST_BUILT_IN_MODELS, err));
    if (!row) {
        view->own = *save_find_field(&live->save, name);
        return STATUS_OK;
    }
    for (size_t i = 0; i < MOST_BUILT_IN_MODELS && row->models[i]; i++) {
        view->built_in.items[view->built_in.count++] = row->models[i];
    }
    view->own =
        (field_record){row->name, row->kind, row->unit, save_field_models(&live->save, name)};
    return view->own.models.items ? STATUS_OK : ARENA_NEW(memory, view->own.models.items, 0, err);
}

status directory_list(const world *live, page_query query, page *fields, arena *memory,
                      error *err) {
    LIST_OF(field_view) views = {0};
    for (const built_in_field *row = BUILT_IN_FIELDS; row->name; row++) {
        TRY(ARENA_GROW(memory, views, err));
        TRY(directory_get(live, row->name, &views.items[views.count++], memory, err));
    }
    for (size_t i = 0; i < live->save.fields.count; i++) {
        const char *name = live->save.fields.items[i].name;
        if (!built_in_field_find(name)) {
            TRY(ARENA_GROW(memory, views, err));
            TRY(directory_get(live, name, &views.items[views.count++], memory, err));
        }
    }
    return page_of_array(views.items, views.count, sizeof(field_view), query, fields, memory, err);
}

/* Restates a probe that is placed from its viewer. */
static void find_holder(probe *at) {
    const vec3 seen = at->position;
    at->holder = at->all->descent[0];
    at->position = vec3_subtract(seen, body_state_from(at->holder, at->viewer, at->time).position);
    for (size_t i = 1; i < at->all->bodies.count; i++) {
        const body *planet = at->all->descent[i];
        if (planet->parent != at->holder) {
            continue;
        }
        vec3 offset = vec3_subtract(seen, body_state_from(planet, at->viewer, at->time).position);
        if (vec3_length(offset) < planet->soi) {
            at->holder = planet;
            at->position = offset;
        }
    }
}

static tensor evaluate(const field_record *own, const probe *at) {
    const built_in_field *row = built_in_field_find(own->name);
    if (row) {
        return row->sample(at, own->models);
    }
    if (own->kind == KIND_SCALAR) {
        return tensor_from_number(
            models_scalar(at->all, own->models, at->holder, at->position, at->time));
    }
    if (own->kind == KIND_VECTOR) {
        return tensor_from_vector(
            models_vector(at->all, own->models, at->holder, at->position, at->time));
    }
    return tensor_from_matrix(
        models_matrix(at->all, own->models, at->holder, at->position, at->time));
}

static tensor turned(quat rotation, field_kind kind, tensor value) {
    if (kind == KIND_VECTOR) {
        return tensor_from_vector(quat_rotate(rotation, tensor_vector(&value)));
    }
    return kind == KIND_MATRIX ? tensor_from_matrix(mat3_rotate(rotation, tensor_matrix(&value)))
                               : value;
}

status directory_sample(const world *live, const char *name, const sample_query *query,
                        field_sample *sample, arena *memory, error *err) {
    field_view view;
    TRY(directory_get(live, name, &view, memory, err));
    probe at = {.all = &live->planets, .save = &live->save, .viewer = live->planets.descent[0]};
    if (query->body) {
        TRY_UNDER(planets_find(at.all, query->body, &at.viewer, err), err, "/body");
    }
    TRY_UNDER(world_resolve_time(live, query->time, &at.time, err), err, "/time");
    quat axes = query->frame == AXES_FIXED ? body_rotation(at.viewer, at.time) : QUAT_IDENTITY;
    at.position = quat_rotate(axes, query->position);
    find_holder(&at);
    *sample =
        (field_sample){.value = turned(quat_inverse(axes), view.own.kind, evaluate(&view.own, &at)),
                       .unit = view.own.unit,
                       .frame = query->frame,
                       .body = at.viewer->name,
                       .within = at.holder->name,
                       .position = query->position,
                       .time = at.time};
    return STATUS_OK;
}

/* Puts `own` in the place of the entry called `name`, or after the rest. Null removes the entry. */
static status replace_entry(world *live, const char *name, const field_record *own, arena *memory,
                            error *err) {
    save_record edited = live->save;
    const field_list before = edited.fields;
    field_list *after = &edited.fields;
    *after = (field_list){0};
    TRY(ARENA_NEW(memory, after->items, before.count + 1, err));
    for (size_t i = 0; i < before.count; i++) {
        const field_record *kept = strcmp(before.items[i].name, name) == 0 ? own : &before.items[i];
        if (kept) {
            after->items[after->count++] = *kept;
        }
    }
    if (own && !save_find_field(&edited, name)) {
        after->items[after->count++] = *own;
    }
    if (after->count > MOST_FIELDS) {
        return INVALID(err, "", "the save is at the limit of %d fields", MOST_FIELDS);
    }
    return settings_replace(live, &edited, err);
}

status directory_delete(world *live, const char *name, arena *memory, error *err) {
    TRY(require_field(&live->save, name, err));
    return replace_entry(live, name, NULL, memory, err);
}

status directory_put(world *live, const field_record *own, bool *created, arena *memory,
                     error *err) {
    if (!text_is_id(own->name)) {
        return INVALID(err, "", "a field's name must be " ID_RULE);
    }
    TRY(fields_check_one(&live->planets, own, err));
    *created = !exists(&live->save, own->name);
    return replace_entry(live, own->name, own, memory, err);
}
