/* Designs: their mass properties against closed forms, snapping, islands and mistakes. */
#include "physics/math/matrix.h"
#include "tests/support/game.h"
#include "tests/support/random.h"

/* Relative. Each figure is a few dozen roundings from its inputs. */
static const double ROUND_OFF = 1e-12;

#define compute(save, ...)                                                                         \
    tree_at(game_send(save, 201, "POST", "/designs", __VA_ARGS__), "computed")

#define THREE_CUBES                                                                                \
    "'parts': [{'id': 'a', 'mass': 1, " CUBE                                                       \
    "}, {'id': 'b', 'mass': 1, 'position': [0, 0, 1], " CUBE                                       \
    "}, {'id': 'c', 'mass': 1, 'position': [0, 0, 2], " CUBE "}]"
#define IN_A_ROW "'edges': [{'parent': 'a', 'child': 'b'}, {'parent': 'b', 'child': 'c'}]"
#define WITH_A_HINGE                                                                               \
    "'edges': [{'parent': 'a', 'child': 'b', 'joint': {'type': 'hinge'}},"                         \
    "{'parent': 'b', 'child': 'c'}]"
#define CORNERS "'type': 'mesh', 'vertices': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]"

static void check_totals(const json_t *computed, double mass, vec3 centre, mat3 inertia) {
    double size = inertia.x.x + inertia.y.y + inertia.z.z;
    assert_near(number_at(computed, "mass"), mass, ROUND_OFF * mass);
    assert_vec3_near(vector_at(computed, "center_of_mass"), centre, ROUND_OFF * sqrt(size / mass));
    assert_vec3_near(vector_at(computed, "inertia/0"), inertia.x, ROUND_OFF * size);
    assert_vec3_near(vector_at(computed, "inertia/1"), inertia.y, ROUND_OFF * size);
    assert_vec3_near(vector_at(computed, "inertia/2"), inertia.z, ROUND_OFF * size);
}

static void every_shape_has_its_closed_form(void **state) {
    game *save = game_new(state, VOID);
    random_source source = random_start(__func__);
    double r = random_uniform(&source, 0.2, 3);
    double h = random_uniform(&source, 0.2, 9);
    double ball = 4 * M_PI * r * r * r / 3;
    double tube = M_PI * r * r * h;
    double tube_across = tube * (3 * r * r + h * h) / 12;
    const char *tall = json_text(save->space, "'radius': %s, 'height': %s", EXACT(r), EXACT(h));
    const struct {
        const char *type, *sizes;
        double volume, centre, across, along;
    } shapes[] = {
        {"box", json_text(save->space, "'size': %s", EXACT(((vec3){r, r, h}))), r * r * h, 0,
         r * r * h * (r * r + h * h) / 12, r * r * h * r * r / 6},
        {"sphere", json_text(save->space, "'radius': %s", EXACT(r)), ball, 0, 0.4 * ball * r * r,
         0.4 * ball * r * r},
        {"cylinder", tall, tube, 0, tube_across, tube * r * r / 2},
        {"cone", tall, tube / 3, -h / 4, tube * (4 * r * r + h * h) / 80, tube * r * r / 10},
        {"capsule", tall, tube + ball, 0,
         tube_across + ball * (0.4 * r * r + h * h / 4 + 3 * h * r / 8),
         (tube / 2 + 0.4 * ball) * r * r},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        vec3 moments = {shapes[i].across, shapes[i].across, shapes[i].along};
        check_totals(compute(save, "{'parts': [{'shape': {'type': '%s', %s}}]}", shapes[i].type,
                             shapes[i].sizes),
                     1000 * shapes[i].volume, (vec3){0, 0, shapes[i].centre},
                     mat3_diagonal(vec3_scale(1000, moments)));
    }
    check_totals(compute(save, "{'parts': [{'density': 480, 'shape': {" CORNERS ", 'triangles':"
                               "[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]}}]}"),
                 80, (vec3){0.25, 0.25, 0.25}, (mat3){{6, 1, 1}, {1, 6, 1}, {1, 1, 6}});
}

static mat3 point_inertia(double mass, vec3 r) {
    double square = vec3_dot(r, r);
    mat3 outer = {vec3_scale(-r.x, r), vec3_scale(-r.y, r), vec3_scale(-r.z, r)};
    return mat3_scale(mass, mat3_add(mat3_diagonal((vec3){square, square, square}), outer));
}

