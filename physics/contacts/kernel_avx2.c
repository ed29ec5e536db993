/* The contact kernel, eight lanes wide. */
#define SINGLE_COUNT 8

#include "physics/contacts/kernel.h"

const contact_kernel CONTACT_KERNEL_AVX2 = {SINGLE_COUNT, sizeof(contact_block), blocks_run};
