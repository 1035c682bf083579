/* Where a cloud's points land, and how they look. */
#include <stdio.h>

#include "backend/trial.h"
#include "core/text.h"
#include "scene/scene.h"
#include "support/job.h"

/* A fitted cloud keeps 2 pixels from the edge, and so spans 40 rows. */
enum { WIDTH = 101, HEIGHT = 45 };

static job kept;
static nlholo_options settled;
static bool spots;
static float light[HEIGHT][WIDTH];
static uint16_t planes[HEIGHT][WIDTH];

static bool draw_on(nl_device *device, const char *settings)
{
    nlholo_options *options =
        options_from(&kept, NLHOLO_HOLOGRAM, settings, &(image){.width = WIDTH, .height = HEIGHT});
    nlholo_host host = host_of(&kept);
    nl_easel easel = {.device = device};
    nl_scene scene = {0};
    bool done =
        options && nl_options_settle(options, &kept.error) &&
        nl_scene_open(&scene, options, NULL, 1, &host, &kept.error) && nl_scene_mount(&scene, &easel, &kept.error) &&
        device->ops->download(device, light, scene.drawing.light, sizeof light, sizeof light, 1, &kept.error) &&
        device->ops->download(device, planes, scene.drawing.depths, sizeof planes, sizeof planes, 1, &kept.error);
    spots = scene.drawing.spots;
    if (done)
        settled = *options;
    nl_scene_close(&scene);
    nl_easel_release(&easel);
    nlholo_options_free(options);
    return done;
}

/* Each line of `points` is x, y, z and a grey. The devices must agree. */
static bool open_cloud(const devices *all, const char *settings, const char *points)
{
    static char text[1 << 17];
    static float first_light[HEIGHT][WIDTH];
    static uint16_t first_planes[HEIGHT][WIDTH];
    int count = 0;
    for (const char *at = points; *at; at++)
        count += *at == '\n';
    int size = snprintf(text, sizeof text,
                        "ply\nformat ascii 1.0\nelement vertex %d\nproperty float x\nproperty float y\n"
                        "property float z\nproperty uchar grey\nend_header\n%s",
                        count, points);
    bool done = false;
    for (size_t i = 0; i < all->count; i++) {
        set_file(&kept, text, (size_t)size);
        bool drawn = draw_on(all->list[i], nl_print("points=a.ply planes=11 %s", settings).text);
        set_file(&kept, NULL, 0);
        if (i == 0) {
            done = drawn;
            memcpy(first_light, light, sizeof light);
            memcpy(first_planes, planes, sizeof planes);
        }
        assert_int_equal(drawn, done);
        assert_memory_equal(planes, first_planes, sizeof planes);
        for (int at = 0; at < WIDTH * HEIGHT; at++)
            assert_below(fabsf(light[at / WIDTH][at % WIDTH] - first_light[at / WIDTH][at % WIDTH]), 1e-6, "light");
    }
    return done;
}

static void assert_point(int x, int y, int plane, int grey)
{
    REQUIRE(planes[y][x] == plane && fabs(light[y][x] - linear(grey / 255.0)) < 1e-6, "at %d,%d: light %g, plane %d\n",
            x, y, light[y][x], planes[y][x]);
}

static const char CORNER[] = "10 20 30 50\n12 20 30 100\n10 22 30 150\n11 21 32 200\n";

void test_x_is_right_y_up_and_z_near(void **state)
{
    assert_true(open_cloud(*state, "", CORNER));
    assert_point(30, 42, 0, 50);
    assert_point(70, 42, 0, 100);
    assert_point(30, 2, 0, 150);
    assert_point(50, 22, 10, 200);
    assert_true(spots && light[22][52] > 0 && light[22][53] == 0);
    assert_true(planes[18][55] == 10 && planes[44][0] == 0);
    assert_true(open_cloud(*state, "distance=9mm:2mm point-size=1", CORNER));
    assert_point(50, 22, 0, 200);
    assert_true(light[22][51] == 0);
}

void test_rotation_is_right_handed_and_in_order(void **state)
{
    assert_true(open_cloud(*state, "rotate=0,0,90", CORNER));
    assert_point(70, 2, 0, 100);
    assert_true(open_cloud(*state, "rotate=0,90,0", CORNER));
    assert_point(70, 22, 5, 200);
    assert_point(30, 42, 10, 50);
    assert_true(open_cloud(*state, "rotate=90,0,90", CORNER));
    assert_point(70, 22, 5, 200);
    assert_point(30, 42, 10, 150);
}

void test_the_nearer_point_hides_in_either_order(void **state)
{
    assert_true(open_cloud(*state, "", "0 0 1 10\n0 0 0 250\n0 1 0 250\n0 1 1 20\n"));
    assert_point(50, 42, 10, 10);
    assert_point(50, 2, 10, 20);
}

void test_true_scale(void **state)
{
    assert_true(open_cloud(*state, "unit=80um distance=10mm", CORNER));
    assert_point(40, 32, 0, 50);
    assert_point(60, 32, 0, 100);
    assert_below(fabs(settled.distance.from - 9.92e-3) + fabs(settled.distance.to - 10.08e-3), 1e-12, "depth");
    assert_true(open_cloud(*state, "fit=none", "0 0 0 9\n1.6e-4 0 0 9\n"));
    assert_point(60, 22, 5, 9);
    const char *refused[][2] = {{"fit=none", "measure 2e+03 x 2e+03 x 2e+03 mm"},
                                {"unit=1nm", "give a unit at which they fit"},
                                {"unit=1um distance=1mm:2mm", "give one distance"}};
    for (size_t i = 0; i < COUNT(refused); i++) {
        assert_false(open_cloud(*state, refused[i][0], "0 0 0 9\n2 2 2 9\n"));
        assert_contains(kept.error.message, refused[i][1]);
    }
}

