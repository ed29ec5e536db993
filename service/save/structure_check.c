#include "service/save/structure_check.h"

#include "service/vessel/rig.h"

status structure_check(const save_record *save, const structure_record *structure, error *err) {
    arena scratch = {0};
    assembly built;
    status result =
        assembly_build((part_source){.save = save}, structure, NULL, &built, &scratch, err);
    if (result == STATUS_OK) {
        result = rig_check(&built, err);
    }
    arena_release(&scratch);
    return result;
}
