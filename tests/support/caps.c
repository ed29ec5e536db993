#include "tests/support/caps.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/database.h"

void skip_unless_plain(void) {
    if (SANITIZED || on_postgres()) {
        print_message("This runs once, on SQLite and with no sanitizer.\n");
        skip();
    }
}

const char *capped_line(workspace *space, const char *line) {
    const char *memory =
        SANITIZED ? "" : workspace_format(space, "ulimit -v %d && ", (int)(MEMORY_CAP >> 10));
    return workspace_format(space, "%sulimit -s %d && ulimit -t %d && %s", memory, STACK_CAP >> 10,
                            SECONDS_CAP + 1, line);
}

/* The cap is on what can be written: the allocator reserves address space for each core. */
void cap_memory_of(process child) {
    static const char label[] = "VmData:";
    const char *path = workspace_format(child.space, "/proc/%d/status", child.id);
    const char *found = strstr(workspace_read(child.space, path), label);
    assert_non_null(found);
    rlim_t cap = (strtoull(found + strlen(label), NULL, 10) << 10) + MEMORY_CAP;
    assert_true(SANITIZED || prlimit(child.id, RLIMIT_DATA, &(struct rlimit){cap, cap}, NULL) == 0);
}