void test_clouds_with_no_extent(void **state)
{
    assert_true(open_cloud(*state, "", "5 5 5 0\n"));
    assert_point(50, 22, 5, 255);
    assert_true(open_cloud(*state, "rotate=-45,0,0", "0 0 0 9\n0.1 0.7 0.7 9\n0 0.3 0.3 9\n"));
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_int_equal(planes[i / WIDTH][i % WIDTH], 5);
}

void test_a_scanned_surface_closes(void **state)
{
    char grid[4096];
    size_t size = 0;
    for (int i = 0; i < 21 * 11; i++)
        size += (size_t)snprintf(grid + size, sizeof grid - size, "%d %d 0 99\n", i % 21, i / 21);
    assert_true(open_cloud(*state, "", grid));
    assert_false(spots);
    for (int i = 0; i < 81 * 41; i++)
        assert_point(10 + i % 81, 2 + i / 81, 5, 99);
}

/* Each point of a crowd races for its pixel. Depths are whole planes, so that many are level. */
void test_a_crowd_leaves_the_nearest_and_brightest(void **state)
{
    static char text[1 << 17];
    int best[HEIGHT][WIDTH] = {0};
    size_t size = (size_t)snprintf(text, sizeof text, "0 0 0 0\n40 40 10 0\n");
    best[2][70] = 10 << 8;
    uint64_t seed = 1;
    for (int i = 0; i < 8000; i++) {
        int at[] = {random_below(&seed, 41), random_below(&seed, 41), random_below(&seed, 11),
                    random_below(&seed, 256)};
        size += (size_t)snprintf(text + size, sizeof text - size, "%d %d %d %d\n", at[0], at[1], at[2], at[3]);
        best[42 - at[1]][30 + at[0]] = nl_max(best[42 - at[1]][30 + at[0]], at[2] << 8 | at[3]);
    }
    assert_true(open_cloud(*state, "point-size=1", text));
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        if (best[at / WIDTH][at % WIDTH] > 0)
            assert_point(at % WIDTH, at / WIDTH, best[at / WIDTH][at % WIDTH] >> 8, best[at / WIDTH][at % WIDTH] & 255);
    assert_true(open_cloud(*state, "point-size=7", text));
    assert_int_equal(planes[22][50], 10);
}

void test_dark_pixels_take_the_closest_plane(void **state)
{
    const int points[][3] = {{30, 42, 0}, {70, 2, 10}, {41, 9, 3}, {63, 31, 7}, {50, 22, 1}};
    char text[256];
    size_t size = 0;
    for (size_t i = 0; i < COUNT(points); i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "%d %d %d 9\n", points[i][0], -points[i][1],
                                 points[i][2]);
    assert_true(open_cloud(*state, "point-size=1", text));
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int closest = WIDTH + HEIGHT;
        int taken = -1;
        for (size_t i = 0; i < COUNT(points); i++) {
            int steps = abs(at % WIDTH - points[i][0]) + abs(at / WIDTH - points[i][1]);
            closest = nl_min(closest, steps);
            taken = points[i][2] == planes[at / WIDTH][at % WIDTH] ? steps : taken;
        }
        assert_int_equal(taken, closest);
    }
}

void test_origin_lies_on_the_axis(void **state)
{
    assert_true(open_cloud(*state, "unit=8um point-size=1 origin=5,23,29", CORNER));
    assert_point(WIDTH / 2 + 5, HEIGHT / 2 + 3, 0, 50);
    assert_below(fabs(settled.distance.from - (0.2 + 8e-6)) + fabs(settled.distance.to - (0.2 + 24e-6)), 1e-12,
                 "distance");
    assert_true(open_cloud(*state, "unit=8um point-size=1 origin=5,23,29 rotate=0,0,90", CORNER));
    assert_point(WIDTH / 2 + 3, HEIGHT / 2 - 5, 0, 50);
    assert_true(open_cloud(*state, "point-size=1 origin=10,20,0", CORNER));
    assert_point(WIDTH / 2, HEIGHT / 2, 0, 50);
    assert_point(WIDTH / 2, 2, 0, 150);
    assert_false(open_cloud(*state, "unit=8um origin=500,0,0", CORNER));
    assert_contains(kept.error.message, "an origin among the points");
}

static double find_centroid(int first_column, int end_column)
{
    double total = 0;
    double moment = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = first_column; x < end_column; x++) {
            total += light[y][x];
            moment += (double)light[y][x] * x;
        }
    }
    return moment / total;
}

/* 0.088 mm is 11 pixels, and puts every point on a boundary between two. */
void test_evenly_spaced_points_stay_evenly_spaced(void **state)
{
    const char row[] = "0.1 1 1 255\n0.188 1 1 255\n0.276 1 1 255\n0.364 1 1 255\n0.452 1 1 255\n0.54 1 1 255\n";
    const struct {
        const char *settings;
        double spacing;
    } cases[] = {{"unit=1mm point-size=1", 11}, {"unit=1mm", 11}, {"unit=1.13mm", 12.43}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_true(open_cloud(*state, cases[i].settings, row));
        double centroids[6];
        for (int k = 0; k < 6; k++) {
            int centre = (int)(WIDTH / 2.0 + (k - 2.5) * cases[i].spacing);
            centroids[k] = find_centroid(centre - 4, centre + 5);
            if (k > 0)
                assert_below(fabs(centroids[k] - centroids[k - 1] - cases[i].spacing), 0.05, cases[i].settings);
        }
    }
}
