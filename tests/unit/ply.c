/* PLY files in every form, and files that lie. */
#include <locale.h>
#include <math.h>
#include <stdio.h>

#include "files/ply.h"
#include "support/check.h"
#include "support/job.h"

#define ASCII "ply\nformat ascii 1.0\n"
#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define TWO "element vertex 2\n" XYZ "end_header\n"
#define FILE_OF(text) {text, sizeof(text) - 1}

typedef struct file {
    const char *bytes;
    size_t size;
} file;

static nlholo_error error;
static nl_cloud cloud;

static bool parse(file given)
{
    free(cloud.points);
    nlholo_bytes copy = copy_of(given.bytes, given.size);
    bool done = nl_ply_parse(copy, "a.ply", 2, &cloud, &error);
    free(copy.data);
    return done;
}

/* Each has two points, of which the second lies 1, -2 and 10 from the first. */
static const file FORMS[] = {
    FILE_OF(ASCII TWO "0 0 0\n1 -2 10\n"),
    FILE_OF("\xEF\xBB\xBFPLY \r\nFormat  ASCII\t1.0\r\n\r\ncomment 1,5\r\nobj_info a\r\nElement Vertex 2\r\n"
            "property float32 X\r\nproperty float64 Y\r\nproperty int8 Z\r\nEND_HEADER \r\n\r\n"
            " .5\t-0. +1e0 \r\n1.5 -20E-1 11"),
    FILE_OF("ply\rformat ascii 1.0\relement vertex 2\r" XYZ "end_header\r0,5 0 0\r1,5 -2,0 10\r"),
    FILE_OF(ASCII "element vertex 2\n" XYZ "property float r\nend_header\n0 0 0 0.1\n1 -2 10 0.2\n"),
    FILE_OF(ASCII TWO "4500000.25,0,0\n4500001.25, -2, 10\n"),
    FILE_OF(ASCII "element vertex 4\n" XYZ "end_header\nnan 0 0\n0 0 0\n1 -1.#INF -nan(ind)\n1 -2 10\n"),
    FILE_OF(ASCII "element camera 1\nproperty float x\nelement vertex 2\nproperty float z\nproperty list uchar int n\n"
                  "property float y\nproperty float x\nelement face 1\nproperty list uchar int v\nend_header\n"
                  "7\n0 0 0 0\n10 2 5 5 -2 1\n3 0 1 1\n"),
    FILE_OF("ply\nformat binary_little_endian 1.0\n" TWO "\0\0\0\0\0\0\0\0\0\0\0\0"
            "\0\0\x80\x3F\0\0\0\xC0\0\0\x20\x41"),
    FILE_OF("ply\nformat binary_big_endian 1.0\nelement tag 1\nproperty list ushort uchar t\nelement vertex 2\n"
            "property double x\nproperty short y\nproperty uint z\nend_header\r\n\0\2ab"
            "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x3F\xF0\0\0\0\0\0\0\xFF\xFE\0\0\0\x0A\n"),
    FILE_OF("ply\nformat binary_little_endian 1.0\nelement vertex 2\nproperty uchar x\nproperty char y\n"
            "property char z\nend_header\n\n\r\0\x0B\x0B\x0A"),
    FILE_OF("ply\rformat binary_little_endian 1.0\relement vertex 2\rproperty uchar x\rproperty char y\r"
            "property char z\rend_header\r\n\0\0\x0B\xFE\x0A"),
};

static void test_ascii_records_ignore_line_breaks_and_types(void **)
{
    const file files[] = {
        FILE_OF(ASCII TWO "5 5\n5\n6\n3 15\n"), FILE_OF(ASCII TWO "5 5 5 6\n3 15\n"),
        FILE_OF(ASCII
                "element vertex 2\nproperty Real x\nproperty half y\nproperty long z\nend_header\n5 5 5\n6 3 15\n")};
    for (size_t i = 0; i < COUNT(files); i++) {
        REQUIRE(parse(files[i]) && cloud.count == 2, "file %zu: %s\n", i, error.message);
        assert_memory_equal(cloud.points[1].position, ((float[]){1, -2, 10}), sizeof cloud.points->position);
    }
}

#define ONE_VERTEX(properties, values)                                                                                 \
    FILE_OF(ASCII "element vertex 1\n" XYZ properties "end_header\n1 2 3 " values "\n")

