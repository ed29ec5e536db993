#include "physics/rigid/truss_runs.h"

#define NONE UINT32_MAX

typedef struct link_notes {
    uint32_t above;    /* Itself, or an ancestor up to which every member is on a loop. */
    uint32_t degree;   /* How many of its members are on loops. */
    uint32_t members;  /* Their exclusive or: of two, either gives the other. */
    uint32_t junction; /* Or NONE. */
    vec3 anchor;       /* Of one of them. */
} link_notes;

typedef struct survey {
    const truss_tree *tree;
    link_notes *links;
    bool *waiting; /* By member: it is on a loop, and in no run yet. */
} survey;

static uint32_t top_of_cluster(link_notes *links, uint32_t link) {
    while (links[link].above != link) {
        link = links[link].above = links[links[link].above].above;
    }
    return link;
}

static void mark_member(survey *notes, uint32_t index) {
    const truss_member *member = &notes->tree->members[index];
    link_notes *ends[] = {&notes->links[member->from], &notes->links[member->to]};
    for (int i = 0; i < 2; i++) {
        ends[i]->degree++;
        ends[i]->members ^= index;
        ends[i]->anchor = member->anchor;
    }
    notes->waiting[index] = true;
}

/* Climbs from both ends of a chord until they meet, skipping what other chords have marked. */
static void mark_loop(survey *notes, uint32_t chord) {
    const truss_member *members = notes->tree->members;
    uint32_t a = top_of_cluster(notes->links, members[chord].from);
    uint32_t b = top_of_cluster(notes->links, members[chord].to);
    mark_member(notes, chord);
    while (a != b) {
        uint32_t *later = a > b ? &a : &b;
        mark_member(notes, *later);
        notes->links[*later].above = members[*later].from;
        *later = top_of_cluster(notes->links, *later);
    }
}

static bool list_branches(const survey *notes, truss_runs *found) {
    for (uint32_t link = (uint32_t)notes->tree->link_count; link-- > 0;) {
        if (notes->waiting[link] && !ARRAY_ADD(found->branches, link)) {
            return false;
        }
    }
    return true;
}

static bool list_junctions(survey *notes, truss_runs *found) {
    for (uint32_t link = 0; link < notes->tree->link_count; link++) {
        link_notes *at = &notes->links[link];
        uint32_t top = top_of_cluster(notes->links, link);
        if (at->degree > 2 || (at->degree > 0 && link == top)) {
            at->junction = (uint32_t)found->junctions.count;
            const truss_junction junction = {notes->links[top].junction, at->anchor};
            if (!ARRAY_ADD(found->junctions, junction)) {
                return false;
            }
        }
    }
    return true;
}

/* Follows the run that leaves the junction at `link` by the member `index`. */
static bool add_run(survey *notes, uint32_t link, uint32_t index, truss_runs *found) {
    truss_run run = {.ends.first = notes->links[link].junction,
                     .first = (uint32_t)found->steps.count};
    do {
        const truss_member *member = &notes->tree->members[index];
        const member_use step = {index, member->to == link};
        if (!ARRAY_ADD(found->steps, step)) {
            return false;
        }
        notes->waiting[index] = false;
        link = step.reversed ? member->from : member->to;
        index ^= notes->links[link].members;
    } while (notes->links[link].junction == NONE);
    run.ends.second = notes->links[link].junction;
    run.end = (uint32_t)found->steps.count;
    return ARRAY_ADD(found->runs, run);
}

static bool list_runs(survey *notes, truss_runs *found) {
    for (uint32_t index = 0; index < notes->tree->member_count; index++) {
        const truss_member *member = &notes->tree->members[index];
        uint32_t link = notes->links[member->from].junction != NONE ? member->from : member->to;
        if (notes->waiting[index] && notes->links[link].junction != NONE &&
            !add_run(notes, link, index, found)) {
            return false;
        }
    }
    return true;
}

bool truss_runs_find(const truss_tree *tree, truss_runs *found) {
    *found = (truss_runs){0};
    survey notes = {tree, calloc(tree->link_count, sizeof *notes.links),
                    calloc(tree->member_count, sizeof *notes.waiting)};
    bool done = notes.links && notes.waiting;
    if (done) {
        for (uint32_t link = 0; link < tree->link_count; link++) {
            notes.links[link] = (link_notes){.above = link, .junction = NONE};
        }
        for (uint32_t chord = (uint32_t)tree->link_count; chord < tree->member_count; chord++) {
            mark_loop(&notes, chord);
        }
        done = list_branches(&notes, found) && list_junctions(&notes, found) &&
               list_runs(&notes, found);
    }
    free(notes.links);
    free(notes.waiting);
    return done;
}

void truss_runs_free(truss_runs *found) {
    free(found->junctions.items);
    free(found->runs.items);
    free(found->steps.items);
    free(found->branches.items);
}
