/* From a depth map's samples to planes. */
#include <locale.h>
#include <math.h>

#include "core/hold.h"
#include "scene/depth.h"
#include "support/check.h"
#include "support/job.h"

enum { MOST = 16 };

static job kept;
static int planes[MOST];

typedef struct map {
    int bits; /* 0 for floats */
    int width, height;
    float samples[MOST];
} map;

static image paint(map m)
{
    image depth = new_image(m.width, m.height);
    depth.bits = m.bits ? m.bits : 32;
    depth.floating = m.bits == 0;
    for (int i = 0; i < pixels_in(depth); i++)
        paint_rect(depth, (nl_rect){i % m.width, i / m.width, 1, 1},
                   m.samples[i] / (float)(m.bits ? (1 << m.bits) - 1 : 1));
    return depth;
}

/* Reads the first of the maps into `planes`, and frees them. */
static bool read_images(const char *settings, image *maps, size_t count)
{
    nlholo_input pairs[4];
    for (size_t i = 0; i < 2 * count; i++)
        pairs[i] = input_of(&maps[i / 2]);
    nlholo_options *options = options_from(&kept, NLHOLO_HOLOGRAM, settings, maps);
    REQUIRE(options, "%s\n", kept.error.message);
    nlholo_host host = host_of(&kept);
    nl_placement placement = nl_place(options->size, options->size, NL_FIT_NONE);
    nl_job whole = nl_job_of(NULL, options, pairs, 2 * count, &host, &kept.error);
    uint16_t *found =
        nl_hold_for_job(&whole, options) ? nl_depth_planes(pairs + 1, options, placement, &host, &kept.error) : NULL;
    for (int i = 0; found && i < nl_min(pixels_in(*maps), MOST); i++)
        planes[i] = found[i];
    bool done = found != NULL;
    free(found);
    nlholo_options_free(options);
    for (size_t i = 0; i < count; i++)
        free_image(&maps[i]);
    return done;
}

static bool read_map(const char *settings, map m)
{
    image depth = paint(m);
    return read_images(settings, &depth, 1);
}

