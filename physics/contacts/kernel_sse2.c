/* The contact kernel, two lanes wide. */
#define LANE_COUNT 2

#include "physics/contacts/kernel.h"

const contact_kernel CONTACT_KERNEL_SSE2 = {sizeof(contact_block), blocks_run};
