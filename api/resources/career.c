#include "api/route.h"

const route CAREER_ROUTES[] = {
    {0},
};