static void test_ranges_directions_and_holes(void **state)
{
    (void)state;
    const struct {
        const char *settings;
        map given;
        int planes[4];
    } cases[] = {
        {"planes=256", {8, 4, 1, {0, 1, 128, 255}}, {0, 1, 128, 255}},
        {"planes=5 depth-white=far", {16, 4, 1, {0, 16384, 49151, 65535}}, {4, 3, 1, 0}},
        {"planes=5 depth-white=far distance=9mm:2mm", {8, 4, 1, {0, 64, 191, 255}}, {0, 1, 3, 4}},
        {"planes=5 depth-white=near distance=9mm:2mm", {8, 4, 1, {0, 64, 191, 255}}, {4, 3, 1, 0}},
        {"planes=5 depth-range=100:200", {8, 4, 1, {0, 125, 175, 255}}, {0, 1, 3, 4}},
        {"planes=5 depth-range=200:100", {8, 4, 1, {0, 125, 175, 255}}, {4, 3, 1, 0}},
        {"planes=5 depth-range=auto depth-white=far", {16, 4, 1, {600, 0, 900, 1000}}, {4, 1, 1, 0}},
        {"planes=5 depth-range=600:1000 depth-white=far", {16, 4, 1, {600, 0, 900, 1000}}, {4, 1, 1, 0}},
        {"planes=5 depth-range=auto depth-white=near depth-hole=65535",
         {16, 4, 1, {1000, 65535, 700, 600}},
         {4, 1, 1, 0}},
        {"planes=5 depth-hole=255 distance=9mm:2mm", {8, 4, 1, {64, 255, 191, 255}}, {1, 3, 3, 3}},
        {"planes=5 depth-range=auto depth-white=near", {0, 4, 1, {-2.5F, INFINITY, 7.5F, NAN}}, {0, 0, 4, 4}},
        {"planes=5 depth-range=auto depth-white=far", {0, 4, 1, {2, 1e10F, 6, 3}}, {4, 0, 0, 3}},
        {"planes=5 depth-range=auto depth-white=far", {0, 4, 1, {2, 65504, 6, 3}}, {4, 0, 0, 3}},
        {"planes=5 depth-range=0:4000 depth-white=far", {16, 4, 1, {1000, 0, 3000, 4000}}, {3, 1, 1, 0}},
        {"planes=5 depth-range=1:5 depth-white=far", {0, 4, 1, {2, -9999, 4, 5}}, {3, 1, 1, 0}},
        {"planes=5 depth-range=1:3 depth-hole=-0.1", {0, 4, 1, {2, -0.1F, 3, 3.4e38F}}, {2, 2, 4, 4}},
        {"planes=5 depth-range=auto", {8, 4, 1, {77, 77, 0, 77}}, {2, 2, 2, 2}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        REQUIRE(read_map(cases[i].settings, cases[i].given), "%s: %s\n", cases[i].settings, kept.error.message);
        REQUIRE(memcmp(planes, cases[i].planes, sizeof cases[i].planes) == 0, "%s: %d %d %d %d\n", cases[i].settings,
                planes[0], planes[1], planes[2], planes[3]);
    }
}

static void test_auto_spans_all_maps(void **state)
{
    (void)state;
    image maps[] = {paint((map){16, 2, 1, {1000, 2000}}), paint((map){16, 2, 1, {500, 2500}})};
    assert_true(read_images("planes=5 depth-range=auto depth-white=near", maps, 2));
    assert_true(planes[0] == 1 && planes[1] == 3);
    maps[0] = paint((map){16, 2, 1, {1000, 2000}});
    maps[1] = paint((map){8, 2, 1, {5, 25}});
    assert_false(read_images("depth-range=auto", maps, 2));
    assert_contains(kept.error.message, "different types");
}

static void test_holes_in_two_dimensions(void **state)
{
    (void)state;
    assert_true(read_map("depth-hole=0", (map){8, 4, 4, {9, 9, 9, 9, 9, 0, 0, 9, 9, 0, 0, 9, 3, 3, 3, 3}}));
    assert_true(planes[5] == 3 && planes[10] == 3 && planes[4] == 9);
    assert_true(read_map("depth-hole=0", (map){8, 4, 4, {[5] = 7}}));
    for (int i = 0; i < MOST; i++)
        assert_int_equal(planes[i], 7);
    /* A shadow beside an edge takes the background next to it, and not what lies at its end. */
    assert_true(read_map("depth-hole=0", (map){8, 2, 7, {1, 1, 50, 0, 50, 0, 50, 0, 50, 0, 50, 0, 50, 0}}));
    assert_int_equal(planes[7], 50);

    image depth = paint((map){8, 3, 1, {200, 255, 100}});
    depth.rgba[1][3] = 0;
    assert_true(read_images("", &depth, 1));
    assert_int_equal(planes[1], 100);
}

static void test_what_would_be_a_guess_is_refused(void **state)
{
    (void)state;
    const struct {
        const char *settings;
        map given;
        const char *message;
    } cases[] = {
        {"",
         {0, 2, 1, {0.5F, 1.5F}},
         "outside 0 to 1: give depth-range=auto or depth-range=LO:HI, and depth-white=far"},
        {"depth-white=far", {16, 3, 1, {0, 700, 4000}}, "lowest quarter"},
        {"", {16, 3, 1, {65535, 700, 4000}}, "lowest quarter"},
        {"depth-range=auto", {16, 3, 1, {65535, 700, 4000}}, "depth-hole=65535"},
        {"depth-range=auto", {0, 3, 1, {-9999, 1, 2}}, "depth-hole=-9999"},
        {"depth-range=0.5:4", {16, 2, 1, {700, 4000}}, "in the file's units"},
        {"depth-range=auto", {8, 2, 1, {0, 0}}, "nothing but holes"},
        {"", {0, 2, 1, {0, 0}}, "holes or zeros"},
        {"depth-range=auto", {0, 4, 1, {-1, 1, 2, 3}}, "depth-hole=-1 "},
        {"depth-range=auto", {16, 3, 1, {65535, 700, 9000}}, "depth-hole=65535"},
        {"depth-range=auto", {16, 2, 1, {700, 4000}}, "give depth-white=far if larger is farther"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(read_map(cases[i].settings, cases[i].given));
        assert_contains(kept.error.message, cases[i].message);
    }
    for (int ranged = 0; ranged < 2; ranged++) {
        image depth = paint((map){0, 2, 1, {0.4F, 1}});
        depth.clipped = true;
        assert_int_equal(read_images(ranged ? "depth-range=0:1" : "depth-range=auto", &depth, 1), ranged);
    }
    assert_contains(kept.error.message, "HDRI");
}

static void test_doubts_are_told(void **state)
{
    (void)state;
    assert_true(read_map("", (map){0, 2, 1, {0.98F, 0.99F}}));
    assert_contains(kept.log, "nearly flat");
    image spiked = new_image(30, 30);
    for (int i = 0; i < pixels_in(spiked); i++)
        paint_rect(spiked, (nl_rect){i % 30, i / 30, 1, 1}, (float)(i < 2 ? 250 + i : 10 + i % 9) / 255);
    assert_true(read_images("depth-range=auto", &spiked, 1));
    assert_contains(kept.log, "nearly flat");
    assert_true(read_map("depth-range=700:4000", (map){16, 2, 1, {700, 4000}}));
    assert_contains(kept.log, "give depth-white=far, or near");
    assert_true(read_map("depth-range=auto depth-white=near", (map){16, 2, 1, {700, 4000}}));
    assert_string_equal(kept.log, "depths from 700 to 4000, in a range of 700:4000; 0 holes\n");
}

/* A ramp from `low` to `high` of the file's range, but for `outlier_count` different samples from `outlier` down. */
static bool read_ramp(const char *settings, int bits, float low, float high, int outlier_count, float outlier)
{
    enum { SIDE = 100 };
    image depth = new_image(SIDE, SIDE);
    depth.bits = bits ? bits : 32;
    depth.floating = bits == 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        float sample =
            i < outlier_count ? outlier * (1 - 1e-4F * (float)x) : low + (high - low) * (float)x / (SIDE - 1);
        paint_rect(depth, (nl_rect){x, i / SIDE, 1, 1}, sample);
    }
    return read_images(settings, &depth, 1);
}

static void test_outliers_do_not_change_the_meaning(void **)
{
    assert_false(read_ramp("", 16, 0.01F, 0.03F, 500, 0.6F));
    assert_contains(kept.error.message, "lowest quarter");
    assert_false(read_ramp("", 16, 0.01F, 0.2F, 20, 0.6F));
    assert_contains(kept.error.message, "lowest quarter");
    assert_true(read_ramp("", 16, 0.01F, 0.5F, 20, 0.9F));

    assert_false(read_ramp("depth-range=auto depth-white=far", 0, 1, 3, 500, 80));
    assert_contains(kept.error.message, "only a few pixels lie outside 1:3");
    assert_false(read_ramp("depth-range=auto depth-white=far", 0, 1, 3, 30, 12));
    assert_contains(kept.error.message, "only a few pixels");
    assert_true(read_ramp("depth-range=auto depth-white=far", 0, 1, 3, 500, 6));
}

static void test_resampling_overshoot_is_accepted(void **)
{
    assert_true(read_ramp("", 0, 0, 1, 100, 1.15F));
    assert_int_equal(planes[0], 255);
    assert_true(read_ramp("", 0, 0, 1, 100, -0.15F));
    assert_false(read_ramp("", 0, 0.5F, 1.2F, 0, 0));
    assert_false(read_ramp("", 0, 0, 1, 100, 2));
}

static void test_depth_byte_in_alpha_is_rejected(void **)
{
    image depth = paint((map){8, 4, 1, {10, 20, 30, 40}});
    for (int i = 0; i < 4; i++)
        depth.rgba[i][3] = 0.25F * (float)(i + 1);
    assert_false(read_images("", &depth, 1));
    assert_contains(kept.error.message, "alpha channel");
}

static void test_depth_in_the_red_channel_alone(void **state)
{
    (void)state;
    for (int reds = 1; reds <= 2; reds++) {
        image depth = paint((map){8, 2, 1, {40, 200}});
        for (int i = 0; i < reds; i++)
            depth.rgba[i][1] = depth.rgba[i][2] = 0;
        assert_int_equal(read_images("", &depth, 1), reds == 2);
    }
    assert_contains(kept.error.message, "in colour");
    assert_true(planes[0] == 40 && planes[1] == 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_ranges_directions_and_holes),
        cmocka_unit_test(test_auto_spans_all_maps),
        cmocka_unit_test(test_holes_in_two_dimensions),
        cmocka_unit_test(test_what_would_be_a_guess_is_refused),
        cmocka_unit_test(test_doubts_are_told),
        cmocka_unit_test(test_outliers_do_not_change_the_meaning),
        cmocka_unit_test(test_resampling_overshoot_is_accepted),
        cmocka_unit_test(test_depth_byte_in_alpha_is_rejected),
        cmocka_unit_test(test_depth_in_the_red_channel_alone),
    };
    setlocale(LC_ALL, "");
    return cmocka_run_group_tests(tests, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}
