#include "service/host/advance.h"

#include "schema/base/number.h"
#include "service/host/open_save.h"
#include "service/world/run.h"

/* [s] Of wall time: the most that a crash loses, and that another write waits. */
static const double SLICE = 0.25;

/* [s] For its turn, of an advance that has no budget. */
static const double LONGEST_WAIT = 1e8;

typedef struct advance_job {
    const advance_request *request;
    advance_reply *reply;
    double deadline;
    arena *memory;
} advance_job;

static status choose_target(const world *live, const advance_request *request, double *target,
                            error *err) {
    double now = world_timeline(live).now;
    bool relative = !isnan(request->by);
    moment until = relative ? (moment){request->by, MOMENT_FROM_NOW} : request->to;
    TRY(world_check_ready(live, err));
    TRY_UNDER(world_resolve_time(live, until, target, err), err, relative ? "/by" : "/to");
    if (world_stopping_time(live, *target) < now) {
        return INVALID(err, "/to", "%s s is before the save's time of %s s; time never goes back",
                       number_format(*target).text, number_format(now).text);
    }
    return STATUS_OK;
}

static status run_slice(world *live, void *context, error *err) {
    advance_job *job = context;
    advance_reply *reply = job->reply;
    double now = world_save(live)->time.seconds;
    if (isnan(reply->target)) {
        reply->from = now;
        TRY(choose_target(live, job->request, &reply->target, err));
    } else if (now != reply->to) {
        return FAIL(err, STATUS_CONFLICT, "the save was replaced during the advance");
    }
    TRY(world_run(live, reply->target, fmin(job->deadline, wall_clock() + SLICE), err));
    reply->to = world_save(live)->time.seconds;
    reply->events += (int64_t)world_events(live).count;
    return timeline_date(world_timeline(live), reply->to, &reply->utc, job->memory, err);
}

static status run_slices(host *saves, const char *id, advance_job *job, error *err) {
    advance_reply *reply = job->reply;
    do {
        TRY(host_write(saves, id, run_slice, job, err));
        if (reply->to >= reply->target) {
            break;
        }
        if (atomic_load(&saves->interrupted)) {
            reply->stopped_by = STOP_SHUTDOWN;
        } else if (wall_clock() >= job->deadline) {
            reply->stopped_by = STOP_BUDGET;
        }
    } while (reply->stopped_by == STOP_NONE);
    return STATUS_OK;
}

/* The wait is by the calendar clock because ThreadSanitizer cannot follow the monotonic one's. */
static status wait_for_turn(open_save *save, double deadline, error *err) {
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    double until =
        1e-9 * (double)limit.tv_nsec + fmax(0, fmin(deadline - wall_clock(), LONGEST_WAIT));
    limit = (struct timespec){limit.tv_sec + (time_t)until, (long)(1e9 * (until - floor(until)))};
    if (pthread_mutex_timedlock(&save->advancing, &limit) != 0) {
        return FAIL(err, STATUS_BUSY, "the budget ran out while another advance was running");
    }
    return STATUS_OK;
}

status host_advance(host *saves, const char *id, const advance_request *request,
                    advance_reply *reply, arena *memory, error *err) {
    *reply = (advance_reply){.target = NAN};
    advance_job job = {request, reply,
                       isnan(request->budget) ? INFINITY : wall_clock() + request->budget, memory};
    open_save *save = NULL;
    TRY(host_acquire(saves, id, &save, err));
    status result = wait_for_turn(save, job.deadline, err);
    if (result == STATUS_OK) {
        result = run_slices(saves, id, &job, err);
        pthread_mutex_unlock(&save->advancing);
    }
    host_release(saves, save);
    return result;
}
