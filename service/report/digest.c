#include "service/report/digest.h"

#include "schema/base/text.h"
#include "service/report/kinds.h"

typedef struct kind_pile {
    report_tally tally;
    report_item items[MOST_LOSS_ITEMS];
    size_t item_count;
} kind_pile;

status digester_start(digester *work, arena *memory, error *err) {
    work->memory = memory;
    return ARENA_NEW(memory, work->piles, EVENT_CHOICE.count, err);
}

report_item item_of(event_record event) {
    return (report_item){.event = event,
                         .severity = kind_severity(event.type),
                         .count = 1,
                         .furthest = event.time,
                         .wall_time = NAN};
}

static bool are_alike(const event_record *a, const event_record *b) {
    return text_equal(a->vessel, b->vessel) && text_equal(a->resource, b->resource) &&
           text_equal(a->to, b->to) && text_equal(a->body, b->body) &&
           text_equal(a->other, b->other) && text_equal(a->absorbed, b->absorbed) &&
           text_equal(a->contract, b->contract) && text_equal(a->alarm, b->alarm) &&
           text_equal(a->crew, b->crew);
}

/* An impact needs no line of its own if its outcome has one. */
static bool is_told_by(const event_record *event, const event_record *following) {
    return event->type == EVENT_IMPACT && following && following->time == event->time &&
           (following->type == EVENT_DESTROYED || following->type == EVENT_LANDED) &&
           text_equal(following->vessel, event->vessel);
}

static status pile_up(kind_pile *pile, const event_record *event, arena *memory, error *err) {
    for (report_item *item = pile->items; item < pile->items + pile->item_count; item++) {
        if (are_alike(&item->event, event)) {
            item->count++;
            item->furthest = event->time;
            return STATUS_OK;
        }
    }
    severity rank = kind_severity(event->type);
    size_t room = rank == SEVERITY_LOSS ? MOST_LOSS_ITEMS : MOST_OTHER_ITEMS;
    if (rank == SEVERITY_ROUTINE || pile->item_count == room) {
        pile->tally.unlisted++;
        return STATUS_OK;
    }
    report_item *item = &pile->items[pile->item_count++];
    *item = item_of(*event);
    return record_adopt(&EVENT_RECORD, &item->event, memory, err);
}

status digester_add(digester *work, const event_record *event, const event_record *following,
                    error *err) {
    kind_pile *pile = &work->piles[event->type];
    pile->tally.count++;
    if (event->expendable) {
        pile->tally.expendable++;
        return STATUS_OK;
    }
    return is_told_by(event, following) ? STATUS_OK : pile_up(pile, event, work->memory, err);
}

static severity rank_of(const report_item *item, digest_order order) {
    return order == BY_URGENCY && item->severity == SEVERITY_LOSS ? SEVERITY_TROUBLE
                                                                  : item->severity;
}

static bool comes_before(const report_item *a, const report_item *b, digest_order order) {
    if (rank_of(a, order) != rank_of(b, order)) {
        return rank_of(a, order) < rank_of(b, order);
    }
    return a->event.time != b->event.time ? a->event.time < b->event.time
                                          : a->event.seq < b->event.seq;
}

/* Items that tie stay in the order in which they came. */
static void insert(report_items *items, const report_item *item, digest_order order) {
    size_t place = items->count++;
    for (; place > 0 && comes_before(item, &items->items[place - 1], order); place--) {
        items->items[place] = items->items[place - 1];
    }
    items->items[place] = *item;
}

static void take_pile(const kind_pile *pile, event_kind kind, digest_order order,
                      report_digest *digest) {
    report_tally *tally = &digest->counts.items[digest->counts.count++];
    *tally = pile->tally;
    tally->type = kind;
    tally->severity = kind_severity(kind);
    digest->events += tally->count;
    for (size_t i = 0; i < pile->item_count; i++) {
        insert(&digest->items, &pile->items[i], order);
    }
}

status digester_finish(const digester *work, digest_order order, report_digest *digest,
                       error *err) {
    size_t kinds = EVENT_CHOICE.count;
    *digest = (report_digest){0};
    TRY(ARENA_NEW(work->memory, digest->counts.items, kinds, err));
    TRY(ARENA_NEW(work->memory, digest->items.items, kinds * MOST_LOSS_ITEMS, err));
    for (severity rank = SEVERITY_LOSS; rank <= SEVERITY_ROUTINE; rank++) {
        for (event_kind kind = EVENT_ANY; kind < kinds; kind++) {
            if (work->piles[kind].tally.count > 0 && kind_severity(kind) == rank) {
                take_pile(&work->piles[kind], kind, order, digest);
            }
        }
    }
    return STATUS_OK;
}
