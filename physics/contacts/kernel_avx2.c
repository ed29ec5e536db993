/* The contact kernel, four lanes wide. */
#define LANE_COUNT 4

#include "physics/contacts/kernel.h"

const contact_kernel CONTACT_KERNEL_AVX2 = {sizeof(contact_block), blocks_run};