/* Eight equal points at size / √12 have a box's inertia. */
static void turned_boxes_sum_as_point_masses_do(void **state) {
    game *save = game_new(state, VOID);
    random_source source = random_start(__func__);
    const char *parts = "";
    const char *edges = "";
    double total = 0;
    vec3 moment = {0};
    mat3 inertia = {0};
    for (int i = 0; i < 6; i++) {
        double mass = random_uniform(&source, 1, 1000);
        vec3 place = random_vec3(&source, 5);
        vec3 size = vec3_add((vec3){2, 2, 2}, random_vec3(&source, 1.8));
        quat turn = random_rotation(&source);
        parts = json_text(save->space,
                          "%s, {'id': 'p%d', 'mass': %s, 'position': %s, 'rotation': %s,"
                          "'shape': {'type': 'box', 'size': %s}}",
                          parts, i, EXACT(mass), EXACT(place), EXACT(turn), EXACT(size));
        edges = i ? json_text(save->space, "%s, {'parent': 'p0', 'child': 'p%d'}", edges, i) : "";
        for (int k = 0; k < 8; k++) {
            vec3 corner = {k & 1 ? size.x : -size.x, k & 2 ? size.y : -size.y,
                           k & 4 ? size.z : -size.z};
            vec3 point = vec3_add_scaled(place, 1 / sqrt(12), quat_rotate(turn, corner));
            inertia = mat3_add(inertia, point_inertia(mass / 8, point));
        }
        total += mass;
        moment = vec3_add_scaled(moment, mass, place);
    }
    vec3 centre = vec3_scale(1 / total, moment);
    check_totals(compute(save, "{'parts': [%s], 'edges': [%s]}", parts + 1, edges + 1), total,
                 centre, mat3_add(inertia, point_inertia(-total, centre)));
}

static void overrides_replace_what_they_name(void **state) {
    game *save = game_new(state, VOID);
    check_totals(compute(save, "{" THREE_CUBES "," IN_A_ROW ", 'mass_override': {'mass': 6}}"), 6,
                 (vec3){0, 0, 1}, mat3_diagonal((vec3){5, 5, 1}));
    check_totals(compute(save, "{" THREE_CUBES "," IN_A_ROW ", 'mass_override': {'center_of_mass':"
                               "[1, 2, 3], 'inertia': {'principal': [4, 5, 6]}}}"),
                 3, (vec3){1, 2, 3}, mat3_diagonal((vec3){4, 5, 6}));
    /* The frame takes x to y, y to z and z to x. */
    check_totals(compute(save, "{'parts': [{" CUBE ", 'mass': 2, 'position': [1, 0, 0],"
                               "'center_of_mass': [0, 0.25, 0], 'inertia': {'principal': [4, 5, 6],"
                               "'frame': [0.5, 0.5, 0.5, 0.5]}}]}"),
                 2, (vec3){1, 0.25, 0}, mat3_diagonal((vec3){6, 4, 5}));
}

static void resources_add_mass_as_the_dry_mass_is_spread(void **state) {
    game *save = game_new(state, "{'system': 'void', 'resources': {'lead': {'mass_per_unit': 4}}}");
    json_t *computed = compute(save, "{'parts': [{" CUBE ", 'mass': 6, 'resources': {"
                                     "'fuel': {'capacity': 10}, 'charge': {'capacity': 999},"
                                     "'lead': {'amount': 2, 'capacity': 50}}}]}");
    check_totals(computed, 24, (vec3){0}, mat3_diagonal((vec3){4, 4, 4}));
    assert_json(computed, "dry_mass", "6");
}

