#include "tools/cli/placement.h"

#include <ctype.h>
#include <string.h>

#include "schema/base/number.h"
#include "schema/base/slips.h"
#include "schema/base/text.h"
#include "schema/base/units.h"
#include "tools/cli/arguments.h"

/* Each reader takes its part from the front of `*text`, and returns whether it was there. */

static bool read_mark(const char **text, char mark) {
    text_trim(text);
    bool found = tolower((unsigned char)**text) == mark;
    *text += found;
    text_trim(text);
    return found;
}

static bool read_degrees(const char **text, json_writer *writer, const char *key) {
    double degrees = 0;
    size_t length = number_parse(*text, &degrees);
    *text += length;
    writer_key(writer, key);
    writer_number(writer, degrees);
    return length > 0 && isfinite(degrees);
}

static bool read_orbit(const char **text, json_writer *writer) {
    double first = 0;
    double second = 0;
    if (!units_read_distance(text, &first)) {
        return false;
    }
    if (!read_mark(text, 'x')) {
        writer_key(writer, "altitude");
        writer_number(writer, first);
        return true;
    }
    bool found = units_read_distance(text, &second);
    writer_key(writer, "periapsis_altitude");
    writer_number(writer, fmin(first, second));
    writer_key(writer, "apoapsis_altitude");
    writer_number(writer, fmax(first, second));
    return found;
}

static bool read_surface(const char **text, json_writer *writer) {
    double altitude = 0;
    bool found = read_degrees(text, writer, "latitude_deg") && read_mark(text, ',') &&
                 read_degrees(text, writer, "longitude_deg") &&
                 (!read_mark(text, ',') || units_read_distance(text, &altitude));
    writer_key(writer, "altitude");
    writer_number(writer, altitude);
    return found;
}

static bool read_offset(const char **text, json_writer *writer) {
    writer_key(writer, "offset");
    writer_begin_array(writer);
    for (int axis = 0; axis < 3; axis++) {
        double distance = 0;
        if ((axis > 0 && !read_mark(text, ',')) || !units_read_distance(text, &distance)) {
            return false;
        }
        writer_number(writer, distance);
    }
    writer_end_array(writer);
    return true;
}

typedef struct placement_form {
    const char *name;    /* Of the flag, and of the launch's member. */
    const char *subject; /* The key of what stands before the colon. */
    bool (*read)(const char **text, json_writer *writer);
    size_t commas; /* The most that it has. */
    const char *example;
} placement_form;

static const placement_form FORMS[] = {
    {"orbit", "body", read_orbit, 0, "Kerbin:100km or Kerbin:80kmx12Mm"},
    {"surface", "body", read_surface, 2, "Mun:-0.5,23 or Mun:-0.5,23,2km"},
    {"near", "vessel", read_offset, 2, "station:0,150,0"},
};

static status choose_form(invocation *call, const placement_form **form, error *err) {
    size_t given = 0;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (flag_value(call, FORMS[i].name)) {
            *form = &FORMS[i];
            given++;
        }
    }
    if (given != 1) {
        return MISUSE(call, err, "launch needs exactly one of --orbit, --surface and --near");
    }
    return STATUS_OK;
}

static status write_inclination(invocation *call, json_writer *writer, error *err) {
    const char *text = flag_value(call, "inclination");
    if (text && !flag_value(call, "orbit")) {
        return MISUSE(call, err, "--inclination goes with --orbit");
    }
    if (text && (!read_degrees(&text, writer, "inclination_deg") || *text)) {
        const char *slip = slip_in_quantity(flag_value(call, "inclination"));
        return MISUSE(call, err, "--inclination: must be a number of degrees%s%s",
                      SLIP_CLAUSE(slip));
    }
    return STATUS_OK;
}

static size_t count_commas(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += *text == ',';
    }
    return count;
}

static status refuse(invocation *call, const placement_form *form, const char *text, error *err) {
    const char *slip = slip_in_quantity(text);
    if (text_equal(slip, SLIP_DECIMAL_COMMA) && count_commas(text) <= form->commas) {
        slip = NULL;
    }
    return MISUSE(call, err, "--%s: \"%.80s\" is not like %s (in m, km, Mm, Gm or Tm)%s%s",
                  form->name, text, form->example, SLIP_CLAUSE(slip));
}

/* "0,5,23" could be a latitude of 0.5, or an altitude of 23 m. A point or a unit settles it. */
static status check_surface(invocation *call, const char *numbers, error *err) {
    if (count_commas(numbers) == 2 && !strpbrk(numbers, ".mM") &&
        text_equal(slip_in_quantity(numbers), SLIP_DECIMAL_COMMA)) {
        return MISUSE(call, err,
                      "--surface: \"%.80s\" may have a decimal comma: write a point, or give the "
                      "altitude a unit",
                      numbers);
    }
    return STATUS_OK;
}

status placement_write(invocation *call, json_writer *writer, error *err) {
    const placement_form *form = FORMS;
    TRY(choose_form(call, &form, err));
    const char *text = flag_value(call, form->name);
    const char *colon = strrchr(text, ':');
    const char *rest = colon ? colon + 1 : "";
    text_trim(&rest);
    TRY(form->read == read_surface ? check_surface(call, rest, err) : STATUS_OK);
    writer_key(writer, form->name);
    writer_begin_object(writer);
    if (colon == text || !form->read(&rest, writer) || *rest) {
        return refuse(call, form, text, err);
    }
    const char *subject = arena_text(&call->memory, text, (size_t)(colon - text));
    TRY(ALLOCATED(subject, err));
    writer_member(writer, form->subject, subject);
    TRY(write_inclination(call, writer, err));
    writer_end_object(writer);
    return STATUS_OK;
}
