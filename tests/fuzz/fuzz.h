/* What the fuzz targets share. Besides not crashing, each requires what its parser promises, such
 * as that what it takes can be written and read back. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <string.h>

#include "schema/codec/field.h"

/* libFuzzer's interface. A target defines the first, and may link a mutator for the second. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

/* Requires a call that reports to `err` to succeed. */
#define REQUIRE_OK(call, err)                                                                      \
    ((call) == STATUS_OK                                                                           \
         ? (void)0                                                                                 \
         : fuzz_fail(__FILE__, __LINE__, error_describe(err, (char[ERROR_TEXT_SIZE]){0})))

_Noreturn void fuzz_fail(const char *file, int line, const char *cause);

/* Returns whether `result` is success. A refusal must have a cause, and must blame the input. */
bool fuzz_accepted(status result, const error *err);

/* Requires that `record` can be written, read back, and written again as the same bytes. */
void fuzz_round_trip(const value_type *type, const void *record);

/* Returns the input with a NUL after it, in a block with no room to overrun. The caller frees it.
 */
char *fuzz_text(const uint8_t *data, size_t size);

enum { FUZZ_PATH_SIZE = 32 };

/* Puts the input in a file in memory, and gives its path. The caller closes what is returned. */
int fuzz_file(const uint8_t *data, size_t size, char path[FUZZ_PATH_SIZE]);

/* Returns a temporary folder, which is the same until the program ends and is then removed. */
const char *fuzz_folder(void);

/* Returns a number below `count`, and moves `seed` on. */
size_t fuzz_pick(unsigned *seed, size_t count);

/* Returns a number at the edge of some range. */
double fuzz_awkward_number(unsigned *seed);

#endif