/* Each is 1, 0.2, 0 in sRGB. */
static void test_packed_and_splat_colours(void **)
{
    const file files[] = {
        ONE_VERTEX("property uint rgba\n", "4294914816"), ONE_VERTEX("property int rgb\n", "-52480"),
        ONE_VERTEX("property float rgb\n", "2.34363469e-38"),
        FILE_OF("ply\nformat binary_big_endian 1.0\nelement vertex 1\n" XYZ
                "property float rgb\nend_header\n111122223333\xFF\xFF\x33\0"),
        ONE_VERTEX("property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\nproperty float opacity\n",
                   "1.7724539 -1.0634723 -1.7724539 3")};
    for (size_t i = 0; i < COUNT(files); i++) {
        REQUIRE(parse(files[i]), "file %zu: %s\n", i, error.message);
        for (int channel = 0; channel < 3; channel++)
            assert_below(fabs(cloud.points->colour[channel] / cloud.white - (double[]){1, 0.2, 0}[channel]), 1e-6,
                         "colour");
    }
    assert_false(parse((file)ONE_VERTEX("property float f_dc_0\nproperty float opacity\n", "1 -8")));
    assert_contains(error.message, "transparent splats");
}

static void test_white_of_intensities_and_outliers(void **)
{
#define THREE_GREYS(property, a, b, c)                                                                                 \
    FILE_OF(ASCII "element vertex 3\n" XYZ "property " property "\nend_header\n1 1 1 " a "\n2 1 1 " b "\n3 1 1 " c "\n")
    const struct {
        file given;
        float first_grey;
    } cases[] = {{THREE_GREYS("float grey", "0.5", "0.9", "40"), 0.5F},
                 {THREE_GREYS("float grey", "51", "255", "900"), 0.2F},
                 {THREE_GREYS("uchar grey", "1", "1", "255"), 1 / 255.0F},
                 {THREE_GREYS("float intensity", "0.25", "0.5", "1"), 0.25F},
                 {THREE_GREYS("ushort scalar_Intensity", "1000", "2000", "4000"), 0.25F},
                 {THREE_GREYS("float intensity", "0", "-1000", "1000"), 0.5F}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        REQUIRE(parse(cases[i].given), "case %zu: %s\n", i, error.message);
        assert_below(fabsf(cloud.points->colour[1] / cloud.white - cases[i].first_grey), 1e-6, "grey");
    }
}

/* The others are 1 mm apart at survey coordinates, which a float measured from 0, 0, 0 could not tell apart. */
static void test_invalid_points_at_the_origin(void **)
{
    const struct {
        int zero_count, other_count, face_count;
        size_t expected_count;
    } cases[] = {{9, 3, 0, 3}, {2, 20, 0, 20}, {1, 20, 0, 21}, {2, 3, 0, 5}, {9, 0, 0, 9}, {9, 20, 1, 29}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[2048];
        int count = cases[i].zero_count + cases[i].other_count;
        int size = snprintf(text, sizeof text, ASCII "element vertex %d\n" XYZ "element face %d\nend_header\n", count,
                            cases[i].face_count);
        for (int k = -cases[i].zero_count; k < cases[i].other_count; k++)
            size += snprintf(text + size, sizeof text - (size_t)size, k < 0 ? "0 0 0\n" : "4500000.%03d 7 7\n", k);
        REQUIRE(parse((file){text, (size_t)size}), "case %zu: %s\n", i, error.message);
        assert_int_equal(cloud.count, cases[i].expected_count);
        if (cases[i].other_count > 0)
            assert_below(
                fabs(cloud.points[cloud.count - 1].position[0] - cloud.points[cloud.count - 2].position[0] - 1e-3),
                1e-6, "spacing");
    }
}

static void test_every_form_gives_the_same_points(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        REQUIRE(parse(FORMS[i]), "form %zu: %s\n", i, error.message);
        float position[3];
        for (int axis = 0; axis < 3; axis++)
            position[axis] = cloud.points[cloud.count - 1].position[axis] - cloud.points[0].position[axis];
        REQUIRE(cloud.count == 2 && position[0] == 1 && position[1] == -2 && position[2] == 10 && cloud.white == 0,
                "form %zu: %g %g %g\n", i, position[0], position[1], position[2]);
    }
}

static void test_no_binary_file_can_be_cut_off_unnoticed(void **state)
{
    (void)state;
    for (size_t i = 7; i < COUNT(FORMS); i++)
        for (size_t size = 0; size < FORMS[i].size - (i == 8); size++)
            REQUIRE(!parse((file){FORMS[i].bytes, size}), "form %zu passed with %zu bytes\n", i, size);
}

