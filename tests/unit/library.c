/* Whole jobs through nlholo.h, from samples in memory to grey levels, against the direct sum. */
#include "support/check.h"
#include "support/job.h"
#include "support/random.h"
#include "support/reference.h"

enum { WIDTH = 48, HEIGHT = 30, PIXELS = WIDTH * HEIGHT, MOST = 3 };

static const nl_optics GREEN = {532e-9, 8e-6, false};

static image pictures[MOST];
static job kept;
static nl_complex amplitudes[MOST][PIXELS];

static int paint(void **state)
{
    (void)state;
    uint64_t seed = 3;
    kept.steps_allowed = 0;
    for (int i = 0; i < MOST * PIXELS; i++) {
        float *v = pictures[i / PIXELS].rgba[i % PIXELS];
        for (int channel = 0; channel < 4; channel++)
            v[channel] = (float)uniform(&seed);
        double light = (0.2126 * linear(v[0]) + 0.7152 * linear(v[1]) + 0.0722 * linear(v[2])) * v[3];
        amplitudes[i / PIXELS][i % PIXELS] = (nl_complex){(float)sqrt(light), 0};
    }
    return 0;
}

static void paint_grey(image target, int pixel, float grey)
{
    paint_rect(target, (nl_rect){pixel % WIDTH, pixel / WIDTH, 1, 1}, grey);
}

static double complex *expected_field(double first_z, double last_z, int planes, uint16_t *map)
{
    nl_problem problem = {GREEN, WIDTH, HEIGHT, first_z, last_z, planes, .tolerance = 1e-4};
    nl_emitters emitters = {.amplitude = *amplitudes, .rect = {0, 0, WIDTH, HEIGHT}};
    emitters.plane = map;
    return direct_sum(problem, emitters);
}

/* No scale is fitted: the recorded one must be right. */
static void assert_complex_pair_is(double complex *expected, double tolerance)
{
    assert_int_equal(kept.count, 2);
    double scale = number_in(kept.results[0], "amplitude-scale");
    nl_complex field[PIXELS];
    for (int i = 0; i < PIXELS; i++)
        field[i] = nl_narrow(scale * level_of(kept.results[0], i, 0) / 65535 *
                             cexp(2 * M_PI * I * level_of(kept.results[1], i, 0) / 65536));
    double error = relative_error(field, expected, PIXELS);
    free(expected);
    assert_below(error, tolerance, "the saved field's error");
}

static void test_flat(void **state)
{
    (void)state;
    must_run(&kept, NLHOLO_HOLOGRAM, "encode=complex distance=5mm tolerance=1e-4", pictures, 1);
    assert_complex_pair_is(expected_field(0.005, 0.005, 1, NULL), 1e-4);
}

static void test_layers_add_around_one_distance(void **state)
{
    (void)state;
    must_run(&kept, NLHOLO_HOLOGRAM, "encode=complex scene=layers distance=-1cm occlusion=false", pictures, 3);
    assert_complex_pair_is(expected_field(-0.013, -0.007, 3, NULL), 2e-3);
}

/* Dims each layer by the alpha of those that are nearer. */
static void hide_behind(int nearest)
{
    for (int i = 0; i < PIXELS; i++) {
        float visible = 1;
        for (int depth = 0; depth < MOST; depth++) {
            int layer = abs(nearest - depth);
            amplitudes[layer][i].re *= sqrtf(visible);
            visible *= 1 - pictures[layer].rgba[i][3];
        }
    }
}

static void test_the_nearer_layer_hides(void **state)
{
    must_run(&kept, NLHOLO_HOLOGRAM, "encode=complex scene=layers distance=2mm:9mm", pictures, 3);
    hide_behind(2);
    assert_complex_pair_is(expected_field(0.002, 0.009, 3, NULL), 2e-3);
    paint(state);
    must_run(&kept, NLHOLO_HOLOGRAM, "encode=complex scene=layers distance=9mm:2mm", pictures, 3);
    hide_behind(0);
    assert_complex_pair_is(expected_field(0.009, 0.002, 3, NULL), 2e-3);
}

static void test_depths_round_to_planes(void **state)
{
    (void)state;
    uint16_t map[PIXELS];
    for (int i = 0; i < PIXELS; i++) {
        paint_grey(pictures[1], i, (float)(i % 256) / 255);
        map[i] = (uint16_t)lrint(i % 256 / 255.0 * 4);
    }
    must_run(&kept, NLHOLO_HOLOGRAM, "encode=complex scene=rgbd planes=5 distance=9mm:2mm", pictures, 2);
    assert_complex_pair_is(expected_field(0.009, 0.002, 5, map), 2e-3);
}