static void children_snap_on_in_any_order_of_edges(void **state) {
    game *save = game_new(state, VOID);
    game_send(save, 201, "PUT", "/parts/block",
              "{" CUBE ", 'nodes': {'side': {'position': [0.5, 0, 0], 'direction': [1, 0, 0]},"
              "'top': {'position': [0, 0, 0.5], 'direction': [0, 0, 1]},"
              "'bottom': {'position': [0, 0, -0.5], 'direction': [0, 0, -1]}}}");
    game_launch(save, "v",
                "{'parts': [{'id': 'c', 'ref': 'block'}, {'id': 'b', 'ref': 'block'},"
                "{'id': 'a', 'ref': 'block', 'position': [0, 7, 0]}], 'edges': ["
                "{'parent': 'b', 'child': 'c', 'parent_node': 'top', 'child_node': 'bottom'},"
                "{'parent': 'a', 'child': 'b', 'parent_node': 'side', 'child_node': 'bottom'}]}",
                ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
    json_t *parts = game_list(save, "/vessels/v/parts");
    assert_json(tree_column(save->space, parts, "parent"), "", "['b', 'a', null]");
    assert_vec3_near(vector_at(parts, "1/position"), (vec3){1, 7, 0}, ROUND_OFF);
    assert_vec3_near(vector_at(parts, "0/position"), (vec3){2, 7, 0}, ROUND_OFF);
    assert_rotation_near(rotation_at(parts, "0/rotation"), quat_about((vec3){0, 1, 0}, M_PI / 2),
                         ROUND_OFF);
    assert_vec3_near(vector_at(game_get(save, "/vessels/v/graph"), "edges/0/anchor"),
                     (vec3){1.5, 7, 0}, ROUND_OFF);
}

static void joints_divide_islands_unless_a_rigid_edge_bridges_them(void **state) {
    game *save = game_new(state, VOID);
    assert_json(compute(save, "{'id': 'hinged', " THREE_CUBES "," WITH_A_HINGE "}"), "islands",
                "[['a'], ['b', 'c']]");
    assert_json(compute(save, "{" THREE_CUBES ", 'edges': [{'parent': 'a', 'child': 'b', 'joint':"
                              "{'type': 'ball'}}, {'parent': 'b', 'child': 'c'},"
                              "{'parent': 'c', 'child': 'a'}]}"),
                "islands", "[['a', 'b', 'c']]");
    game_launch(save, "v", "'hinged'", ADRIFT ", 'angular_velocity': [2, 0, 0]", "[9, 0, 0]",
                "[0, 5, 0]");
    json_t *islands = game_list(save, "/vessels/v/islands");
    assert_json(islands, "", "[{'main': false, 'mass': 1}, {'main': true, 'mass': 2}]");
    assert_vec3_near(vector_at(islands, "0/position"), (vec3){9, 0, -1}, ROUND_OFF);
    assert_vec3_near(vector_at(islands, "0/velocity"), (vec3){0, 7, 0}, ROUND_OFF);
    assert_vec3_near(vector_at(islands, "1/velocity"), (vec3){0, 4, 0}, ROUND_OFF);
}

#define ONE_PART(members) "{'parts': [{" CUBE ", " members "}]}"
#define ONE_SHAPE(members) "{'parts': [{'shape': {" members "}}]}"
#define EDGES(last) "{" THREE_CUBES ", 'edges': [{'parent': 'a', 'child': 'b'}" last "]}"

static const struct {
    const char *design, *pointer, *word;
} MISTAKES[] = {
    {"{'parts': []}", "/parts", "at least one"},
    {"{'parts': [{}]}", "/parts/0/shape", "required"},
    {"{'id': '../up', 'parts': [{" CUBE "}]}", "/id", "../up"},
    {ONE_PART("'mass': -1"), "/parts/0/mass", "-1"},
    {ONE_PART("'mass': 'heavy'"), "/parts/0/mass", "number"},
    {ONE_PART("'densty': 5"), "/parts/0/densty", "density"},
    {ONE_PART("'rotation': [0, 0, 0, 0]"), "/parts/0/rotation", "quaternion"},
    {ONE_PART("'inertia': {'principal': [1, 1, 3]}"), "/parts/0/inertia/principal", "sum"},
    {ONE_PART("'resources': {'fule': {'capacity': 1}}"), "/parts/0/resources/fule", "fuel"},
    {ONE_PART("'resources': {'ore': {'amount': 2, 'capacity': 1}}"),
     "/parts/0/resources/ore/amount", "capacity"},
    {ONE_PART("'components': [{'type': 'decoupler', 'edge': 'gone'}]"),
     "/parts/0/components/0/edge", "gone"},
    {ONE_PART("'ref': 'nonesuch'"), "/parts/0/ref", "nonesuch"},
    {ONE_SHAPE("'type': 'spere', 'radius': 1"), "/parts/0/shape/type", "sphere"},
    {ONE_SHAPE("'type': 'cone', 'radius': 1"), "/parts/0/shape/height", "required"},
    {ONE_SHAPE(CORNERS ", 'triangles': [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 4]]"),
     "/parts/0/shape/triangles/3", "vertex"},
    {"{'parts': [{'id': 'a', " CUBE "}, {'id': 'a', " CUBE "}]}", "/parts/1/id", "another"},
    {EDGES(""), "/parts/2", "\"c\""},
    {EDGES(", {'parent': 'b', 'child': 'd'}"), "/edges/1/child", "\"d\""},
    {EDGES(", {'parent': 'c', 'child': 'c'}"), "/edges/1/child", "itself"},
    {EDGES(", {'parent': 'b', 'child': 'c', 'parent_node': 'top'}"), "/edges/1/parent_node", "top"},
    {"{" THREE_CUBES "," IN_A_ROW ", 'pipes': [{'from': 'a', 'to': 'z'}]}", "/pipes/0/to", "\"z\""},
    {"{" THREE_CUBES "," WITH_A_HINGE ", 'mass_override': {'mass': 1}}", "/mass_override",
     "island"},
};

static void each_mistake_is_named_and_changes_nothing(void **state) {
    game *save = game_new(state, VOID);
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        const char *design = MISTAKES[i].design;
        assert_contains(
            game_refuses(save, 422, MISTAKES[i].pointer, "POST", "/designs", "%s", design),
            MISTAKES[i].word);
        const char *inside = workspace_format(save->space, "/design%s", MISTAKES[i].pointer);
        game_refuses(save, 422, inside, "POST", "/vessels", "{'design': %s, " ADRIFT "}", design,
                     "[0, 0, 0]", "[0, 0, 0]");
    }
    assert_json(game_send(save, 400, "POST", "/designs", "{'parts': [\n}"), "",
                "{'code': 'unreadable', 'line': 2, 'column': 1}");
    game_refuses(save, 400, NULL, "POST", "/designs", "{'parts': [], 'parts': []}");
    assert_json(game_list(save, "/designs"), "", "[]");
}

