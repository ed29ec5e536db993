/* The records of fields, harmonics and air: what they refuse, and what they mean. */
#include "schema/builtin/builtin.h"
#include "schema/codec/encode.h"
#include "schema/records/save.h"
#include "tests/schema/samples.h"

#define BODY(rest) "{'name':'A','gm':1,'radius':1," rest "}"
#define KEY(altitude, pressure)                                                                    \
    "{'altitude':" #altitude ",'pressure':" #pressure ",'slope_in':0,'slope_out':0}"
#define ROWS                                                                                       \
    "'density_table':[{'altitude':0,'density':4},{'altitude':100,'density':1,'pressure':1}]"
#define WIDE(name)                                                                                 \
    "{'name':'" name "','gm':1,'radius':1,'harmonics':{'terms':[{'degree':360,'order':360}]}}"

static void refuses_what_cannot_be(void **state) {
    (void)state;
    static const refusal cases[] = {
        {&BODY_RECORD,
         BODY("'zonal':[0,0.1],'harmonics':{'terms':[{'degree':2,'order':0},{'degree':3,'order':0}]"
              "}"),
         "/harmonics/terms/1", "also given as J3"},
        {&BODY_RECORD,
         BODY("'harmonics':{'terms':[{'degree':2,'order':1},{'degree':2,'order':1}]}"),
         "/harmonics/terms/1", "twice"},
        {&BODY_RECORD, "{'name':'A','gm':1,'zonal':[0.1]}", "/harmonics/radius", "no radius"},
        {&HARMONICS_RECORD, "{'terms':[{'degree':2,'order':3}]}", "/terms/0/order", "at most"},
        {&HARMONICS_RECORD, "{'terms':[{'degree':361,'order':3}]}", "/terms/0/degree", "360"},
        {&HARMONICS_RECORD, "{'terms':[{'degree':2,'order':0,'s':1}]}", "/terms/0/s", "must be 0"},
        {&SYSTEM_RECORD, "{'bodies':[" WIDE("A") "," WIDE("B") "," WIDE("C") "," WIDE("D") "]}",
         "/bodies", "past the limit"},
        {&ATMOSPHERE_RECORD, "{'depth':9,'drag_depth':8}", "/drag_depth", "at least the depth"},
        {&ATMOSPHERE_RECORD, "{'depth':9,'pressure_curve':[]}", "/pressure_curve", "two keys"},
        {&ATMOSPHERE_RECORD, "{'depth':9,'density_table':[]}", "/density_table", "two rows"},
        {&ATMOSPHERE_RECORD, "{'depth':9,'pressure_curve':[" KEY(0, 5) "," KEY(0, 0) "]}",
         "/pressure_curve/1/altitude", "above the one before"},
        {&ATMOSPHERE_RECORD, "{'depth':9,'pressure_curve':[" KEY(0, 5) "," KEY(9, 1) "]}",
         "/pressure_curve", "must end"},
        {&ATMOSPHERE_RECORD, "{'depth':9,'pressure_curve':[" KEY(0, 5) "," KEY(10, 0) "]}",
         "/pressure_curve", "must end"},
        {&ATMOSPHERE_RECORD, "{'depth':9,'pressure_curve':[" KEY(0, 0) "," KEY(9, 0) "]}",
         "/pressure_curve", "sea level"},
        {&ATMOSPHERE_RECORD, "{'depth':101," ROWS "}", "/density_table", "reach the top"},
        {&ATMOSPHERE_RECORD, "{'depth':9,'scale_height':1," ROWS "}", "/scale_height",
         "with a density_table"},
        {&FIELD_MODEL, "{'type':'uniform','value':[1,2]}", "/value", "has 2 items"},
        {&FIELD_MODEL, "{'type':'uniform','value':'1'}", "/value", "a number, an array"},
        {&FIELD_MODEL, "{'type':'uniform','value':[[1,2,3],[1,2,3],4]}", "/value/2", "[x, y, z]"},
        {&FIELD_MODEL, "{'type':'uniform','value':1,'frame':'fixed'}", "/body", "required"},
        {&FIELD_MODEL, "{'type':'point','strength':1,'radius':0}", "/radius", "at least"},
    };
    assert_refusals(cases, COUNT_OF(cases));
}

static void a_value_keeps_its_shape(void **state) {
    (void)state;
    static const char *const values[] = {"2.5", "[1,2,3]", "[1,2,3,4]",
                                         "[[1,2,3],[4,5,6],[7,8,9]]"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        arena memory = {0};
        buffer text = {0};
        model_record model;
        error err;
        const char *sample =
            arena_format(&memory, "{'type':'uniform','frame':'inertial','value':%s}\n", values[i]);
        assert_int_equal(decode_sample(&FIELD_MODEL, sample, &model, &memory, &err), STATUS_OK);
        assert_int_equal(encode_document(&text, &FIELD_MODEL, &model, false, &err), STATUS_OK);
        assert_string_equal(text.bytes, quoted(sample, &memory));
        buffer_release(&text);
        arena_release(&memory);
    }
}

static atmosphere air_of(const char *sample, arena *memory) {
    atmosphere_record record;
    error err;
    assert_int_equal(decode_sample(&ATMOSPHERE_RECORD, sample, &record, memory, &err), STATUS_OK);
    return atmosphere_of(&record);
}

