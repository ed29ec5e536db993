/* The rules of records that span their fields. */
#include "schema/records/archive.h"
#include "schema/records/launch.h"
#include "tests/schema/samples.h"

static void refuses_what_cannot_be(void **state) {
    (void)state;
    static const refusal cases[] = {
        {&ORBIT_RECORD, "{}", "", "exactly one"},
        {&ORBIT_RECORD, "{'altitude':1,'semi_major_axis':1}", "", "exactly one"},
        {&ORBIT_RECORD, "{'periapsis_altitude':1}", "/apoapsis_altitude", "required with"},
        {&ORBIT_RECORD, "{'periapsis_altitude':2,'apoapsis_altitude':1}", "/apoapsis_altitude",
         "below"},
        {&ORBIT_RECORD, "{'semi_major_axis':1,'eccentricity':1}", "/eccentricity", "parabola"},
        {&ORBIT_RECORD, "{'semi_major_axis':1,'eccentricity':2}", "/semi_major_axis", "below 0"},
        {&BODY_RECORD, "{'name':'A','gm':1,'parent':'B'}", "/orbit", "required"},
        {&BODY_RECORD, "{'name':'A','gm':1,'soi':5}", "/soi", "root"},
        {&BODY_RECORD, "{'name':'A','gm':1,'pole':[0,0,0]}", "/pole", "zero"},
        {&SAVE_RECORD, "{'resources':{'fuel':{}}}", "/resources/fuel", "built in"},
        {&SAVE_RECORD, "{'settings':{'physics_range':{'load':3000}}}",
         "/settings/physics_range/unload", "above load"},
        {&SAVE_RECORD, "{'settings':{'rails_range':{'load':10}}}", "/settings/rails_range",
         "as far"},
        {&STORED_SAVE, "{'format':2}", "/format", "later"},
        {&DESIGN_PART, "{'mass':1}", "/shape", "required"},
        {&DESIGN_PART, "{'ref':'a','mass':0}", "/mass", "above 0"},
        {&DESIGN_PART,
         "{'shape':{'type':'mesh','vertices':[[0,0,0],[1,0,0],[0,1,0],[0,0,1]],"
         "'triangles':[[0,2,1],[0,1,3],[0,3,2],[1,2,4]]}}",
         "/shape/triangles/3", "does not have"},
        {&INERTIA_RECORD, "{'principal':[1,1,3]}", "/principal", "no body"},
        {&COMPONENT_RECORD, "{'type':'engine','thrust':1,'isp':1,'propellants':{'fuel':0}}",
         "/propellants", "above 0"},
        {&VESSEL_EDGE,
         "{'parent':'a','child':'b','joint':{'type':'hinge','limits':{'lower':1,'upper':0}}}",
         "/joint/limits/upper", "below"},
        {&LAUNCH_RECORD, "{'design':'a'}", "", "exactly one"},
        {&LAUNCH_RECORD, "{'design':'a','surface':{'body':'Mun'},'angular_velocity':[0,0,1]}",
         "/angular_velocity", "ground"},
    };
    assert_refusals(cases, COUNT_OF(cases));
}

static void a_part_inherits_only_what_it_leaves_out(void **state) {
    (void)state;
    arena memory = {0};
    part_traits own, base;
    error err;
    assert_int_equal(decode_sample(&PART_TRAITS, "{'mass':2,'resources':{}}", &own, &memory, &err),
                     STATUS_OK);
    assert_int_equal(decode_sample(&PART_TRAITS, "{'mass':9,'friction':1,'resources':{'ore':{}}}",
                                   &base, &memory, &err),
                     STATUS_OK);
    record_inherit(&PART_TRAITS, &own, &base);
    assert_true(own.mass == 2 && own.friction == 1 && own.crash_speed == 10);
    assert_int_equal(own.resources.count, 0);
    arena_release(&memory);
}

static void altitudes_give_elements(void **state) {
    (void)state;
    arena memory = {0};
    orbit_record orbit;
    orbital_elements elements;
    error err;
    assert_int_equal(decode_sample(&ORBIT_RECORD,
                                   "{'periapsis_altitude':-50,'apoapsis_altitude':50}", &orbit,
                                   &memory, &err),
                     STATUS_OK);
    assert_int_equal(orbit_elements(&orbit, 100, &elements, &err), STATUS_OK);
    assert_true(elements.semi_major_axis == 100 && elements.eccentricity == 0.5);
    assert_int_equal(orbit_elements(&orbit, 50, &elements, &err), STATUS_INVALID);
    arena_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_what_cannot_be),
        cmocka_unit_test(a_part_inherits_only_what_it_leaves_out),
        cmocka_unit_test(altitudes_give_elements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
