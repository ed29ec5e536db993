/* `stage` fires the components of the vessel's next stage: all else first, and then its decouplers,
 * in one cut. */
#include <inttypes.h>

#include "service/commands/order.h"
#include "service/components/stages.h"
#include "service/world/restart.h"

static status find_cuts(const order *given, int64_t stage, index_list *edges, double **impulses,
                        error *err) {
    const assembly *built = &given->craft->detail->built;
    TRY(stages_find_cuts(built, stage, edges, given->memory, err));
    TRY(ARENA_NEW(given->memory, *impulses, edges->count, err));
    for (size_t i = 0; i < edges->count; i++) {
        (*impulses)[i] =
            decouplers_impulse(built, built->structure.graph.edges.items[edges->items[i]].id);
        TRY(order_check_release(given, edges->items[i], (*impulses)[i], err));
    }
    return STATUS_OK;
}

status order_stage(const order *given, error *err) {
    world *live = given->live;
    vessel *craft = given->craft;
    vessel_detail *detail = craft->detail;
    int64_t stage = stages_next(&detail->built, NULL);
    index_list edges;
    double *impulses = NULL;
    if (stage == NO_INTEGER) {
        return FAIL(err, STATUS_CONFLICT, "\"%s\" has no stage left", craft->id);
    }
    TRY(find_cuts(given, stage, &edges, &impulses, err));
    TRY(residents_mark_changed(live, craft, err));
    TRY(stages_fire(&detail->built, stage, &detail->memory, err));
    detail->structure_changed = true;
    TRY(journal_log(live, event_of(EVENT_STAGED, craft->id, live->now), err, "fired stage %" PRId64,
                    stage));
    severance cut = {edges.items, edges.count, .impulses = impulses};
    return edges.count > 0 ? separation_apply(live, craft, &cut, err)
                           : restart_vessel(live, craft, NULL, RESTART_DISTURBED, err);
}
