#include "service/world/leases.h"

#include <string.h>

#include "service/world/watch.h"

status leases_set(world *live, const char *id, double duration, error *err) {
    save_record *save = &live->save;
    save_drop_lease(save, id);
    if (isnan(duration)) {
        return STATUS_OK;
    }
    observer_lease *leases = NULL;
    size_t count = save->observer_leases.count;
    TRY(ARENA_NEW(&live->save_memory, leases, count + 1, err));
    for (size_t i = 0; i < count; i++) {
        leases[i] = save->observer_leases.items[i];
    }
    leases[count] = (observer_lease){id, live->now + duration};
    save->observer_leases.items = leases;
    save->observer_leases.count++;
    return STATUS_OK;
}

void leases_prune(world *live) {
    save_record *save = &live->save;
    for (size_t i = save->observer_leases.count; i-- > 0;) {
        const char *id = save->observer_leases.items[i].vessel;
        if (!save_find_observer(save, id)) {
            save_drop_lease(save, id);
        }
    }
}

static observer_lease first_lease(const world *live) {
    observer_lease first = {"", INFINITY};
    for (size_t i = 0; live->records && i < live->save.observer_leases.count; i++) {
        observer_lease each = live->save.observer_leases.items[i];
        bool ties = each.ends == first.ends && strcmp(each.vessel, first.vessel) < 0;
        first = each.ends < first.ends || ties ? each : first;
    }
    return first;
}

double leases_next_time(const world *live) {
    return first_lease(live).ends;
}

status leases_expire(world *live, error *err) {
    const char *id = first_lease(live).vessel;
    TRY(journal_log(live, event_of(EVENT_OBSERVER_EXPIRED, id, live->now), err,
                    "is no longer an observer: its lease ended"));
    save_drop_observer(&live->save, id);
    return watch_refresh(live, err);
}
