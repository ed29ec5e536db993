#include "api/route.h"

const route STREAM_ROUTES[] = {
    {0},
};
