/* vesseld status: one save at a glance, or the list of saves. */
#include "tools/cli/display/replies.h"
#include "tools/cli/session.h"

static const char *system_name(const json_t *save) {
    const json_t *system = json_object_get(save, "system");
    const char *name =
        json_is_string(system) ? json_string_value(system) : member_text(system, "name");
    return name ? name : "custom";
}

static void add_save(table *grid, const json_t *save) {
    const char *damage = member_text(save, "damage");
    const char *parked = member_text(save, "parked");
    table_add(grid, member_text(save, "id"));
    table_add(grid, damage ? "unreadable" : parked ? "parked" : system_name(save));
    table_add(grid, member_time(save, "time", "utc").text);
    table_add(grid, damage ? damage : parked ? parked : member_text(save, "name"));
}

static const listing SAVE_LISTING = {(const char *const[]){"ID", "SYSTEM", "TIME", "NAME", NULL},
                                     add_save, "no saves\n"};

static void add_fact(table *grid, const char *label, const char *text) {
    table_add(grid, label);
    table_add(grid, text);
}

/* Shows the member `key` of each item a line, or each item itself if `key` is null. */
static void add_facts(table *grid, const char *label, const json_t *items, const char *key) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        add_fact(grid, i == 0 ? label : "", key ? member_text(item, key) : json_string_value(item));
    }
}

static void add_clock(table *grid, const json_t *clock) {
    bool running = json_is_true(json_object_get(clock, "running"));
    double rate = member_number(clock, "rate"), owed = member_number(clock, "owed");
    char text[QUANTITY_TEXT_SIZE];
    snprintf(text, sizeof text, "%s at %gx", running ? "running" : "paused", rate);
    if (running || fabs(rate - 1) > 0) {
        add_fact(grid, "clock", text);
    }
    if (owed >= 1) {
        add_fact(grid, "behind", units_rough_duration(owed, 2).text);
    }
}

static void describe(buffer *out, const json_t *save, double funds) {
    table grid = {.headings = (const char *const[]){"", "", NULL}};
    const json_t *observers = json_object_get(save, "observers");
    add_fact(&grid, "save", member_text(save, "id"));
    add_fact(&grid, "name", member_text(save, "name"));
    add_fact(&grid, "system", system_name(save));
    add_fact(&grid, "time", units_duration(member_number(save, "time")).text);
    if (member_text(save, "utc")) {
        add_fact(&grid, "date", member_time(save, "time", "utc").text);
    }
    add_clock(&grid, json_object_get(save, "clock"));
    if (!isnan(funds)) {
        add_fact(&grid, "funds", units_funds(funds).text);
    }
    add_facts(&grid, "kernels", json_object_get(save, "kernels"), "name");
    add_facts(&grid, "observers", observers, NULL);
    if (json_array_size(observers) == 0) {
        add_fact(&grid, "observers", NULL);
    }
    table_finish(&grid, "", out);
}

/* How many vessels share a body and a situation. */
typedef struct tally {
    const char *body, *situation;
    double vessels;
} tally;

typedef struct census {
    LIST_OF(tally) tallies;
    buffer damaged; /* A line for each. */
    arena *memory;
    bool exhausted;
} census;

static tally *find_tally(census *count, const char *body, const char *situation) {
    for (size_t i = 0; i < count->tallies.count; i++) {
        tally *known = &count->tallies.items[i];
        if (text_equal(known->body, body) && text_equal(known->situation, situation)) {
            return known;
        }
    }
    tally fresh = {arena_format(count->memory, "%s", body),
                   arena_format(count->memory, "%s", situation), 0};
    tally *grown =
        arena_grow(count->memory, count->tallies.items, count->tallies.count, sizeof fresh);
    if (!fresh.body || !fresh.situation || !grown) {
        return NULL;
    }
    count->tallies.items = grown;
    grown[count->tallies.count] = fresh;
    return &grown[count->tallies.count++];
}

