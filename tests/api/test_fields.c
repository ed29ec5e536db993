/* The routes of fields, as a client meets them. */
#include "schema/base/buffer.h"
#include "schema/records/limits.h"
#include "tests/schema/samples.h"
#include "tests/support/service.h"

#define FIELDS "/v1/saves/s/fields"

/* The planet makes a quarter turn in 100 s. At time 0 its moon is at x = 4e8. */
static service serve_pair(workspace *space) {
    static const char save[] =
        "{'id':'s','system':{'bodies':[{'name':'Planet','gm':4e14,'radius':6e6,"
        "'rotation_period':400,'magnetic_moment':[1e28,0,0]},"
        "{'name':'Moon','gm':5e12,'radius':1e6,'parent':'Planet','orbit':{'semi_major_axis':4e8},"
        "'atmosphere':{'depth':12000}}]}}";
    service running = service_start(space, NULL);
    service_expect(&running, 201, "POST", "/v1/saves", quoted(save, &space->memory));
    return running;
}

static json_t *put(workspace *space, service *running, int code, const char *name,
                   const char *body) {
    return service_expect(running, code, "PUT", workspace_format(space, FIELDS "/%s", name),
                          quoted(body, &space->memory));
}

static json_t *get(service *running, const char *path) {
    return service_expect(running, 200, "GET", path, NULL);
}

static void a_sample_is_of_the_sphere_that_holds_it(void **state) {
    service running = serve_pair(*state);
    json_t *sample =
        get(&running, FIELDS "/air_density/sample?body=planet&position=4e%2B8,0,1001000");
    assert_near(number_at(sample, "value"), 1.225 / exp(1), 1e-12);
    assert_string_equal(text_at(sample, "within"), "Moon");
    assert_string_equal(text_at(sample, "body"), "Planet");
    assert_string_equal(text_at(sample, "unit"), "kg/m³");
    assert_near(
        number_at(get(&running, FIELDS "/air_pressure/sample?body=Moon&position=0,0,1e6"), "value"),
        101325, 0);

    /* Gravity stays relative to the body that is named, whichever holds the point. */
    sample = get(&running, FIELDS "/gravity/sample?position=3.9e8,0,0");
    double pulls = 5e12 / 1e14 - 4e14 / (3.9e8 * 3.9e8);
    assert_vec3_near(vector_at(sample, "value"), (vec3){pulls - 5e12 / 16e16, 0, 0}, 1e-15);
    sample = get(&running, FIELDS "/gravity/sample?body=Moon&position=-3e8,0,0");
    pulls = 5e12 / 9e16 - 4e14 / 1e16;
    assert_vec3_near(vector_at(sample, "value"), (vec3){pulls + 4e14 / 16e16, 0, 0}, 1e-15);
    assert_string_equal(text_at(sample, "within"), "Planet");
    service_stop(&running);
}

static void a_sample_is_in_the_frame_asked_for(void **state) {
    service running = serve_pair(*state);
    json_t *sample = get(&running, FIELDS "/magnetic/sample?position=1e7,0,0&time=100");
    assert_vec3_near(vector_at(sample, "value"), (vec3){0, -1, 0}, 1e-14);
    assert_string_equal(text_at(sample, "frame"), "inertial");
    sample = get(&running, FIELDS "/magnetic/sample?position=1e7,0,0&time=now+100&frame=fixed");
    assert_vec3_near(vector_at(sample, "value"), (vec3){2, 0, 0}, 1e-14);
    assert_string_equal(text_at(sample, "frame"), "fixed");

    put(*state, &running, 201, "strain",
        "{'kind':'matrix','models':[{'type':'uniform','body':'Planet','frame':'fixed','value':[[1,"
        "2,3],[4,5,6],[7,8,9]]}]}");
    sample = get(&running, FIELDS "/strain/sample?position=0,0,0&time=100");
    assert_vec3_near(vector_at(sample, "value/0"), (vec3){5, -4, -6}, 1e-14);
    sample = get(&running, FIELDS "/strain/sample?position=0,0,0&time=100&frame=fixed");
    assert_vec3_near(vector_at(sample, "value/0"), (vec3){1, 2, 3}, 1e-14);
    service_stop(&running);
}

static void models_add_and_last_until_replaced(void **state) {
    workspace *space = *state;
    service running = serve_pair(space);
    put(space, &running, 201, "dose",
        "{'kind':'scalar','unit':'Sv/"
        "h','models':[{'type':'uniform','value':2},{'type':'point','body':'Moon','position':[0,3,0]"
        ",'strength':75}]}");
    put(space, &running, 200, "air_density", "{'models':[{'type':'uniform','value':-1}]}");
    service_kill(&running);
    service_restart(&running);
    const char *archive = service_request(&running, "GET", "/v1/saves/s/export", NULL).text;
    service_expect(&running, 201, "POST", "/v1/saves/copy/import", archive);
    assert_near(
        number_at(get(&running, "/v1/saves/copy/fields/dose/sample?body=Moon&position=4,0,0"),
                  "value"),
        5, 1e-15);
    assert_near(
        number_at(get(&running, FIELDS "/air_density/sample?body=Moon&position=1e6,0,0"), "value"),
        0.225, 1e-15);
    assert_near(number_at(get(&running, FIELDS "/air_density/sample?position=1e7,0,0"), "value"), 0,
                0);

    /* What GET gives, PUT takes. */
    put(space, &running, 200, "gravity",
        service_request(&running, "GET", FIELDS "/gravity", NULL).text);
    assert_int_equal(
        count_at(put(space, &running, 200, "dose", "{'kind':'vector','models':[]}"), "models"), 0);
    json_t *fields = get(&running, FIELDS "?limit=6");
    assert_string_equal(text_at(fields, "items/0/built_in/0"), "point_masses");
    fields = get(&running, workspace_format(space, FIELDS "?cursor=%s", text_at(fields, "next")));
    assert_int_equal(count_at(fields, "items"), 1);
    assert_string_equal(text_at(fields, "items/0/name"), "dose");

    service_expect(&running, 204, "DELETE", FIELDS "/dose", NULL);
    service_expect(&running, 404, "DELETE", FIELDS "/dose", NULL);
    service_expect(&running, 204, "DELETE", FIELDS "/air_density", NULL);
    assert_int_equal(count_at(get(&running, FIELDS "/air_density"), "models"), 0);
    service_stop(&running);
}

