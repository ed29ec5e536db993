/* A design through assembly, the rigging of its joints, and its stages on paper. */
#include "schema/codec/decode.h"
#include "service/components/stages.h"
#include "service/vessel/rig.h"
#include "tests/fuzz/invent.h"

field fuzz_describe_member(const char *key) {
    const field *entry = field_find(&DESIGN_RECORD, key);
    return entry ? *entry : (field){0};
}

static status assemble(const uint8_t *data, size_t size, arena *memory, error *err) {
    save_record save;
    design_record design;
    assembly built;
    stage_list stages;
    record_init(&SAVE_RECORD, &save);
    TRY(decode_document(&DESIGN_RECORD, (const char *)data, size, &design, memory, err));
    for (size_t i = 0; i < design.parts.count; i++) {
        TRY(design.parts.items[i].ref ? INVALID(err, "", "there is no catalogue here") : STATUS_OK);
    }
    TRY(graph_name_members(design.parts, design.edges, memory, err));
    TRY(assembly_of_design((part_source){.save = &save}, &design, &built, memory, err));
    TRY(rig_check(&built, err));
    REQUIRE(built.whole.mass > 0 && isfinite(built.whole.mass));
    REQUIRE(isfinite(vec3_length(built.whole.center)) && isfinite(assembly_reach(&built)));
    /* A launch stores this, and a save must be able to read what it has stored. */
    fuzz_round_trip(&STRUCTURE_RECORD, &built.structure);
    return stages_compute(&save, &built, &stages, memory, err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    arena memory = {0};
    error err = {0};
    fuzz_accepted(assemble(data, size, &memory, &err), &err);
    arena_release(&memory);
    return 0;
}
