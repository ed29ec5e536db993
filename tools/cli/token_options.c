#include "tools/cli/token_options.h"

#include <stdlib.h>

#include "api/guard/tokens.h"
#include "tools/cli/arguments.h"

#define TOKEN_FLAG "client-token-file"
#define TOKEN_VARIABLE "VESSELD_TOKEN"

status token_options_read(invocation *call, error *err) {
    const char *path = flag_value(call, TOKEN_FLAG);
    const char *text = getenv(TOKEN_VARIABLE);
    if (!path && (!text || !text[0])) {
        return STATUS_OK;
    }
    status result = (path ? token_load : token_read)(path ? path : text, &call->store.token,
                                                     &call->memory, err);
    if (result != STATUS_OK) {
        error_in(err, "%s", path ? "--" TOKEN_FLAG : "$" TOKEN_VARIABLE);
    }
    return result;
}
