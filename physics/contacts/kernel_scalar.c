/* The contact kernel, one lane wide. */
#define SINGLE_COUNT 1

#include "physics/contacts/kernel.h"

const contact_kernel CONTACT_KERNEL_SCALAR = {SINGLE_COUNT, sizeof(contact_block), blocks_run};
