#include "storage/sql/damage.h"

#include <stdio.h>
#include <string.h>

#include "storage/sql/query.h"
#include "storage/sql/row.h"

static const field TIES_FIELDS[] = {{FIELD(vessel_ties, id, ID_TYPE, "")},
                                    {FIELD(vessel_ties, docked_to, ID_TYPE, "")}};
static const value_type TIES_ROW = {RECORD(vessel_ties, "vessel", TIES_FIELDS, "")};

void store_vet_with(store *save, vetting rules) {
    save->damage.rules = rules;
}

status store_suspect(store *save, const char *id, status result) {
    if (result != STATUS_OK) {
        snprintf(save->damage.suspect, ID_SIZE, "%s", id);
    }
    return result;
}

status store_suspect_parts(store *save, const char *id, status result, error *err) {
    char cause[ERROR_TEXT_SIZE];
    if (result != STATUS_OK && result < STATUS_BUSY) {
        result = DAMAGED(err, "%.500s", error_describe(err, cause));
    }
    return store_suspect(save, id, result);
}

void store_take_suspect(store *save, char id[ID_SIZE]) {
    memcpy(id, save->damage.suspect, ID_SIZE);
    save->damage.suspect[0] = '\0';
}

bool error_is_damage(const error *err) {
    return err->status < STATUS_BUSY || row_damage(err);
}

const char *damage_describe(const error *fault, char text[ERROR_TEXT_SIZE]) {
    error plain = *fault;
    if (row_damage(fault)) {
        snprintf(plain.detail, sizeof plain.detail, "%s", row_damage(fault));
    }
    return error_describe(&plain, text);
}

static status note(damage_book *book, const char *id, const error *fault, error *err) {
    char text[ERROR_TEXT_SIZE];
    damage_record found = {arena_format(&book->memory, "%s", id),
                           arena_format(&book->memory, "%s", damage_describe(fault, text))};
    TRY(ALLOCATED(found.id && found.damage, err));
    TRY(ARENA_GROW(&book->memory, book->notes, err));
    TRY(name_map_put(&book->causes, found.id, (void *)found.damage, err));
    book->notes.items[book->notes.count++] = found;
    return STATUS_OK;
}

status store_note_damage(store *save, const char *id, const error *fault, error *err) {
    memo_release(&save->stubs);
    return note(&save->damage, id, fault, err);
}

damage_list store_noted_damage(const store *save) {
    return save->damage.notes;
}

void store_forget_damage(store *save) {
    damage_book *book = &save->damage;
    if (book->notes.count > 0) {
        memo_release(&save->stubs);
    }
    name_map_release(&book->causes);
    arena_release(&book->memory);
    *book = (damage_book){0};
}

status store_set_aside(store *save, const damage_record *note, error *err) {
    const query update = {"UPDATE vessels SET damage = ?2 WHERE id = ?1",
                          WITH(sql_text(note->id), sql_text(note->damage))};
    return query_run(save, &update, NULL, err);
}

status store_list_damage(store *save, int64_t limit, damage_list *vessels, arena *memory,
                         error *err) {
    const query select = {
        "SELECT {columns} FROM vessels WHERE damage IS NOT NULL ORDER BY id LIMIT ?1",
        &DAMAGE_RECORD, WITH(sql_integer(limit))};
    damage_list notes = save->damage.notes;
    TRY(query_list(save, &select, vessels, memory, err));
    for (size_t i = 0; i < notes.count && (int64_t)vessels->count < limit; i++) {
        TRY(ARENA_GROW(memory, *vessels, err));
        vessels->items[vessels->count] = notes.items[i];
        TRY(record_adopt(&DAMAGE_RECORD, &vessels->items[vessels->count++], memory, err));
    }
    return STATUS_OK;
}

status store_find_ties(store *save, const char *id, vessel_ties **ties, arena *memory, error *err) {
    const query select = {"SELECT {columns} FROM vessels WHERE id = ?1 LIMIT 1", &TIES_ROW,
                          WITH(sql_text(id))};
    return query_first(save, &select, ties, memory, err);
}

status store_list_passengers(store *save, const char *carrier, ties_list *passengers, arena *memory,
                             error *err) {
    const query select = {"SELECT {columns} FROM vessels WHERE docked_to = ?1 ORDER BY id",
                          &TIES_ROW, WITH(sql_text(carrier))};
    return query_list(save, &select, passengers, memory, err);
}

status damage_check_segment(const store *save, const segment_record *segment, error *err) {
    const vetting *rules = &save->damage.rules;
    TRY(row_check_values(&SEGMENT_RECORD, segment, err));
    status result = rules->check ? rules->check(rules->context, &segment->anchor, err) : STATUS_OK;
    char cause[ERROR_TEXT_SIZE];
    return result == STATUS_OK ? result
                               : DAMAGED(err, "the history that ends at %g s: %.500s", segment->end,
                                         error_describe(err, cause));
}

static status check_stub(store *save, const vessel_record *stub, arena *memory, error *err) {
    const vetting *rules = &save->damage.rules;
    TRY(row_check_values(&VESSEL_STUB, stub, err));
    TRY(rules->check(rules->context, &stub->anchor, err));
    if (!stub->docked_to) {
        return STATUS_OK;
    }
    vessel_ties *carrier = NULL;
    TRY(store_find_ties(save, stub->docked_to, &carrier, memory, err));
    return carrier && !carrier->docked_to
               ? STATUS_OK
               : INVALID(err, "/docked_to", "\"%.80s\" is missing, or is docked itself",
                         stub->docked_to);
}

/* It keeps its `due`, by which a list of those that are due goes on from it. */
static void make_stand_in(const vetting *rules, vessel_record *stub, const char *cause) {
    vessel_record stored = *stub;
    record_init(&VESSEL_STUB, stub);
    stub->id = stored.id;
    stub->name = stored.name;
    stub->damage = cause;
    stub->next.time = stored.next.time;
    stub->handling.propagator = PROPAGATOR_NONE;
    stub->launched = stub->searched_from = stub->anchor.start = rules->time;
    stub->anchor.path = (path_record){PATH_NOWHERE, rules->body, rules->time, .was = PATH_NOWHERE};
    stub->anchor.spin = (spin_record){rules->time, .rotation = {0, 0, 0, 1}};
    stub->anchor.totals = (totals_record){NAN, .inertia = {{1, 1, 1}, {0, 0, 0, 1}}};
    stub->reach = stub->drag_area = 0;
}

status damage_screen_stub(store *save, vessel_record *stub, status read, arena *memory,
                          error *err) {
    damage_book *book = &save->damage;
    if (!book->rules.check || !stub->id || (read != STATUS_OK && !error_is_damage(err))) {
        return read;
    }
    if (!stub->damage && !name_map_get(&book->causes, stub->id)) {
        status result = read == STATUS_OK ? check_stub(save, stub, memory, err) : read;
        if (result == STATUS_OK || !error_is_damage(err)) {
            return result;
        }
        TRY(note(book, stub->id, err, err));
    }
    const char *cause = stub->damage ? stub->damage : name_map_get(&book->causes, stub->id);
    *err = (error){0};
    make_stand_in(&book->rules, stub, arena_format(memory, "%s", cause));
    return ALLOCATED(stub->damage, err);
}
