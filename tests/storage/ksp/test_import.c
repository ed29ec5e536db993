/* Imports a small save whose answers can be worked out on paper, and edited copies of it. Its time
 * is one turn of Kerbin, which then stands at its initial rotation of 90 degrees. */
#include <string.h>

#include "schema/codec/decode.h"
#include "schema/codec/encode.h"
#include "storage/files.h"
#include "storage/ksp/import.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

#define FLAG_ID "00000000000000000000000000000000"

static const double ROUND_OFF = 1e-8; /* Of metres in a million, and of nine-digit quaternions. */
static const vec3 NOSE = {0, 0, 1};

typedef struct fixture {
    arena memory;
    buffer source;
    ksp_options options;
    archive_record archive;
    text_list notes;
    error err;
} fixture;

static int set_up(void **state) {
    fixture *f = *state = test_calloc(1, sizeof *f);
    return (int)file_read(SOURCE_DIR "/tests/data/ksp/range.sfs", 1 << 20, &f->source, &f->err);
}

static int tear_down(void **state) {
    fixture *f = *state;
    arena_release(&f->memory);
    buffer_release(&f->source);
    test_free(f);
    return 0;
}

/* Whatever imports must also pass the decoder, which it meets on its way to the service. */
static status import(fixture *f, const char *text, size_t length) {
    TRY(ksp_import((config_span){text, length}, &f->options, &f->archive, &f->notes, &f->memory,
                   &f->err));
    buffer json = {0};
    archive_record copy;
    assert_int_equal(encode_document(&json, &ARCHIVE_RECORD, &f->archive, false, &f->err), 0);
    assert_int_equal(
        decode_document(&ARCHIVE_RECORD, json.bytes, json.length, &copy, &f->memory, &f->err), 0);
    buffer_release(&json);
    return STATUS_OK;
}

static status import_edited(fixture *f, const char *old, const char *new) {
    const char *source = f->source.bytes;
    const char *found = strstr(source, old);
    assert_non_null(found);
    const char *text = arena_format(&f->memory, "%.*s%s%s", (int)(found - source), source, new,
                                    found + strlen(old));
    return import(f, text, strlen(text));
}

static bool has_note(const fixture *f, const char *words) {
    for (size_t i = 0; i < f->notes.count; i++) {
        if (strstr(f->notes.items[i], words)) {
            return true;
        }
    }
    return false;
}

static void reads_the_save_and_a_vessel_in_flight(void **state) {
    fixture *f = *state;
    assert_int_equal(import(f, f->source.bytes, f->source.length), STATUS_OK);
    const save_record *save = &f->archive.save;
    assert_string_equal(save->name, "Test range (SANDBOX)");
    assert_string_equal(save->system.name, "kerbol");
    assert_true(save->time.seconds == 21549.4251830898 && !save->settings.rails_drag);
    assert_true(save_find_resource(save, "LiquidFuel")->mass_per_unit == 5);
    assert_true(save_find_resource(save, "Snack_Packs")->mass_per_unit == 0);
    assert_true(has_note(f, "massless: Snack Packs"));

    /* Periapsis is over the north pole; by vis-viva the speed there is sqrt(gm (1 + e) / r). */
    const vessel_record *ship = &f->archive.vessels.items[0].vessel;
    const path_record *path = &ship->anchor.path;
    assert_string_equal(ship->name, "Ёлка \"1\"");
    assert_string_equal(path->body, "Kerbin");
    assert_vec3_near(path->state.position, (vec3){0, 0, 7e5}, ROUND_OFF);
    assert_vec3_near(path->state.velocity, (vec3){-sqrt(3.5316e12 * 1.5 / 7e5), 0, 0}, ROUND_OFF);
    /* Its nose points to longitude 0, which Kerbin's turn has brought to +y. */
    assert_vec3_near(quat_rotate(ship->anchor.spin.rotation, NOSE), (vec3){0, 1, 0}, ROUND_OFF);
}

static void reads_parts_and_their_tree(void **state) {
    fixture *f = *state;
    assert_int_equal(import(f, f->source.bytes, f->source.length), STATUS_OK);
    const structure_record *ship = &f->archive.vessels.items[0].structure;
    const part_record *tank = &ship->parts.items[2];
    assert_int_equal(ship->graph.edges.count, 2);
    assert_string_equal(ship->graph.edges.items[0].parent, "p2");
    assert_string_equal(ship->graph.edges.items[0].child, "p1");
    assert_true(tank->traits.mass == 125 && tank->traits.resources.items[0].amount == 45);
    assert_vec3_near(tank->position, (vec3){0.25, 0.5, -1.5}, 0);
    assert_rotation_near(tank->rotation, quat_about(NOSE, -PI / 2), ROUND_OFF);
    assert_string_equal(tank->meta, "{\"ksp\":{\"uid\":\"13\",\"locked\":[\"LiquidFuel\"]}}");
    assert_contains(ship->parts.items[0].meta, "\"crew\":[\"Ada Kerman\"]");
}

