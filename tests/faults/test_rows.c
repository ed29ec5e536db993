/* Reading a save's rows, with each allocation failing in turn, SQLite's own included. */
#include "schema/codec/encode.h"
#include "service/save/archive.h"
#include "storage/sql/store.h"
#include "tests/faults/memory.h"
#include "tests/service/couplings.h"
#include "tests/support/database.h"

static status describe_world(world *live, buffer *outcome, error *err) {
    archive_record archive;
    arena memory = {0};
    status result = world_begin(live, err);
    if (result == STATUS_OK) {
        result = archive_of_world(live, &archive, &memory, err);
    }
    if (result == STATUS_OK) {
        result = encode_document(outcome, &ARCHIVE_RECORD, &archive, false, err);
    }
    world_abandon(live);
    arena_release(&memory);
    return result;
}

static status read_everything(const void *context, buffer *outcome, error *err) {
    world *live = NULL;
    TRY(world_open(*(store *const *)context, GAME_ID, (world_def){0}, &live, err));
    status result = describe_world(live, outcome, err);
    world_close(live);
    return result;
}

/* One connection serves every run, so a failure must also leave it fit for the next. */
static void every_table_is_read_or_refused(void **state) {
    game *save = game_new(state, VOID);
    store *records = NULL;
    game_send(save, 201, "PUT", "/designs/probe", PROBE);
    game_launch(save, "v", LOPSIDED, ADRIFT, AT_REST, AT_REST);
    game_advance(save, 1);
    command(save, "v", "{'type': 'decouple', 'edge': 'strut'}");
    game_restart(save);
    database_run(save->space, save->database, "DELETE FROM catalog WHERE rowid > 1");
    assert_int_equal(store_open(save->database, SQL_READ, &records, &(error){0}), STATUS_OK);
    memory_starve(read_everything, &records);
    store_close(records);
}

int main(void) {
    memory_include_libraries();
    const struct CMUnitTest tests[] = {game_test(every_table_is_read_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