static void each_kind_of_air_has_its_closed_form(void **state) {
    (void)state;
    arena memory = {0};
    atmosphere air = air_of("{'depth':12000}", &memory);
    assert_near(atmosphere_density(&air, 3000), 1.225 * exp(-3), 1e-16);
    assert_near(atmosphere_pressure(&air, 0), 101325, 0);
    assert_near(atmosphere_pressure(&air, -1e9), 101325 * exp(1), 1e-10);
    air =
        air_of("{'depth':10,'drag_depth':100,'pressure':8,'density':2,'scale_height':50}", &memory);
    assert_near(atmosphere_density(&air, 50), 2 / exp(1), 1e-15);
    assert_near(atmosphere_pressure(&air, 99), 4 * exp(-1.98), 1e-15); /* Half faded. */
    air = air_of("{'depth':100," ROWS "}", &memory);
    assert_near(atmosphere_density(&air, 50), 2, 1e-15);
    assert_near(atmosphere_pressure(&air, -5), 4 * 101325 / 1.225, 1e-9);
    air =
        air_of("{'depth':9,'density':3,'pressure_curve':[" KEY(0, 32) "," KEY(8, 0) "]}", &memory);
    assert_near(atmosphere_pressure(&air, 2), 27, 0);
    assert_near(atmosphere_density(&air, 4), 1.5, 0);
    assert_near(atmosphere_density(&air, 8.5), 0, 0);
    assert_near(atmosphere_density(&(atmosphere){0}, -1), 0, 0);
    arena_release(&memory);
}

static atmosphere built_in_air(const char *system_name, const char *name, arena *memory) {
    system_record system;
    error err;
    assert_int_equal(builtin_system(system_name, &system, memory, &err), STATUS_OK);
    return atmosphere_of(system_find_body(&system, name)->atmosphere);
}

/* The densities are the standard's own table, from which the built-in rows were not made. The rows
 * are spaced for 0.5%, and the fit behind them is good to 0.1%. */
static void earth_has_the_standard_atmosphere(void **state) {
    (void)state;
    static const double densities[][2] = {{0, 1.225},       {25, 4.008e-2},   {50, 1.027e-3},
                                          {80, 1.846e-5},   {100, 5.606e-7},  {130, 8.152e-9},
                                          {200, 2.541e-10}, {300, 1.916e-11}, {400, 2.803e-12},
                                          {600, 1.137e-13}, {900, 5.759e-15}};
    static const double pressures[][2] = {
        {0, 101325}, {11.019, 22632}, {47.35, 110.9}, {120, 2.5382e-3}, {500, 3.0236e-7}};
    arena memory = {0};
    atmosphere air = built_in_air("sol", "Earth", &memory);
    for (size_t i = 0; i < COUNT_OF(densities); i++) {
        assert_near(atmosphere_density(&air, 1000 * densities[i][0]) / densities[i][1], 1, 0.006);
    }
    for (size_t i = 0; i < COUNT_OF(pressures); i++) {
        assert_near(atmosphere_pressure(&air, 1000 * pressures[i][0]) / pressures[i][1], 1, 0.006);
    }
    arena_release(&memory);
}

/* The pressures are from SciPy's CubicHermiteSpline over the game's keys, at 37% of each depth. */
static void kerbol_follows_its_curves(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double altitude, pressure;
    } cases[] = {{"Sun", 222000, 163.77522115444478}, {"Kerbin", 25900, 839.1647055219598},
                 {"Eve", 33300, 5804.2662332142245},  {"Duna", 18500, 327.34404296875005},
                 {"Jool", 74000, 185310.9083777414},  {"Laythe", 18500, 5734.994110500001}};
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        atmosphere air = built_in_air("kerbol", cases[i].name, &memory);
        assert_near(atmosphere_pressure(&air, cases[i].altitude) / cases[i].pressure, 1, 1e-13);
    }
    arena_release(&memory);
}

/* No density changes by 1e-9 of its sea-level value in a micrometre, at a knot or at the top. */
static void assert_continuous(const atmosphere *air) {
    double sea = atmosphere_density(air, 0);
    for (size_t i = 0; i < air->count; i++) {
        double knot = air->curve ? air->curve[i].altitude : air->table[i].altitude;
        assert_near(atmosphere_density(air, knot - 1e-6), atmosphere_density(air, knot),
                    1e-9 * sea);
    }
    for (int i = 0; i < 10000; i++) {
        assert_true(atmosphere_density(air, air->top * i / 10000) >= 0);
    }
    assert_near(atmosphere_density(air, air->top - 1e-6), 0,
                1e-6 * atmosphere_density(air, 0.9 * air->top));
    assert_near(atmosphere_density(air, air->top), 0, 0);
}

static void all_built_in_air_is_continuous_and_ends(void **state) {
    (void)state;
    static const char *const names[] = {"kerbol", "sol"};
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        system_record system;
        error err;
        assert_int_equal(builtin_system(names[i], &system, &memory, &err), STATUS_OK);
        for (size_t j = 0; j < system.bodies.count; j++) {
            if (system.bodies.items[j].atmosphere) {
                atmosphere air = atmosphere_of(system.bodies.items[j].atmosphere);
                assert_continuous(&air);
            }
        }
    }
    arena_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_what_cannot_be),
        cmocka_unit_test(a_value_keeps_its_shape),
        cmocka_unit_test(each_kind_of_air_has_its_closed_form),
        cmocka_unit_test(earth_has_the_standard_atmosphere),
        cmocka_unit_test(kerbol_follows_its_curves),
        cmocka_unit_test(all_built_in_air_is_continuous_and_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
