/* The contact kernel, four lanes wide. */
#define SINGLE_COUNT 4

#include "physics/contacts/kernel.h"

const contact_kernel CONTACT_KERNEL_SSE2 = {SINGLE_COUNT, sizeof(contact_block), blocks_run};
