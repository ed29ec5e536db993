#include "schema/records/harmonics.h"

#include <limits.h>

#include "schema/records/limits.h"

enum { FIRST_ZONAL_DEGREE = 2, MOST_TERMS = (MOST_DEGREE + 1) * (MOST_DEGREE + 2) / 2 };

static size_t term_count(const harmonics_record *harmonics) {
    return harmonics ? harmonics->terms.count : 0;
}

static double reference_radius(const harmonics_record *harmonics, double radius) {
    return harmonics && !isnan(harmonics->radius) ? harmonics->radius : radius;
}

harmonic_extent harmonics_extent(zonal_list zonal, const harmonics_record *harmonics) {
    harmonic_extent extent = {zonal.count ? FIRST_ZONAL_DEGREE + zonal.count - 1 : 0, 0};
    for (size_t i = 0; i < term_count(harmonics); i++) {
        size_t degree = (size_t)harmonics->terms.items[i].degree;
        size_t order = (size_t)harmonics->terms.items[i].order;
        extent.degree = degree > extent.degree ? degree : extent.degree;
        extent.order = order > extent.order ? order : extent.order;
    }
    return extent;
}

/* `seen` has a bit for each degree and order. A J of 0 only holds a place in its list. */
static status check_new(const coefficient_record *term, zonal_list zonal, unsigned char *seen,
                        error *err) {
    size_t degree = (size_t)term->degree, order = (size_t)term->order;
    if (order == 0 && degree >= FIRST_ZONAL_DEGREE && degree - FIRST_ZONAL_DEGREE < zonal.count &&
        zonal.items[degree - FIRST_ZONAL_DEGREE] != 0) {
        return INVALID(err, "", "degree %zu, order 0 is also given as J%zu in `zonal`", degree,
                       degree);
    }
    size_t index = degree * (degree + 1) / 2 + order;
    unsigned char bit = (unsigned char)(1U << index % CHAR_BIT);
    if (seen[index / CHAR_BIT] & bit) {
        return INVALID(err, "", "degree %zu, order %zu is given twice", degree, order);
    }
    seen[index / CHAR_BIT] |= bit;
    return STATUS_OK;
}

status harmonics_check(zonal_list zonal, const harmonics_record *harmonics, double radius,
                       error *err) {
    if (zonal.count + term_count(harmonics) > 0 &&
        reference_radius(harmonics, radius) < LEAST_LENGTH) {
        return INVALID(err, "/harmonics/radius",
                       "is required for the terms of a body that has no radius");
    }
    unsigned char seen[MOST_TERMS / CHAR_BIT + 1] = {0};
    for (size_t i = 0; i < term_count(harmonics); i++) {
        TRY_UNDER(check_new(&harmonics->terms.items[i], zonal, seen, err), err,
                  "/harmonics/terms/%zu", i);
    }
    return STATUS_OK;
}

static status allocate_series(harmonic_field *gravity, arena *memory, error *err) {
    size_t length = harmonic_field_length(gravity->extent);
    for (size_t axis = 0; axis < COUNT_OF(gravity->gradient); axis++) {
        TRY(ARENA_NEW(memory, gravity->gradient[axis], length, err));
    }
    TRY(ARENA_NEW(memory, gravity->acceleration, length, err));
    return ARENA_NEW(memory, gravity->steps, length, err);
}

status harmonics_build(zonal_list zonal, const harmonics_record *harmonics, double gm,
                       double radius, const harmonic_field **built, arena *memory, error *err) {
    *built = NULL;
    if (zonal.count + term_count(harmonics) == 0) {
        return STATUS_OK;
    }
    harmonic_field *gravity = NULL;
    TRY(ARENA_NEW(memory, gravity, 1, err));
    *gravity = (harmonic_field){.gm = gm,
                                .radius = reference_radius(harmonics, radius),
                                .extent = harmonics_extent(zonal, harmonics)};
    TRY(allocate_series(gravity, memory, err));
    harmonic_field_prepare(gravity);
    for (size_t i = 0; i < zonal.count; i++) {
        size_t degree = FIRST_ZONAL_DEGREE + i;
        harmonic_field_add(gravity, degree, 0, -zonal.items[i] / sqrt(2 * (double)degree + 1), 0);
    }
    for (size_t i = 0; i < term_count(harmonics); i++) {
        const coefficient_record *term = &harmonics->terms.items[i];
        harmonic_field_add(gravity, (size_t)term->degree, (size_t)term->order, term->c, term->s);
    }
    *built = gravity;
    return STATUS_OK;
}

static status check_coefficient(void *record, error *err) {
    const coefficient_record *term = record;
    if (term->order > term->degree) {
        return INVALID(err, "/order", "must be at most the degree, %d", (int)term->degree);
    }
    return term->order == 0 && term->s != 0 ? INVALID(err, "/s", "must be 0 at order 0")
                                            : STATUS_OK;
}

static const field COEFFICIENT_FIELDS[] = {
    {FIELD(coefficient_record, degree, INTEGER_TYPE, "Degree 0 is the body's gm."),
     BETWEEN(1, MOST_DEGREE), .required = true},
    {FIELD(coefficient_record, order, INTEGER_TYPE, "At most the degree."), BETWEEN(0, MOST_DEGREE),
     .required = true},
    {FIELD(coefficient_record, c, NUMBER_TYPE, "Of the cosine of longitude."), BETWEEN(-1, 1),
     DEFAULT(double, 0)},
    {FIELD(coefficient_record, s, NUMBER_TYPE, "Of the sine of longitude."), BETWEEN(-1, 1),
     DEFAULT(double, 0)},
};
static const value_type COEFFICIENT = {RECORD(coefficient_record, "harmonic_term",
                                              COEFFICIENT_FIELDS,
                                              "Fully normalised coefficients, as in geodesy."),
                                       .check = check_coefficient};

static const field HARMONICS_FIELDS[] = {
    {FIELD(harmonics_record, radius, NUMBER_TYPE,
           "To which these terms and `zonal` refer; the body's if left out."),
     .unit = "m", BETWEEN(LEAST_LENGTH, MOST_DISTANCE)},
    {FIELD(harmonics_record, terms, COEFFICIENT, "In any order; the rest are 0."),
     .form = FORM_LIST, .most_items = MOST_TERMS},
};
const value_type HARMONICS_RECORD = {RECORD(harmonics_record, "harmonics", HARMONICS_FIELDS,
                                            "Spherical harmonics, in the body's turning axes.")};
