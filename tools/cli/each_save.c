#include "tools/cli/each_save.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

#include "schema/base/text.h"
#include "schema/codec/writer.h"
#include "service/host/access.h"
#include "tools/cli/client/signals.h"
#include "tools/cli/display/replies.h"
#include "tools/cli/progress.h"

enum { MOST_PROCESSES = 256 };

typedef struct errand {
    const char *id;
    pid_t process; /* 0 unless it is running. */
    int answer;    /* A file in memory, for its failure, a NUL and its output. */
    bool busy;
    const char *failure, *output;
} errand;

typedef struct round_of_saves {
    invocation *call;
    save_work *work;
    const void *context;
    LIST_OF(errand) errands;
    size_t started, running, ended;
    sigset_t mask_before;
    bool interrupted, short_of_memory;
} round_of_saves;

static void add_errand(round_of_saves *all, const char *id) {
    const char *copy = id ? arena_text(&all->call->memory, id, strlen(id)) : NULL;
    if (copy && ARENA_GROW(&all->call->memory, all->errands, &(error){0}) == STATUS_OK) {
        all->errands.items[all->errands.count++] =
            (errand){.id = copy,
                     .busy = true,
                     .failure = "the run was interrupted before it began",
                     .output = ""};
    } else {
        all->short_of_memory = true;
    }
}

static void add_listed(json_t *save, void *context) {
    add_errand(context, member_text(save, "id"));
}

/* The route would open every save, which is left to each one's own process. */
static status list_saves(round_of_saves *all, client *link, error *err) {
    text_list ids = {0};
    TRY(link->saves ? host_list(link->saves, (depot_filter){0}, &ids, &all->call->memory, err)
                    : pages_visit(link, "/v1/saves", add_listed, all, err));
    for (size_t i = 0; i < ids.count; i++) {
        add_errand(all, ids.items[i]);
    }
    return ALLOCATED(!all->short_of_memory, err);
}

static _Noreturn void run_child(round_of_saves *all, const errand *task) {
    invocation *call = all->call;
    char failure[ERROR_TEXT_SIZE] = "";
    error err = {0};
    signals_restore(&all->mask_before);
    call->quiet = true; /* The bar is the parent's. */
    call->store.host.threads = all->errands.count > 1 ? 1 : call->store.host.threads;
    status result = all->work(call, task->id, all->context, &err);
    if (result != STATUS_OK) {
        error_describe(&err, failure);
    }
    dprintf(task->answer, "%s%c%s", failure, '\0', buffer_text(&call->out));
    _exit(result == STATUS_OK ? EXIT_SUCCESS : result == STATUS_BUSY ? EX_TEMPFAIL : EXIT_FAILURE);
}

static void start_next(round_of_saves *all) {
    errand *task = &all->errands.items[all->started++];
    task->answer = memfd_create("answer", MFD_CLOEXEC);
    pid_t process = task->answer < 0 ? -1 : fork();
    if (process == 0) {
        run_child(all, task);
    }
    if (process > 0) {
        task->process = process;
        all->running++;
        return;
    }
    task->failure = "no process could be started for it";
    all->ended++;
    close(task->answer);
}

static void read_answer(round_of_saves *all, errand *task, int how) {
    arena *memory = &all->call->memory;
    off_t size = lseek(task->answer, 0, SEEK_END);
    char *text = size > 0 ? arena_allocate(memory, (size_t)size + 1, 1) : NULL;
    if (WIFEXITED(how) && text && pread(task->answer, text, (size_t)size, 0) == size) {
        task->busy = WEXITSTATUS(how) == EX_TEMPFAIL;
        task->failure = WEXITSTATUS(how) == EXIT_SUCCESS ? NULL : text;
        task->output = text + strlen(text) + 1;
    } else {
        task->busy = all->interrupted;
        task->failure = "its process ended early; all that it had committed is saved";
    }
    close(task->answer);
}

