#include "tools/bench/rigid/served.h"

#include <stdio.h>

#include "service/host/access.h"
#include "service/save/inspect.h"
#include "service/world/run.h"
#include "tools/bench/measure.h"
#include "tools/bench/saves/scratch.h"

#define SAVE_ID "served"
#define CRAFT_ID "craft-%04zu"
#define VECTOR "[%.17g, %.17g, %.17g]"
#define MEMBERS_OF(v) (v).x, (v).y, (v).z

static void write_parts(buffer *out, const box *boxes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_append_format(out,
                             "%s{'id': 'box-%zu', 'mass': %.17g, 'position': " VECTOR ","
                             " 'shape': {'type': 'box', 'size': " VECTOR "}}",
                             i ? "," : "", i, boxes[i].mass, MEMBERS_OF(boxes[i].centre),
                             MEMBERS_OF(boxes[i].size));
    }
}

static void write_edges(buffer *out, const box *boxes, const weld *welds, size_t count) {
    for (size_t i = 0; i < count; i++) {
        node_pair ends = welds[i].boxes;
        buffer_append_format(out, "%s{'parent': 'box-%u', 'child': 'box-%u', 'anchor': " VECTOR,
                             i ? "," : "", ends.first, ends.second, MEMBERS_OF(welds[i].anchor));
        if (boxes[ends.first].island != boxes[ends.second].island) {
            buffer_append_format(out,
                                 ", 'joint': {'type': 'flexible', 'stiffness': %g,"
                                 " 'angular_stiffness': %g, 'damping_ratio': 0}",
                                 WELD_STIFFNESS, WELD_ANGULAR_STIFFNESS);
        }
        buffer_append_text(out, "}");
    }
}

static status launch(host *saves, const layout *plan, size_t index, buffer *body, error *err) {
    const craft *design = &plan->crafts.items[index];
    const box *boxes = &plan->boxes.items[design->first_box];
    vec3 centre = transform_point(design->place, craft_centre(plan, design));
    quat rotation = design->place.rotation;
    buffer_append_format(body, "{'id': '" CRAFT_ID "', 'design': {'parts': [", index);
    write_parts(body, boxes, design->box_count);
    buffer_append_text(body, "], 'edges': [");
    write_edges(body, boxes, &plan->welds.items[design->first_weld], design->weld_count);
    buffer_append_format(
        body,
        "]}, 'state': {'body': 'Void', 'position': " VECTOR "},"
        " 'rotation': [%.17g, %.17g, %.17g, %.17g], 'angular_velocity': " VECTOR "}",
        MEMBERS_OF(centre), MEMBERS_OF(rotation), rotation.w, MEMBERS_OF(design->spin));
    TRY(scratch_post(saves, "POST", SAVE_ID, "/vessels", body, err));
    char route[2 * ID_SIZE];
    snprintf(route, sizeof route, "/vessels/" CRAFT_ID "/effects/thrust", index);
    buffer_append_format(
        body, "{'type': 'force', 'frame': 'local', 'part': 'box-%u', 'value': " VECTOR "}",
        design->thruster, MEMBERS_OF(design->thrust));
    return scratch_post(saves, "PUT", SAVE_ID, route, body, err);
}

/* The crafts stay within the physics range of the first. */
static status set_up(host *saves, const layout *plan, buffer *body, error *err) {
    TRY(scratch_request(saves, "POST", "{\"id\": \"" SAVE_ID "\", \"system\": \"void\"}", err,
                        "/v1/saves"));
    for (size_t i = 0; i < plan->crafts.count; i++) {
        TRY(launch(saves, plan, i, body, err));
    }
    buffer_append_format(body, "{'observers': ['" CRAFT_ID "']}", (size_t)0);
    return scratch_post(saves, "PATCH", SAVE_ID, "", body, err);
}

typedef struct outing {
    size_t count;
    double duration, seconds;
    vec3 *centres;
    arena memory;
} outing;

static status fly(world *live, void *context, error *err) {
    outing *run = context;
    double start = measure_now();
    TRY(world_run(live, run->duration, INFINITY, err));
    run->seconds = measure_now() - start;
    return STATUS_OK;
}

static status find_centres(world *live, void *context, error *err) {
    outing *run = context;
    state_query query;
    record_init(&STATE_QUERY, &query);
    for (size_t i = 0; i < run->count; i++) {
        char id[ID_SIZE];
        state_view state;
        snprintf(id, sizeof id, CRAFT_ID, i);
        TRY(inspect_state(live, id, &query, &state, &run->memory, err));
        if (state.simulation != SIMULATION_PHYSICAL) {
            return FAIL(err, STATUS_CONFLICT, "%s was not in physics", id);
        }
        run->centres[i] = state.position;
    }
    return STATUS_OK;
}

static status play(host *saves, const layout *plan, outing *run, error *err) {
    buffer body = {0};
    status result = set_up(saves, plan, &body, err);
    buffer_release(&body);
    TRY(result);
    TRY(host_write(saves, SAVE_ID, fly, run, err));
    return host_read(saves, SAVE_ID, find_centres, run, err);
}

status served_fly(const layout *plan, int steps, double *seconds, vec3 *centres, error *err) {
    scratch_saves scratch;
    TRY(scratch_open(&scratch, err));
    const host_def def = {.data = scratch.folder, .simd = simd_best_level(), .threads = 1};
    outing run = {
        .count = plan->crafts.count, .duration = steps * STEP_DURATION, .centres = centres};
    host *saves = NULL;
    status result = host_open(&def, &saves, err);
    if (result == STATUS_OK) {
        result = play(saves, plan, &run, err);
        host_close(saves);
    }
    *seconds = run.seconds;
    arena_release(&run.memory);
    scratch_close(&scratch);
    return result;
}
