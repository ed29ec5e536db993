#include "api/route.h"

const route JOB_ROUTES[] = {
    {0},
};