static void pins_vessels_at_rest(void **state) {
    fixture *f = *state;
    assert_int_equal(import(f, f->source.bytes, f->source.length), STATUS_OK);
    const vessel_record *flag = &f->archive.vessels.items[1].vessel;
    const vessel_record *buoy = &f->archive.vessels.items[2].vessel;
    assert_string_equal(flag->id, FLAG_ID);
    assert_string_equal(buoy->id, FLAG_ID "-2");
    assert_true(flag->anchor.path.type == PATH_PINNED && flag->anchor.path.ground_altitude == 1201);
    assert_vec3_near(flag->anchor.path.state.position, (vec3){0, 201201, 0}, ROUND_OFF);
    assert_vec3_near(quat_rotate(flag->anchor.spin.rotation, NOSE), (vec3){0, 1, 0}, ROUND_OFF);
    assert_true(buoy->anchor.path.afloat && !flag->anchor.path.afloat);
    assert_near(buoy->anchor.path.state.position.z, 599999.5 / 2, ROUND_OFF);
}

static void mends_and_tells(void **state) {
    static const struct {
        const char *old, *new, *note;
        size_t vessels;
    } cases[] = {
        {"mass = 0.8", "mass = 0", "given 1 g", 3},
        {"mass = 0.8", "", "given 1 g", 3},
        {"amount = 45", "amount = NaN", "emptied", 3},
        {"maxAmount = 90", "maxAmount = 0", "sized to their amount", 3},
        {"position = 0,-3,0", "position = NaN,0,0", "no usable position", 3},
        {"rot = 0,0,0,1", "rot = 0,0,0,0", "no usable rotation", 3},
        {"Snack Packs", "water", "massless: water", 3},
        {"Snack Packs", "LiquidFuel", "boxes", 3},
        {"SMA = 1400000", "SMA = NaN", "Ёлка", 2},
        {"ECC = 0.5", "ECC = 1.5", "describe no orbit", 2},
        {"lat = 30", "lat = Infinity", "no place on the ground", 2},
        {"PART\n\t\t\t{\n\t\t\t\tname = flag", "OTHER {", "no parts", 2},
        {"RESOURCE", "Resource", "wrong letter case", 3},
    };
    fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(import_edited(f, cases[i].old, cases[i].new), STATUS_OK);
        assert_true(has_note(f, cases[i].note));
        assert_int_equal(f->archive.vessels.count, cases[i].vessels);
        assert_int_equal(strstr(f->archive.save.meta, "cause") != NULL, cases[i].vessels < 3);
    }
}

static void keeps_odd_names_as_text(void **state) {
    fixture *f = *state;
    assert_int_equal(import_edited(f, "Buoy", "%s\xff\\';--"), STATUS_OK);
    assert_string_equal(f->archive.vessels.items[2].vessel.name, "%s\xef\xbf\xbd\\';--");
    assert_true(has_note(f, "not UTF-8"));
    assert_int_equal(import_edited(f, "Buoy", "Zoë 月"), STATUS_OK);
    assert_false(has_note(f, "not UTF-8"));
    assert_int_equal(import_edited(f, FLAG_ID, "../a/b"), STATUS_OK);
    assert_string_equal(f->archive.vessels.items[1].vessel.id, "a_b");
}

static void refuses_with_the_cause_and_line(void **state) {
    static const char *const cases[][3] = {
        {"GAME", "OTHER", "no GAME"},
        {"GAME", "ship = Kite\nPART", "ending .craft"},
        {"FLIGHTSTATE", "OTHER", "no FLIGHTSTATE"},
        {"ProgressTracking", "PrincipiaPluginAdapter", "Principia"},
        {"REF = 2", "REF = 17", "REF = 17"},
        {"SMA = 1400000", "SMA = 12942000", "Kerbin a radius of 6371 km"},
        {"UT = 21549.4251830898", "UT = NaN", "UT must be"},
        {"MNA = 0", "", "no MNA"},
        {"mass = 0.8", "mass = heavy", "\"heavy\""},
        {"parent = 2", "parent = 3", "no part 3"},
        {"parent = 2", "parent = 1", "root"},
        {"parent = 0", "parent = 1", "root"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_not_equal(import_edited(f, cases[i][0], cases[i][1]), STATUS_OK);
        assert_contains(f->err.detail, cases[i][2]);
        assert_true(f->err.line > 0);
    }
}

static void refuses_every_cut_and_survives_damage(void **state) {
    static const char damage[] = "{}=/,-E9\n\xff";
    fixture *f = *state;
    random_source source = random_start(__func__);
    for (size_t at = 0; at + 1 < f->source.length; at++) {
        assert_int_equal(import(f, f->source.bytes, at), STATUS_UNREADABLE);
        char *copy = arena_text(&f->memory, f->source.bytes, f->source.length);
        copy[at] = damage[random_below(&source, sizeof damage)];
        assert_true(import(f, copy, f->source.length) == STATUS_OK || f->err.line > 0);
        arena_release(&f->memory);
    }
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(reads_the_save_and_a_vessel_in_flight),
        CASE(reads_parts_and_their_tree),
        CASE(pins_vessels_at_rest),
        CASE(mends_and_tells),
        CASE(keeps_odd_names_as_text),
        CASE(refuses_with_the_cause_and_line),
        CASE(refuses_every_cut_and_survives_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