static void the_gradient_follows_the_models_of_gravity(void **state) {
    service running = service_start(*state, NULL);
    service_expect(&running, 201, "POST", "/v1/saves", "{\"id\": \"s\", \"system\": \"void\"}");
    put(*state, &running, 200, "gravity", "{'models':[{'type':'point','strength':-8}]}");
    put(*state, &running, 200, "gravity_gradient",
        "{'models':[{'type':'uniform','value':[[0,5,0],[5,0,0],[0,0,0]]}]}");
    assert_vec3_near(vector_at(get(&running, FIELDS "/gravity/sample?position=2,0,0"), "value"),
                     (vec3){-2, 0, 0}, 0);
    json_t *sample = get(&running, FIELDS "/gravity_gradient/sample?position=2,0,0");
    assert_vec3_near(vector_at(sample, "value/0"), (vec3){2, 5, 0}, 0);
    assert_vec3_near(vector_at(sample, "value/2"), (vec3){0, 0, -1}, 0);
    service_stop(&running);
}

/* The server's threads have small stacks, on which the places of all bodies are held. Equal moons
 * in a ring pull nothing at its centre, and their pull along its axis has a closed form. */
static void the_largest_system_can_be_sampled(void **state) {
    enum { MOONS = MOST_BODIES - 1 };
    buffer save = {0};
    buffer_append_text(&save, "{'id':'s','system':{'bodies':[{'name':'Hub','gm':1e9}");
    for (int i = 0; i < MOONS; i++) {
        buffer_append_format(&save,
                             ",{'name':'m%d','gm':125,'soi':1e-3,'parent':'Hub','orbit':{'altitude'"
                             ":3,'mean_anomaly_deg':%.17g}}",
                             i, 360.0 * i / MOONS);
    }
    buffer_append_text(&save, "]}}");
    const char *text = quoted(save.bytes, &((workspace *)*state)->memory);
    buffer_release(&save);
    service running = service_start(*state, NULL);
    service_expect(&running, 201, "POST", "/v1/saves", text);
    json_t *sample = get(&running, FIELDS "/gravity/sample?position=0,0,4");
    assert_vec3_near(vector_at(sample, "value"), (vec3){0, 0, -1e9 / 16 - 4 * MOONS}, 1e-7);
    sample = get(&running, FIELDS "/gravity/sample?position=-3,0,4&body=m0");
    assert_near(vector_at(sample, "value").z, -1e9 / 16 - 4 * MOONS, 1e-7);
    service_stop(&running);
}

static void mistakes_are_named_and_change_nothing(void **state) {
    static const char *const queries[][2] = {
        {"", "/position"},
        {"position=1,2", "/position"},
        {"position=1,2,3,", "/position"},
        {"position=1,,3", "/position"},
        {"position=nan,0,0", "/position"},
        {"position=0,1e21,0", "/position/1"},
        {"position=1,2,3&body=Mars", "/body"},
        {"position=1,2,3&frame=local", "/frame"},
    };
    workspace *space = *state;
    service running = serve_pair(space);
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        const char *path = workspace_format(space, FIELDS "/gravity/sample?%s", queries[i][0]);
        assert_string_equal(text_at(service_expect(&running, 422, "GET", path, NULL), "pointer"),
                            queries[i][1]);
    }
    assert_contains(text_at(service_expect(&running, 404, "GET", FIELDS "/gravty", NULL), "detail"),
                    "\"gravity\"");
    assert_string_equal(text_at(put(space, &running, 422, "wind", "{'models':[]}"), "pointer"),
                        "/kind");
    put(space, &running, 422, "a%20b", "{'kind':'scalar','models':[]}");
    json_t *problem = put(space, &running, 422, "gravity",
                          "{'models':[{'type':'point','strength':1,'body':'Mars'}]}");
    assert_string_equal(text_at(problem, "pointer"), "/models/0/body");
    assert_null(tree_at(get(&running, "/v1/saves/s"), "fields/gravity"));
    assert_int_equal(count_at(get(&running, FIELDS), "items"), 6);
    service_stop(&running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_sample_is_of_the_sphere_that_holds_it),
        workspace_test(a_sample_is_in_the_frame_asked_for),
        workspace_test(models_add_and_last_until_replaced),
        workspace_test(the_gradient_follows_the_models_of_gravity),
        workspace_test(the_largest_system_can_be_sampled),
        workspace_test(mistakes_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
