#include "api/stream/hub.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/text.h"
#include "schema/base/waiting.h"
#include "service/host/listeners.h"
#include "service/world/run.h"

struct channel {
    stream_hub *hub;
    char id[ID_SIZE];
    feed *source;
    pthread_cond_t changed;
    channel_state state;
    double rates[MOST_STREAMS]; /* Of each stream's frames. */
    size_t streams;
    channel *next;
};

struct stream_hub {
    host *saves;
    commit_listener listener;
    pthread_mutex_t mutex; /* Guards the channels too, but not their feeds. */
    pthread_cond_t emptied;
    channel *channels;
    size_t streams;
};

static channel *find_channel(const stream_hub *hub, const char *id) {
    channel *each = hub->channels;
    while (each && (each->state.ending || strcmp(each->id, id) != 0)) {
        each = each->next;
    }
    return each;
}

static void end(channel *own, stream_ending ending) {
    own->state.ending = own->state.ending ? own->state.ending : ending;
    pthread_cond_broadcast(&own->changed);
}

static void hear(void *context, const commit_news *news) {
    stream_hub *hub = context;
    pthread_mutex_lock(&hub->mutex);
    channel *own = find_channel(hub, news->id);
    if (own && (news->save || news->elsewhere)) {
        feed_post(own->source, news->shown, ++own->state.commits);
        pthread_cond_broadcast(&own->changed);
    } else if (own) {
        end(own, news->deleted ? ENDING_DELETED : ENDING_REPLACED);
    }
    pthread_mutex_unlock(&hub->mutex);
}

static double appetite(void *context, const char *id) {
    stream_hub *hub = context;
    double rate = 0;
    pthread_mutex_lock(&hub->mutex);
    const channel *own = find_channel(hub, id);
    for (size_t i = 0; own && i < own->streams; i++) {
        rate = fmax(rate, own->rates[i]);
    }
    pthread_mutex_unlock(&hub->mutex);
    return rate;
}

status hub_open(host *saves, stream_hub **opened, error *err) {
    TRY(host_listen_to_others(saves, err));
    stream_hub *hub = calloc(1, sizeof *hub);
    TRY(ALLOCATED(hub, err));
    hub->saves = saves;
    hub->listener = (commit_listener){.hear = hear, .appetite = appetite, .context = hub};
    pthread_mutex_init(&hub->mutex, NULL);
    waiting_init(&hub->emptied);
    host_listen(saves, &hub->listener);
    *opened = hub;
    return STATUS_OK;
}

void hub_close(stream_hub *hub) {
    if (!hub) {
        return;
    }
    host_unlisten(hub->saves, &hub->listener);
    pthread_mutex_lock(&hub->mutex);
    for (channel *each = hub->channels; each; each = each->next) {
        end(each, ENDING_SHUTDOWN);
    }
    while (hub->streams > 0) {
        pthread_cond_wait(&hub->emptied, &hub->mutex);
    }
    pthread_mutex_unlock(&hub->mutex);
    pthread_cond_destroy(&hub->emptied);
    pthread_mutex_destroy(&hub->mutex);
    free(hub);
}

size_t hub_count(stream_hub *hub) {
    pthread_mutex_lock(&hub->mutex);
    size_t count = hub->streams;
    pthread_mutex_unlock(&hub->mutex);
    return count;
}

static channel *add_channel(stream_hub *hub, const char *id) {
    channel *own = calloc(1, sizeof *own);
    feed *source = feed_create(hub->saves, id);
    if (!own || !source) {
        feed_destroy(source);
        free(own);
        return NULL;
    }
    *own = (channel){.hub = hub, .source = source, .next = hub->channels};
    snprintf(own->id, sizeof own->id, "%s", id);
    waiting_init(&own->changed);
    hub->channels = own;
    return own;
}

static status join(stream_hub *hub, const char *id, double rate, channel **joined, error *err) {
    if (hub->streams == MOST_STREAMS) {
        return FAIL(err, STATUS_BUSY, "the service is at its limit of %d streams", MOST_STREAMS);
    }
    channel *own = find_channel(hub, id);
    own = own ? own : add_channel(hub, id);
    TRY(ALLOCATED(own, err));
    own->rates[own->streams++] = rate;
    hub->streams++;
    *joined = own;
    return STATUS_OK;
}

status hub_join(stream_hub *hub, const char *id, double rate, channel **joined, error *err) {
    TRY(host_check_id(id, err));
    pthread_mutex_lock(&hub->mutex);
    status result = join(hub, id, rate, joined, err);
    pthread_mutex_unlock(&hub->mutex);
    return result;
}

static void remove_channel(channel *own) {
    channel **link = &own->hub->channels;
    while (*link != own) {
        link = &(*link)->next;
    }
    *link = own->next;
    feed_destroy(own->source);
    pthread_cond_destroy(&own->changed);
    free(own);
}

void channel_leave(channel *own, double rate) {
    stream_hub *hub = own->hub;
    pthread_mutex_lock(&hub->mutex);
    size_t place = 0;
    while (own->rates[place] != rate) {
        place++;
    }
    own->rates[place] = own->rates[--own->streams];
    if (own->streams == 0) {
        remove_channel(own);
    }
    if (--hub->streams == 0) {
        pthread_cond_signal(&hub->emptied);
    }
    pthread_mutex_unlock(&hub->mutex);
}

feed *channel_feed(const channel *own) {
    return own->source;
}

channel_state channel_wait(channel *own, uint64_t commits, double deadline) {
    pthread_mutex_lock(&own->hub->mutex);
    while (own->state.commits <= commits && !own->state.ending && wall_clock() < deadline) {
        waiting_until(&own->changed, &own->hub->mutex, deadline);
    }
    channel_state state = own->state;
    pthread_mutex_unlock(&own->hub->mutex);
    return state;
}

void channel_end(channel *own, stream_ending ending) {
    pthread_mutex_lock(&own->hub->mutex);
    end(own, ending);
    pthread_mutex_unlock(&own->hub->mutex);
}
