#include "api/guard/queues.h"

#include "schema/base/text.h"
#include "schema/base/waiting.h"
#include "schema/records/limits.h"
#include "service/world/run.h"

/* [s] */
static const double READ_PATIENCE = 5;

static const struct {
    size_t bytes;
    const char *name;
} POOLS[POOL_COUNT] = {
    [POOL_BODIES] = {(size_t)4 * MOST_BODY_BYTES, "large bodies"},
    [POOL_IMPORTS] = {MOST_IMPORT_BYTES, "imports"},
    [POOL_REPLIES] = {MOST_IMPORT_BYTES, "unread replies"},
};

void queues_init(queues *all) {
    *all = (queues){.read_patience = READ_PATIENCE};
    pthread_mutex_init(&all->mutex, NULL);
    waiting_init(&all->read_ended);
}

void queues_destroy(queues *all) {
    pthread_cond_destroy(&all->read_ended);
    pthread_mutex_destroy(&all->mutex);
}

void queues_close(queues *all) {
    pthread_mutex_lock(&all->mutex);
    all->closed = true;
    pthread_cond_broadcast(&all->read_ended);
    pthread_mutex_unlock(&all->mutex);
}

static status join_writes(queues *all, write_ticket *ticket, error *err) {
    size_t total = 0;
    size_t alike = 0;
    for (const write_ticket *each = all->writes; each; each = each->next) {
        total++;
        alike += text_equal(each->save, ticket->save);
    }
    if (alike >= MOST_WRITES_A_SAVE) {
        return FAIL(err, STATUS_BUSY, "the save is at its limit of %d waiting writes",
                    MOST_WRITES_A_SAVE);
    }
    size_t most = alike > 0 ? MOST_WRITES - RESERVED_WRITES : MOST_WRITES;
    if (total >= most) {
        return FAIL(err, STATUS_BUSY, "the service is at its limit of %zu waiting writes%s", most,
                    alike > 0 ? ", and keeps its other places for saves that have none" : "");
    }
    ticket->next = all->writes;
    all->writes = ticket;
    return STATUS_OK;
}

status queues_enter_write(queues *all, write_ticket *ticket, error *err) {
    if (!all) {
        return STATUS_OK;
    }
    pthread_mutex_lock(&all->mutex);
    status result = join_writes(all, ticket, err);
    pthread_mutex_unlock(&all->mutex);
    return result;
}

void queues_leave_write(queues *all, const write_ticket *ticket) {
    if (!all) {
        return;
    }
    pthread_mutex_lock(&all->mutex);
    write_ticket **link = &all->writes;
    while (*link != ticket) {
        link = &(*link)->next;
    }
    *link = ticket->next;
    pthread_mutex_unlock(&all->mutex);
}

status queues_enter_costly(queues *all, error *err) {
    if (!all) {
        return STATUS_OK;
    }
    pthread_mutex_lock(&all->mutex);
    double deadline =
        all->waiting_reads++ < MOST_WAITING_READS ? wall_clock() + all->read_patience : 0;
    while (all->costly_reads == MOST_COSTLY_READS && !all->closed && wall_clock() < deadline) {
        waiting_until(&all->read_ended, &all->mutex, deadline);
    }
    all->waiting_reads--;
    bool enters = all->costly_reads < MOST_COSTLY_READS && !all->closed;
    all->costly_reads += enters;
    pthread_mutex_unlock(&all->mutex);
    return enters ? STATUS_OK
                  : FAIL(err, STATUS_BUSY, "the service is at its limit of %d costly reads",
                         MOST_COSTLY_READS);
}

void queues_leave_costly(queues *all) {
    if (all) {
        pthread_mutex_lock(&all->mutex);
        all->costly_reads--;
        pthread_cond_signal(&all->read_ended);
        pthread_mutex_unlock(&all->mutex);
    }
}

status queues_claim(queues *all, byte_claim *claim, size_t length, error *err) {
    if (length <= UNCOUNTED_BYTES) {
        return STATUS_OK;
    }
    size_t more = length - claim->bytes;
    size_t total = atomic_fetch_add(&all->bytes[claim->pool], more) + more;
    claim->bytes = length;
    if (total > POOLS[claim->pool].bytes && total > length) {
        queues_release(all, claim);
        return FAIL(err, STATUS_BUSY, "the service is at its limit of %zu MiB of %s",
                    POOLS[claim->pool].bytes >> 20, POOLS[claim->pool].name);
    }
    return STATUS_OK;
}

void queues_release(queues *all, byte_claim *claim) {
    if (claim->bytes > 0) {
        atomic_fetch_sub(&all->bytes[claim->pool], claim->bytes);
        claim->bytes = 0;
    }
}