/* A positive carrier sends light right and down, so the phase grows that way. */
static void test_the_carrier_tilts_the_wavefront(void **state)
{
    (void)state;
    must_run(&kept, NLHOLO_HOLOGRAM, "encode=complex distance=5mm carrier=0.7,-1.3", pictures, 1);
    double complex *expected = expected_field(0.005, 0.005, 1, NULL);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double path = GREEN.pitch * (x * sin(0.7 * M_PI / 180) - y * sin(1.3 * M_PI / 180));
            expected[y * WIDTH + x] *= cexp(2 * M_PI * I * path / GREEN.wavelength);
        }
    }
    assert_complex_pair_is(expected, 2e-3);
}

static void test_unrefined_phase_is_the_argument(void **state)
{
    (void)state;
    image phase = must_run(&kept, NLHOLO_HOLOGRAM, "distance=5mm bits=10 iterations=0 method=fft", pictures, 1);
    double complex *expected = expected_field(0.005, 0.005, 1, NULL);
    double worst = 0;
    double light = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_in_range(level_of(phase, i, 0), 0, 1023);
        double miss = remainder(level_of(phase, i, 0) - carg(expected[i]) * 1024 / (2 * M_PI), 1024);
        worst = fmax(worst, cabs(expected[i]) > 0.1 ? fabs(miss) : 0);
        light += pow(cabs(expected[i]), 2) / PIXELS;
    }
    free(expected);
    assert_below(worst, 0.6, "levels from the phase");
    assert_below(fabs(number_in(phase, "amplitude-scale") / sqrt(light) - 1), 1e-3, "the exposure's error");
}

static void test_a_sweep_is_the_replayed_light(void **state)
{
    (void)state;
    nl_complex panel[PIXELS];
    uint64_t seed = 4;
    for (int i = 0; i < PIXELS; i++) {
        int level = random_below(&seed, 256);
        paint_grey(pictures[0], i, (float)level / 255);
        panel[i] = nl_narrow(cexp(2 * M_PI * I * level / 256));
    }
    must_run(&kept, NLHOLO_PREVIEW, "focus=6mm:-2mm:3 amplitude-scale=0.5", pictures, 1);
    assert_int_equal(kept.count, 3);
    for (int frame = 0; frame < 3; frame++) {
        double complex *seen = direct_replay(GREEN, 0.006 - 0.004 * frame, nl_packed(panel, WIDTH, HEIGHT));
        double worst = 0;
        for (int i = 0; i < PIXELS; i++)
            worst = fmax(worst, fabs(linear(kept.results[frame].rgba[i][0]) - fmin(pow(0.5 * cabs(seen[i]), 2), 1)));
        free(seen);
        assert_below(worst, 0.006, "the light's error");
    }
}

static void test_failures_are_returned(void **state)
{
    (void)state;
    assert_false(run_job(&kept, NLHOLO_HOLOGRAM, "", pictures, 0));
    assert_false(run_job(&kept, NLHOLO_HOLOGRAM, "scene=rgbd", pictures, 2));
    assert_contains(kept.error.message, "in colour");
    for (int i = 0; i < PIXELS; i++)
        paint_grey(pictures[1], i, i == 700 ? NAN : 0.5F);
    assert_false(run_job(&kept, NLHOLO_HOLOGRAM, "", pictures + 1, 1));
    assert_contains(kept.error.message, "not a number");
    assert_false(run_job(&kept, NLHOLO_PREVIEW, "distance=1mm", pictures + 1, 1));
    assert_int_equal(kept.error.status, NLHOLO_BAD_INPUT);
    assert_int_equal(kept.count, 0);
}

static void test_the_host_can_cancel(void **state)
{
    (void)state;
    kept.steps_allowed = 2;
    assert_false(run_job(&kept, NLHOLO_HOLOGRAM, "", pictures, 3));
    assert_int_equal(kept.error.status, NLHOLO_HOST_FAILED);
    assert_int_equal(kept.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_flat, paint),
        cmocka_unit_test_setup(test_layers_add_around_one_distance, paint),
        cmocka_unit_test_setup(test_the_nearer_layer_hides, paint),
        cmocka_unit_test_setup(test_depths_round_to_planes, paint),
        cmocka_unit_test_setup(test_the_carrier_tilts_the_wavefront, paint),
        cmocka_unit_test_setup(test_unrefined_phase_is_the_argument, paint),
        cmocka_unit_test_setup(test_a_sweep_is_the_replayed_light, paint),
        cmocka_unit_test_setup(test_failures_are_returned, paint),
        cmocka_unit_test_setup(test_the_host_can_cancel, paint),
    };
    for (int i = 0; i < MOST; i++)
        pictures[i] = new_image(WIDTH, HEIGHT);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    for (int i = 0; i < MOST; i++)
        free_image(&pictures[i]);
    free_results(&kept);
    nlholo_engine_free(nlholo_engine_take(&kept.error));
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
