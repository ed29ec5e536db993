#include "api/stream/peer.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include "service/world/run.h"

/* The kernel gives out the lowest free descriptor, and a service has far fewer open than this. */
enum { MOST_DESCRIPTORS = 1 << 14 };

enum { MOST_UNSENT_BYTES = 1 << 14, POLL_MILLISECONDS = 100 };

static bool connects(int descriptor, int own_port, struct in_addr address, int port) {
    struct sockaddr_in far = {0};
    struct sockaddr_in near = {0};
    return getpeername(descriptor, (struct sockaddr *)&far, &(socklen_t){sizeof far}) == 0 &&
           far.sin_family == AF_INET && ntohs(far.sin_port) == port &&
           far.sin_addr.s_addr == address.s_addr &&
           getsockname(descriptor, (struct sockaddr *)&near, &(socklen_t){sizeof near}) == 0 &&
           ntohs(near.sin_port) == own_port;
}

int peer_find(int own_port, const char *address, int port) {
    struct in_addr number;
    bool readable = inet_pton(AF_INET, address, &number) == 1;
    for (int descriptor = 0; readable && descriptor < MOST_DESCRIPTORS; descriptor++) {
        if (connects(descriptor, own_port, number, port)) {
            return descriptor;
        }
    }
    return -1;
}

static bool has_hung_up(int peer) {
    return poll(&(struct pollfd){.fd = peer, .events = POLLRDHUP}, 1, 0) > 0;
}

static bool send_all(int peer, stream *source, const buffer *out, double patience) {
    double deadline = wall_clock() + patience;
    for (size_t sent = 0; sent < out->length;) {
        ssize_t count =
            send(peer, out->bytes + sent, out->length - sent, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count > 0) {
            sent += (size_t)count;
            deadline = wall_clock() + patience;
        } else if ((errno != EAGAIN && errno != EINTR) || wall_clock() >= deadline ||
                   stream_is_cut_off(source)) {
            return false;
        } else {
            poll(&(struct pollfd){.fd = peer, .events = POLLOUT}, 1, POLL_MILLISECONDS);
        }
    }
    return true;
}

void peer_serve(int peer, stream *source, buffer *out, double patience) {
    setsockopt(peer, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_BYTES}, sizeof(int));
    bool goes_on = true;
    while (!out->failure && send_all(peer, source, out, patience) && goes_on &&
           !has_hung_up(peer)) {
        buffer_clear(out);
        goes_on = stream_next(source, out);
    }
}