static void a_launch_pins_its_design_and_catalogue_parts(void **state) {
    game *save = game_new(state, VOID);
    game_send(save, 201, "PUT", "/parts/pod", "{" CUBE ", 'mass': 10, 'crash_speed': 3}");
    game_send(save, 201, "PUT", "/designs/d", "{'parts': [{'ref': 'pod', 'crash_speed': 7}]}");
    game_launch(save, "old", "'d'", ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
    game_send(save, 200, "PUT", "/parts/pod", "{" CUBE ", 'mass': 20}");
    assert_json(game_get(save, "/designs/d"), "computed/mass", "20");
    game_launch(save, "new", "'d'", ADRIFT, "[9, 0, 0]", "[0, 0, 0]");
    assert_contains(game_refuses(save, 409, NULL, "DELETE", "/parts/pod", " "), "\"d\"");
    game_send(save, 200, "PUT", "/designs/d", PROBE);
    game_delete(save, "/parts/pod");
    game_delete(save, "/designs/d");
    game_refuses_get(save, 404, NULL, "/parts/pod");
    game_refuses_get(save, 404, NULL, "/designs/d");

    game *copy = game_empty(state);
    game_import(copy, game_export(save));
    assert_json(game_list(copy, "/vessels/old/parts"), "", "[{'mass': 10, 'crash_speed': 7}]");
    assert_json(game_list(copy, "/states"), "", "[{'id': 'new', 'mass': 20}, {'mass': 10}]");
}

static void each_launch_runs_the_revision_that_it_pinned(void **state) {
    game *save = game_new(state, VOID);
    for (int rate = 1; rate <= 2; rate++) {
        game_send(save, rate == 1 ? 201 : 200, "PUT", "/parts/pod",
                  "{" CUBE ", 'mass': 10, 'resources': {'charge': {'capacity': 100}},"
                  "'components': [{'type': 'converter', 'inputs': {'charge': %d}}]}",
                  rate);
        game_launch(save, rate == 1 ? "a" : "b", "{'parts': [{'ref': 'pod'}]}", ADRIFT,
                    rate == 1 ? "[0, 0, 0]" : "[9, 0, 0]", "[0, 0, 0]");
    }
    game_advance(save, 10);
    game_observe(save, "['a']");
    game_advance(save, 20);
    assert_near(number_at(game_state(save, "a"), "resources/charge/amount"), 80, 1e-9);
    assert_near(number_at(game_state(save, "b"), "resources/charge/amount"), 60, 1e-9);
}

static void ids_are_generated_and_never_taken_twice(void **state) {
    game *save = game_new(state, VOID);
    game_send(save, 201, "PUT", "/designs/design-1", PROBE);
    game_reply made = game_request(save, "POST", "/designs", json_text(save->space, BRICK));
    assert_string_not_equal(text_at(made.json, "id"), "design-1");
    assert_json(game_get(save, "%s", made.head.location), "computed/mass", "12");
    game_refuses(save, 409, "/id", "POST", "/designs", "{'id': 'design-1', 'parts': [{" CUBE "}]}");
    game_refuses(save, 422, "/id", "PUT", "/designs/a", "{'id': 'b', 'parts': [{" CUBE "}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(every_shape_has_its_closed_form),
        game_test(turned_boxes_sum_as_point_masses_do),
        game_test(overrides_replace_what_they_name),
        game_test(resources_add_mass_as_the_dry_mass_is_spread),
        game_test(children_snap_on_in_any_order_of_edges),
        game_test(joints_divide_islands_unless_a_rigid_edge_bridges_them),
        game_test(each_mistake_is_named_and_changes_nothing),
        game_test(a_launch_pins_its_design_and_catalogue_parts),
        game_test(each_launch_runs_the_revision_that_it_pinned),
        game_test(ids_are_generated_and_never_taken_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