static void test_colours(void **state)
{
    (void)state;
#define COLOURED(type, prefix, values)                                                                                 \
    FILE_OF(ASCII "element vertex 1\nproperty " type " " prefix "blue\n" XYZ "property " type " " prefix               \
                  "green\nproperty " type " " prefix "red\nend_header\n" values)
    const file files[] = {COLOURED("uchar", "", "0 0 0 0 51 255"), COLOURED("float", "diffuse_", "0 0 0 0 0.2 1"),
                          COLOURED("float", "", "0 0 0 0 51 255"), COLOURED("ushort", "", "0 0 0 0 13107 65535")};
    for (size_t i = 0; i < COUNT(files); i++) {
        assert_true(parse(files[i]));
        for (int channel = 0; channel < 3; channel++)
            assert_below(fabs(cloud.points->colour[channel] / cloud.white - (double[]){1, 0.2, 0}[channel]), 1e-6,
                         "colour");
    }
}

static void test_faults_are_named(void **state)
{
    (void)state;
    const struct {
        file given;
        const char *message;
    } cases[] = {
        {FILE_OF(""), "not a PLY file"},
        {FILE_OF("v 1 2 3\n"), "not a PLY file"},
        {FILE_OF(ASCII "element vertex 2\n"), "no end_header"},
        {FILE_OF(ASCII "element vertex 1\n" XYZ "1 2 3\n"), "no end_header before the numbers on line 7"},
        {FILE_OF("ply\n" TWO), "no format line"},
        {FILE_OF("ply\nformat binary 1.0\n"), "'format binary 1.0' on line 2"},
        {FILE_OF(ASCII "element vertex -1\n"), "not valid in a header"},
        {FILE_OF(ASCII "property float x\n"), "not valid in a header"},
        {FILE_OF("ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty real x\n"), "'property real x'"},
        {FILE_OF(ASCII "element vertex 0\n" XYZ "end_header\n"), "no points"},
        {FILE_OF(ASCII "element vertex 1\nproperty float x\nproperty float y\nend_header\n1 2\n"), "no property z"},
        {FILE_OF(ASCII "element vertex 999999\n" XYZ "end_header\n1 2 3\n"), "6 bytes cannot hold"},
        {FILE_OF(ASCII "element vertex 99999999999999\n" XYZ "end_header\n1 2 3\n"), "the limit is 100000000"},
        {FILE_OF(ASCII TWO "1.0 2.0 3.0\n"), "ends after 1 of the 2 vertex records"},
        {FILE_OF(ASCII TWO "1 2 3\n4 5\n"), "'4 5' on line 9"},
        {FILE_OF(ASCII TWO "1 2 3 4\n5 6 7 8\n"), "with 3 properties"},
        {FILE_OF(ASCII TWO "1 2 3\n4 five 6\n"), "'4 five 6'"},
        {FILE_OF(ASCII TWO "1 2 3\n4 5 6\n7 8 9\n"), "6 bytes more than its header"},
        {FILE_OF(ASCII TWO "nan 2 3\n4 inf 6\n"), "infinite or NaN"},
        {FILE_OF("ply\nformat binary_big_endian 1.0\nelement vertex 1\n" XYZ "property list uint int n\nend_header\n"
                 "000011112222\xFF\xFF\xFF\xFF"),
         "cut off"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(parse(cases[i].given));
        assert_contains(error.message, cases[i].message);
    }
}

/* The parts of a binary cloud are read side by side, and closed up where they lose points. */
static void test_a_binary_cloud_keeps_its_order(void **state)
{
    (void)state;
    enum { VERTICES = 1000 };
    static char bytes[200 + VERTICES * 4 * sizeof(float)];
    size_t size = (size_t)snprintf(bytes, sizeof bytes,
                                   "ply\nformat binary_%s_endian 1.0\nelement vertex %d\nproperty float x\nproperty "
                                   "float y\nproperty float z\nproperty float grey\nend_header\n",
                                   __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "big" : "little", VERTICES);
    for (int i = 0; i < VERTICES; i++, size += 4 * sizeof(float))
        memcpy(bytes + size, (const float[]){(float)i, i % 5 < 2 ? NAN : 7, 0, i == 777 ? 200 : 3}, 4 * sizeof(float));
    assert_true(parse((file){bytes, size}));
    assert_true(cloud.count == 600 && cloud.skipped == 400 && cloud.white == 255);
    for (int i = 0; i < 600; i++)
        assert_int_equal(cloud.points[i].position[0], i / 3 * 5 + i % 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_form_gives_the_same_points),
        cmocka_unit_test(test_no_binary_file_can_be_cut_off_unnoticed),
        cmocka_unit_test(test_colours),
        cmocka_unit_test(test_ascii_records_ignore_line_breaks_and_types),
        cmocka_unit_test(test_packed_and_splat_colours),
        cmocka_unit_test(test_white_of_intensities_and_outliers),
        cmocka_unit_test(test_invalid_points_at_the_origin),
        cmocka_unit_test(test_faults_are_named),
        cmocka_unit_test(test_a_binary_cloud_keeps_its_order),
    };
    setlocale(LC_ALL, "");
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(cloud.points);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
