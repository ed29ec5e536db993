/* Holds what a reader foresees against what an advance then does. */
#ifndef TESTS_SERVICE_CAREER_REHEARSAL_H
#define TESTS_SERVICE_CAREER_REHEARSAL_H

#include "service/host/access.h"
#include "service/world/run.h"
#include "tests/support/game.h"

enum { READER_SLICES = 40 };

typedef struct reading {
    double until;
    arena *memory;
    event_list events;
} reading;

/* Forgets the events after each slice, as a long dry run does. */
static inline status read_ahead(world *live, void *context, error *err) {
    reading *seen = context;
    for (int slice = 1; slice <= READER_SLICES; slice++) {
        TRY(world_run(live, seen->until * ((double)slice / READER_SLICES), INFINITY, err));
        event_list events = world_events(live);
        for (size_t i = 0; i < events.count; i++) {
            TRY(ARENA_GROW(seen->memory, seen->events, err));
            event_record *kept = &seen->events.items[seen->events.count++];
            *kept = events.items[i];
            TRY(record_adopt(&EVENT_RECORD, kept, seen->memory, err));
        }
        world_forget_events(live);
    }
    return STATUS_OK;
}

/* Advances a save from time 0, and checks that a reader saw the same events and changed nothing. */
static inline void advance_as_foreseen(game *save, double until) {
    const char *before = game_export(save);
    size_t past = json_array_size(game_list(save, "/events"));
    reading seen = {until, .memory = &save->space->memory};
    assert_int_equal(host_read(save->saves, GAME_ID, read_ahead, &seen, &(error){0}), STATUS_OK);
    assert_same_text(game_export(save), before);
    game_advance(save, until);
    json_t *events = game_list(save, "/events?after=%zu", past);
    assert_int_equal(seen.events.count, json_array_size(events));
    for (size_t i = 0; i < seen.events.count; i++) {
        const json_t *event = json_array_get(events, i);
        assert_near(seen.events.items[i].time, number_at(event, "time"), 0);
        assert_string_equal(seen.events.items[i].message, text_at(event, "message"));
    }
}

#endif