static void count_vessel(json_t *vessel, void *context) {
    census *count = context;
    if (member_text(vessel, "damage")) {
        member_append(&count->damaged, vessel, "id");
        buffer_append_text(&count->damaged, " is damaged, and set aside: ");
        member_append(&count->damaged, vessel, "damage");
        buffer_append_text(&count->damaged, "\n");
        return;
    }
    const json_t *state = json_object_get(vessel, "state");
    const char *body = member_text(state, "body");
    const char *situation = member_text(state, "situation");
    tally *found = find_tally(count, body ? body : NO_VALUE, situation ? situation : NO_PLACE);
    if (found) {
        found->vessels++;
    } else {
        count->exhausted = true;
    }
}

static status show_census(session *save, error *err) {
    census count = {.memory = &save->call->memory};
    const char *target = NULL;
    TRY(session_target(save, "/vessels", &target, err));
    status result = pages_visit(&save->link, target, count_vessel, &count, err);
    buffer_append_format(&save->call->out, "%s%s", count.damaged.length > 0 ? "\n" : "",
                         buffer_text(&count.damaged));
    buffer_release(&count.damaged);
    TRY(result);
    TRY(ALLOCATED(!count.exhausted, err));
    table grid = {.headings = (const char *const[]){"BODY", "SITUATION", ">VESSELS", NULL}};
    for (size_t i = 0; i < count.tallies.count; i++) {
        table_add(&grid, count.tallies.items[i].body);
        table_add(&grid, count.tallies.items[i].situation);
        table_add(&grid, units_count(count.tallies.items[i].vessels, NULL).text);
    }
    buffer_append_text(&save->call->out, "\n");
    table_finish(&grid, "no vessels\n", &save->call->out);
    return STATUS_OK;
}

static status fetch(session *save, const char *route, json_t **record, error *err) {
    TRY(session_send(save, "GET", route, NULL, err));
    return client_tree(&save->link, record, err);
}

/* Only the list of saves tells. */
static status show_parking(session *save, error *err) {
    buffer *out = &save->call->out;
    json_t *list = NULL;
    const char *target = arena_format(&save->call->memory, "/v1/saves?id=%s", save->id);
    TRY(ALLOCATED(target, err));
    TRY(client_send(&save->link, "GET", target, NULL, err));
    TRY(client_tree(&save->link, &list, err));
    const json_t *listed = json_array_get(json_object_get(list, "items"), 0);
    if (member_text(listed, "parked")) {
        buffer_append_text(out, "\nIts clock kept failing, and is parked: ");
        member_append(out, listed, "parked");
        buffer_append_text(out, "\n");
    }
    return STATUS_OK;
}

static status show_save(session *save, const void *context, error *err) {
    (void)context;
    invocation *call = save->call;
    json_t *record = NULL;
    if (call->json || call->quiet) {
        TRY(session_send(save, "GET", "", NULL, err));
        buffer_append(&call->out, save->link.reply.body.bytes, save->link.reply.body.length);
        return STATUS_OK;
    }
    TRY(fetch(save, "/career", &record, err));
    double funds = member_number(record, "funds");
    TRY(fetch(save, "", &record, err));
    describe(&call->out, record, funds);
    TRY(show_parking(save, err));
    return show_census(save, err);
}

static status run(invocation *call, error *err) {
    if (call->operands[0]) {
        return session_run(call, call->operands[0], ACCESS_READ, show_save, NULL, err);
    }
    client link;
    status result = client_open(&call->store, &link, err);
    if (result == STATUS_OK) {
        result = pages_show(call, &link, "/v1/saves", &SAVE_LISTING, err);
    }
    client_close(&link);
    return result;
}

const command STATUS_COMMAND = {
    .name = "status",
    .operands = "[SAVE]",
    .summary = "Show a save's time, clock and funds, and where its vessels are",
    .most_operands = 1,
    .reads_ksp = true,
    .details = "Without SAVE, it lists the saves.\n",
    .examples = "  vesseld status\n"
                "  vesseld status career\n"
                "  vesseld status persistent.sfs\n",
    .run = run,
};