/* Waits for a process to end or for a signal to stop, which it passes on. */
static void attend(round_of_saves *all, const sigset_t *awaited) {
    int taken = 0;
    sigwait(awaited, &taken);
    all->interrupted = all->interrupted || taken != SIGCHLD;
    for (size_t i = 0; i < all->started; i++) {
        errand *task = &all->errands.items[i];
        int how = 0;
        if (task->process && taken != SIGCHLD) {
            kill(task->process, SIGTERM);
        }
        if (task->process && waitpid(task->process, &how, WNOHANG) == task->process) {
            read_answer(all, task, how);
            task->process = 0;
            all->running--;
            all->ended++;
        }
    }
}

static void run_errands(round_of_saves *all) {
    size_t wanted = all->call->store.host.threads;
    size_t most = wanted > 0 ? wanted : (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    most = most < MOST_PROCESSES ? most : MOST_PROCESSES;
    progress_bar bar = progress_begin(!all->call->quiet);
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGINT);
    sigaddset(&awaited, SIGTERM);
    sigaddset(&awaited, SIGCHLD);
    signal(SIGCHLD, SIG_DFL); /* Were it ignored, no process could be waited for. */
    pthread_sigmask(SIG_BLOCK, &awaited, &all->mask_before);
    while (all->running > 0 || (!all->interrupted && all->started < all->errands.count)) {
        if (!all->interrupted && all->started < all->errands.count && all->running < most) {
            start_next(all);
        } else {
            progress_show(&bar, (double)all->ended, (double)all->errands.count);
            attend(all, &awaited);
        }
    }
    progress_end(&bar);
    signals_restore(&all->mask_before);
}

static void write_list(const round_of_saves *all) {
    json_writer writer = {.out = &all->call->out};
    writer_begin_object(&writer);
    writer_key(&writer, "items");
    writer_begin_array(&writer);
    for (size_t i = 0; i < all->errands.count; i++) {
        const errand *task = &all->errands.items[i];
        json_t *result = json_loads(task->output, 0, NULL);
        writer_begin_object(&writer);
        writer_member(&writer, "save", task->id);
        writer_key(&writer, "result");
        writer_tree(&writer, result ? result : json_null());
        writer_member(&writer, "error", task->failure);
        writer_end_object(&writer);
        json_decref(result);
    }
    writer_end_array(&writer);
    writer_key(&writer, "next");
    writer_tree(&writer, json_null());
    writer_end_object(&writer);
    buffer_append_text(&all->call->out, "\n");
}

static status conclude(const round_of_saves *all, error *err) {
    invocation *call = all->call;
    size_t failed = 0;
    size_t busy = 0;
    for (size_t i = 0; i < all->errands.count; i++) {
        const errand *task = &all->errands.items[i];
        char place[ID_SIZE + 2];
        buffer_append_text(&call->out, call->json ? "" : task->output);
        if (task->failure) {
            snprintf(place, sizeof place, "%s: ", task->id);
            report_line(place, task->failure);
            failed++;
            busy += task->busy;
        }
    }
    if (call->json) {
        write_list(all);
    }
    return failed == 0 ? STATUS_OK
                       : FAIL(err, busy == failed ? STATUS_BUSY : STATUS_STORAGE, "%zu of %s %s",
                              failed, units_count((double)all->errands.count, "save").text,
                              busy == failed ? "must wait for a later run" : "failed");
}

status each_save_run(invocation *call, save_work *work, const void *context, error *err) {
    round_of_saves all = {.call = call, .work = work, .context = context};
    client_def lister = {.server = call->store.server,
                         .token = call->store.token,
                         .host = {.data = call->store.host.data, .threads = 1}};
    client link;
    status result = client_open(&lister, &link, err);
    if (result == STATUS_OK) {
        result = list_saves(&all, &link, err);
    }
    client_close(&link);
    TRY(result);
    if (all.errands.count == 0) {
        const char *data = lister.host.data;
        return FAIL(err, STATUS_NOT_FOUND, "there is no save in %s",
                    lister.server          ? "the service"
                    : cluster_is_url(data) ? "the database"
                                           : data);
    }
    run_errands(&all);
    return conclude(&all, err);
}
