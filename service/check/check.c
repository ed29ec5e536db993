#include "service/check/check.h"

#include <string.h>

#include "schema/codec/decode.h"
#include "schema/codec/encode.h"
#include "service/check/audit.h"
#include "storage/sql/damage.h"
#include "storage/sql/inventory.h"

static status add_problem(audit *work, const char *noun, const char *id, const char *message,
                          error *err) {
    finding_list *problems = &work->found->problems;
    if (problems->count == MOST_PROBLEMS) {
        work->found->more_problems++;
        return STATUS_OK;
    }
    finding_record problem = {
        arena_format(work->memory, "%s%s%s", noun, id ? " " : "", id ? id : ""),
        .message = arena_format(work->memory, "%s", message)};
    TRY(ALLOCATED(problem.place && problem.message, err));
    problem.vessel = id && strcmp(noun, "vessel") == 0 ? problem.place + strlen(noun) + 1 : NULL;
    TRY(ARENA_GROW(work->memory, *problems, err));
    problems->items[problems->count++] = problem;
    return STATUS_OK;
}

status audit_report(audit *work, status result, const char *noun, const char *id, error *err) {
    char message[ERROR_TEXT_SIZE];
    if (result == STATUS_OK || (result >= STATUS_BUSY && result != STATUS_STORAGE)) {
        return result;
    }
    damage_describe(err, message);
    *err = (error){0};
    return add_problem(work, noun, id, message, err);
}

status audit_validate(audit *work, const value_type *type, const void *record, error *err) {
    buffer text = {0};
    void *copy = arena_allocate(&work->scratch, 1, type->size);
    TRY(ALLOCATED(copy, err));
    status result = encode_document(&text, type, record, false, err);
    if (result == STATUS_OK) {
        result = decode_document(type, text.bytes, text.length, copy, &work->scratch, err);
    }
    buffer_release(&text);
    return result;
}

static status note_fault(void *context, const char *table, const char *fault, error *err) {
    audit *work = context;
    work->found->file_is_whole = work->found->file_is_whole && table;
    return add_problem(work, table ? "table" : "file", table, fault ? fault : "", err);
}

static status check_file(audit *work, store *records, bool *is_readable, error *err) {
    TRY(store_begin(records, err));
    status result = store_take_inventory(records, note_fault, work, is_readable, err);
    if (result == STATUS_OK) {
        result = store_verify(records, note_fault, work, err);
    }
    store_rollback(records);
    return result;
}

static status check_contents(audit *work, error *err) {
    status begun = world_begin(work->live, err);
    if (begun != STATUS_OK) {
        return audit_report(work, begun, "save", NULL, err);
    }
    size_t before = work->found->problems.count;
    TRY(audit_records(work, err));
    bool replans = !work->live->unready && work->found->problems.count == before;
    return audit_report(work, audit_vessels(work, replans, err), "table", "vessels", err);
}

/* What is read from broken pages means nothing, so a fault in the file ends the check. So does a
 * missing column, for which every record would be blamed. */
static status check_store(audit *work, const depot *saves, world_def def, store **records,
                          error *err) {
    bool is_readable = false;
    status result = saves->kind->open(saves, work->found->save, NULL, records, err);
    TRY(result == STATUS_CONFLICT ? result : STATUS_OK);
    if (result == STATUS_OK) {
        result = check_file(work, *records, &is_readable, err);
    }
    work->found->file_is_whole = work->found->file_is_whole && result == STATUS_OK && is_readable;
    if (!work->found->file_is_whole) {
        return audit_report(work, result, "file", NULL, err);
    }
    TRY(world_open(*records, work->found->save, def, &work->live, err));
    return check_contents(work, err);
}

status check_save_in(const depot *saves, const char *id, world_def def, check_record *found,
                     arena *memory, error *err) {
    TRY(depot_require(saves, id, NULL, err));
    *found = (check_record){id, .file_is_whole = true};
    TRY(ARENA_NEW(memory, found->problems.items, 0, err));
    audit work = {.found = found, .memory = memory};
    store *records = NULL;
    status result = check_store(&work, saves, def, &records, err);
    world_close(work.live);
    store_close(records);
    arena_release(&work.scratch);
    TRY(result);
    /* One that has been deleted meanwhile is not damaged. */
    return found->problems.count > 0 ? depot_require(saves, id, NULL, err) : STATUS_OK;
}

status check_database(const char *path, const char *id, world_def def, check_record *found,
                      arena *memory, error *err) {
    depot one;
    TRY(depot_of_file(path, &one, err));
    return check_save_in(&one, id, def, found, memory, err);
}

status check_note_parking(check_record *found, const char *cause, arena *memory, error *err) {
    const char *message = arena_format(
        memory, "it kept failing, and is parked until a write or `advance --catch-up` works: %s",
        cause);
    TRY(ALLOCATED(message, err));
    return add_problem(&(audit){.found = found, .memory = memory}, "clock", NULL, message, err);
}
