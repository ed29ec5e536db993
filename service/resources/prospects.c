#include "service/resources/prospects.h"

static bool is_supplied(const process_record *process, const bool *obtainable) {
    for (size_t i = 0; i < process->flows.count; i++) {
        if (process->flows.items[i].rate < 0 && !obtainable[process->flows.items[i].pool]) {
            return false;
        }
    }
    return true;
}

/* Returns whether that is news. */
static bool obtain(bool *obtainable, int64_t pool) {
    bool known = obtainable[pool];
    obtainable[pool] = true;
    return !known;
}

static bool spread(const economy_record *economy, bool *obtainable) {
    bool more = false;
    for (size_t i = 0; i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        size_t count = is_supplied(process, obtainable) ? process->flows.count : 0;
        for (const flow_record *flow = process->flows.items; count > 0; flow++, count--) {
            more |= flow->rate > 0 && obtain(obtainable, flow->pool);
        }
    }
    for (size_t i = 0; i < economy->ducts.count; i++) {
        const duct_record *duct = &economy->ducts.items[i];
        more |= obtainable[duct->from] && obtain(obtainable, duct->to);
    }
    return more;
}

status prospects_of_thrust(const economy_record *economy, bool *hopeful, arena *memory,
                           error *err) {
    bool *obtainable = NULL;
    TRY(ARENA_NEW(memory, obtainable, economy->pools.count, err));
    for (size_t i = 0; i < economy->pools.count; i++) {
        obtainable[i] = economy->pools.items[i].amount > 0;
    }
    while (spread(economy, obtainable)) {
    }
    *hopeful = false;
    for (size_t i = 0; i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        *hopeful = *hopeful || (!isnan(process->share) && is_supplied(process, obtainable));
    }
    return STATUS_OK;
}
