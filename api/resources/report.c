#include "api/route.h"

const route REPORT_ROUTES[] = {
    {0},
};
