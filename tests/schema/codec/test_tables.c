/* All that a field table drives, on a record made for the purpose. */
#include <jansson.h>

#include "schema/codec/describe.h"
#include "schema/codec/encode.h"
#include "tests/schema/samples.h"

typedef enum lamp_kind { LAMP_STEADY, LAMP_BLINKING } lamp_kind;

typedef struct lamp_mount {
    vec3 place;
} lamp_mount;

typedef struct lamp {
    lamp_kind type;
    const char *name, *meta;
    double power, period;
    int64_t count;
    quat aim;
    lamp_mount mount;
    text_list tags;
} lamp;

static const char *const KINDS[] = {"steady", "blinking"};
static const value_type KIND = {CHOICE(KINDS)};
static const field MOUNT_FIELDS[] = {{FIELD(lamp_mount, place, VECTOR_TYPE, ""), .required = true}};
static const value_type MOUNT = {RECORD(lamp_mount, "mount", MOUNT_FIELDS, "")};
static const field LAMP_FIELDS[] = {
    {FIELD(lamp, type, KIND, ""), .required = true},
    {FIELD(lamp, name, TEXT_TYPE, "")},
    {FIELD(lamp, power, NUMBER_TYPE, ""), .unit = "W", ABOVE(0, 100), DEFAULT(double, 40)},
    {FIELD(lamp, period, DURATION_TYPE, ""), .variants = VARIANT(LAMP_BLINKING),
     DEFAULT(double, 2)},
    {FIELD(lamp, count, INTEGER_TYPE, "")},
    {FIELD(lamp, aim, ROTATION_TYPE, "")},
    {FIELD(lamp, mount, MOUNT, "")},
    {FIELD(lamp, tags, ID_TYPE, ""), .form = FORM_LIST, .most_items = 2},
    {META(lamp)},
};
static const value_type LAMP = {RECORD(lamp, "lamp", LAMP_FIELDS, ""), .tagged = true};

static void assert_encodes_as(const lamp *record, bool indented, const char *sample) {
    arena memory = {0};
    buffer text = {0};
    error err;
    assert_int_equal(encode_document(&text, &LAMP, record, indented, &err), STATUS_OK);
    assert_string_equal(text.bytes, arena_format(&memory, "%s\n", quoted(sample, &memory)));
    buffer_release(&text);
    arena_release(&memory);
}

