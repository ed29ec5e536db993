/* The contact kernel, one lane wide. */
#define LANE_COUNT 1

#include "physics/contacts/kernel.h"

const contact_kernel CONTACT_KERNEL_SCALAR = {sizeof(contact_block), blocks_run};
