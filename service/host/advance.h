/* An advance of any length, as a run of short transactions. */
#ifndef SERVICE_HOST_ADVANCE_H
#define SERVICE_HOST_ADVANCE_H

#include "service/host/access.h"

status host_advance(host *saves, const char *id, const advance_request *request,
                    advance_reply *reply, arena *memory, error *err);

#endif