static void writes_back_what_it_read(void **state) {
    (void)state;
    static const char full[] =
        "{'type':'blinking','name':'月\\n\\'\\u0001','power':0.1,'period':9,'count':3,"
        "'aim':[0,0.6,0,0.8],'mount':{'place':[1,2,1e15]},'tags':[],'meta':{'a':[null,"
        "9007199254740993]}}";
    static const char *const cases[][2] = {
        {full, full},
        {"{'power':null,'type':'STEADY'}", "{'type':'steady','power':40}"},
        {"{'type':'blinking'}", "{'type':'blinking','power':40,'period':2}"},
        {"{'type':'blinking','period':'1m'}", "{'type':'blinking','power':40,'period':60}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        arena first = {0}, second = {0};
        lamp record;
        error err;
        assert_int_equal(decode_sample(&LAMP, cases[i][0], &record, &first, &err), STATUS_OK);
        assert_int_equal(record_adopt(&LAMP, &record, &second, &err), STATUS_OK);
        arena_release(&first);
        assert_encodes_as(&record, false, cases[i][1]);
        arena_release(&second);
    }
}

static void indents_but_keeps_a_vector_on_one_line(void **state) {
    (void)state;
    lamp record;
    record_init(&LAMP, &record);
    record.name = "\xff";
    record.aim = QUAT_IDENTITY;
    assert_encodes_as(
        &record, true,
        "{\n  'type': 'steady',\n  'name': '\ufffd',\n  'power': 40,\n  'aim': [0, 0, 0, 1]\n}");
}

static void points_at_each_fault(void **state) {
    (void)state;
    static const refusal cases[] = {
        {&LAMP, "[]", "", "must be an object"},
        {&LAMP, "{}", "/type", "required"},
        {&LAMP, "{'type':'dim'}", "/type", "one of steady, blinking"},
        {&LAMP, "{'type':'steady','powr':1}", "/powr", "nearest known key is \"power\""},
        {&LAMP, "{'type':'steady','a/~':1}", "/a~1~0", "not known"},
        {&LAMP, "{'type':'steady','period':1}", "/period", "not known"},
        {&LAMP, "{'type':'steady','power':0}", "/power", "above 0 W"},
        {&LAMP, "{'type':'steady','power':101}", "/power", "at most 100 W"},
        {&LAMP, "{'type':'steady','power':'5'}", "/power", "not the text"},
        {&LAMP, "{'type':'steady','count':1.5}", "/count", "whole number"},
        {&LAMP, "{'type':'steady','count':1e30}", "/count", "at most"},
        {&LAMP, "{'type':'steady','aim':[0,0,0,2]}", "/aim", "unit quaternion"},
        {&LAMP, "{'type':'steady','mount':{'place':[1,2]}}", "/mount/place", "has 2 items"},
        {&LAMP, "{'type':'steady','tags':['a','b c']}", "/tags/1", "an id"},
        {&LAMP, "{'type':'steady','tags':['a','b','c']}", "/tags", "limit of 2"},
        {&LAMP, "{'type':'blinking','period':'1e99y'}", "/period", "at most 1"},
    };
    assert_refusals(cases, COUNT_OF(cases));
}

static void a_patch_restores_a_default_with_null(void **state) {
    (void)state;
    arena memory = {0};
    lamp record;
    error err;
    json_t *patch = json_loads(quoted("{'power':null,'meta':{'b':2}}", &memory), 0, NULL);
    assert_int_equal(
        decode_sample(&LAMP, "{'type':'steady','power':5,'meta':{'a':1}}", &record, &memory, &err),
        STATUS_OK);
    assert_int_equal(decode_patch(&LAMP, patch, &record, &memory, &err), STATUS_OK);
    assert_encodes_as(&record, false, "{'type':'steady','power':40,'meta':{'a':1,'b':2}}");
    json_decref(patch);
    arena_release(&memory);
}

static void the_schema_states_the_table(void **state) {
    (void)state;
    static const char *const facts[] = {
        "#/$defs/mount",   "\"exclusiveMinimum\": 0", "\"maximum\": 100",
        "\"default\": 40", "\"maxItems\": 2",         "\"const\": \"blinking\"",
    };
    buffer text = {0};
    error err;
    assert_int_equal(describe_document(&text, &LAMP, &err), STATUS_OK);
    json_t *schema = json_loads(text.bytes, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(json_object_get(json_object_get(schema, "$defs"), "mount"));
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        assert_contains(text.bytes, facts[i]);
    }
    json_decref(schema);
    buffer_release(&text);
}

static void two_records_are_the_same_by_their_contents(void **state) {
    (void)state;
    char name[] = "desk", tag[] = "red";
    lamp first, others[5];
    record_init(&LAMP, &first);
    first.name = "desk";
    first.tags = (text_list){(const char *[]){"red"}, 1};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        others[i] = first;
    }
    others[0].name = name;
    others[0].tags.items = (const char *[]){tag};
    others[1].name = NULL;
    others[2].tags.items = (const char *[]){"blue"};
    others[3].tags.count = 0;
    others[4].mount.place.z = 1;
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_int_equal(record_same(&LAMP, &first, &others[i]), i == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_back_what_it_read),
        cmocka_unit_test(indents_but_keeps_a_vector_on_one_line),
        cmocka_unit_test(points_at_each_fault),
        cmocka_unit_test(a_patch_restores_a_default_with_null),
        cmocka_unit_test(two_records_are_the_same_by_their_contents),
        cmocka_unit_test(the_schema_states_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
