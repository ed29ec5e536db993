#include "tools/cli/ksp/advance.h"

status ksp_advance(invocation *call, error *err) {
    return INVALID(err, "", "%s: a KSP file is never changed", call->operands[0]);
}
