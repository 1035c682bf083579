/* The public library: plans, images in memory, and saving. */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/image.h"
#include "support/check.h"
#include "support/job.h"
#include "support/random.h"

enum { WIDTH = 48, HEIGHT = 30, PIXELS = WIDTH * HEIGHT, THREADS = 4 };

#define QUICK "size=48x30", "distance=8mm", "iterations=2"
#define SETTINGS(...)                                                                                                  \
    .settings = (const char *[])                                                                                       \
    {                                                                                                                  \
        __VA_ARGS__, NULL                                                                                              \
    }

static uint8_t bytes[4 * PIXELS];
static nlholo_error error;

static int paint(void **state)
{
    (void)state;
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)random_below(&seed, 256);
    return 0;
}

static nlholo_image picture_with(int channels)
{
    return (nlholo_image){bytes, WIDTH, HEIGHT, .channels = channels};
}

static nlholo_plan *must_plan(nlholo_setup setup)
{
    nlholo_plan *plan = nlholo_plan_new(&setup, &error);
    REQUIRE(plan, "%s\n", error.message);
    return plan;
}

static const nlholo_image *must_make(nlholo_plan *plan, nlholo_image input)
{
    const nlholo_image *results = NULL;
    REQUIRE(nlholo_plan_run(plan, &input, 1, &results, &error) == 1, "%s\n", error.message);
    return results;
}

/* The filters' way in: RGBA floats through a function. */
static void make_as_a_filter(int channels, uint8_t *levels)
{
    static job filter;
    image picture = new_image(WIDTH, HEIGHT);
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t *pixel = bytes + i * channels;
        for (int k = 0; k < 3; k++)
            picture.rgba[i][k] = (float)(pixel[channels < 3 ? 0 : k] / 255.0);
        picture.rgba[i][3] = channels % 2 ? 1 : (float)(pixel[channels - 1] / 255.0);
    }
    image hologram = must_run(&filter, NLHOLO_HOLOGRAM, "distance=8mm iterations=2", &picture, 1);
    for (int i = 0; i < PIXELS; i++)
        levels[i] = (uint8_t)level_of(hologram, i, 0);
    free_results(&filter);
    free_image(&picture);
}

static void test_every_layout_gives_the_filters_pixels(void **state)
{
    (void)state;
    static uint16_t words[HEIGHT][4 * WIDTH + 3];
    static float floats[HEIGHT][4 * WIDTH];
    nlholo_plan *plan = must_plan((nlholo_setup){SETTINGS(QUICK)});
    for (int channels = 1; channels <= 4; channels++) {
        int row = channels * WIDTH;
        for (int i = 0; i < channels * PIXELS; i++) {
            words[i / row][i % row] = (uint16_t)(257 * bytes[i]);
            floats[HEIGHT - 1 - i / row][i % row] = (float)bytes[i] / 255;
        }
        nlholo_image layouts[] = {
            picture_with(channels),
            {words, WIDTH, HEIGHT, channels, NLHOLO_UINT16, .stride = sizeof *words},
            {floats[HEIGHT - 1], WIDTH, HEIGHT, channels, NLHOLO_FLOAT, .stride = -(ptrdiff_t)sizeof *floats}};
        uint8_t wanted[PIXELS];
        make_as_a_filter(channels, wanted);
        for (size_t i = 0; i < COUNT(layouts); i++)
            assert_memory_equal(must_make(plan, layouts[i])->samples, wanted, PIXELS);
    }
    nlholo_plan_free(plan);
}

static void test_linear_light_is_not_decoded(void **state)
{
    (void)state;
    static float light[PIXELS];
    for (int i = 0; i < PIXELS; i++)
        light[i] = (float)bytes[i] / 255;
    nlholo_plan *plan = must_plan((nlholo_setup){SETTINGS(QUICK)});
    uint8_t wanted[PIXELS];
    memcpy(wanted, must_make(plan, (nlholo_image){light, WIDTH, HEIGHT, 1, NLHOLO_FLOAT, .linear = true})->samples,
           PIXELS);
    assert_memory_equal(must_make(plan, (nlholo_image){bytes, WIDTH, HEIGHT, 1, .linear = true})->samples, wanted,
                        PIXELS);
    assert_memory_not_equal(must_make(plan, picture_with(1))->samples, wanted, PIXELS);
    nlholo_plan_free(plan);
}

static void test_a_calibrated_result_previews_as_a_plain_one(void **state)
{
    (void)state;
    nlholo_image bumps = {bytes + PIXELS, WIDTH, HEIGHT, 1, .name = "bumps"};
    nlholo_plan *plans[] = {
        must_plan((nlholo_setup){SETTINGS(QUICK)}), must_plan((nlholo_setup){NLHOLO_PREVIEW, .threads = 1}),
        must_plan((nlholo_setup){SETTINGS(QUICK, "flatness=bumps"), .images = &bumps, .image_count = 1}),
        must_plan((nlholo_setup){NLHOLO_PREVIEW, SETTINGS("flatness=bumps"), .images = &bumps, .image_count = 1})};
    const nlholo_image *plain = must_make(plans[0], picture_with(3));
    const nlholo_image *calibrated = must_make(plans[2], picture_with(3));
    for (int i = 0; i < PIXELS; i++)
        assert_int_equal(((const uint8_t *)calibrated->samples)[i],
                         (((const uint8_t *)plain->samples)[i] + bytes[PIXELS + i]) % 256);
    assert_memory_equal(must_make(plans[1], *plain)->samples, must_make(plans[3], *calibrated)->samples, PIXELS);
    for (size_t i = 0; i < COUNT(plans); i++)
        nlholo_plan_free(plans[i]);
}

static void test_planning_is_done_once(void **state)
{
    (void)state;
    nlholo_plan *plan = must_plan((nlholo_setup){SETTINGS("size=48x30", "encode=complex", "scene=rgbd", "verbose")});
    assert_contains(nlholo_plan_messages(plan), "plan (new)");
    static const uint8_t level[PIXELS];
    const nlholo_image *pair = NULL;
    assert_int_equal(
        nlholo_plan_run(plan, (nlholo_image[]){picture_with(3), {level, WIDTH, HEIGHT, .channels = 1}}, 2, &pair, NULL),
        2);
    assert_int_equal(pair[1].type, NLHOLO_UINT16);
    assert_null(strstr(nlholo_plan_messages(plan), "(new)"));
    assert_contains(nlholo_plan_messages(plan), "warning: the image gives a nearly flat scene");
    nlholo_plan_free(plan);
}

typedef struct errand {
    int number;
    uint8_t levels[PIXELS];
    bool done;
} errand;

/* Each has a distance of its own, so that their FFT plans differ. */
static void *run_errand(void *context)
{
    errand *e = context;
    char distance[32];
    snprintf(distance, sizeof distance, "distance=%dmm", 3 + 9 * e->number);
    nlholo_plan *plan = nlholo_plan_new(&(nlholo_setup){SETTINGS(distance, QUICK), .threads = 1 + e->number % 2}, NULL);
    nlholo_image picture = picture_with(1 + e->number);
    const nlholo_image *hologram = NULL;
    e->done = true;
    for (int frame = 0; frame < 3; frame++)
        e->done = e->done && nlholo_plan_run(plan, &picture, 1, &hologram, NULL) == 1;
    if (e->done)
        memcpy(e->levels, hologram->samples, PIXELS);
    nlholo_plan_free(plan);
    return NULL;
}

static void test_plans_run_side_by_side(void **state)
{
    (void)state;
    pthread_t threads[THREADS];
    errand together[THREADS];
    for (int i = 0; i < THREADS; i++) {
        together[i].number = i;
        assert_int_equal(pthread_create(&threads[i], NULL, run_errand, &together[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; i++) {
        errand alone = {.number = i};
        run_errand(&alone);
        assert_true(alone.done && together[i].done);
        assert_memory_equal(alone.levels, together[i].levels, PIXELS);
    }
}

static void test_bad_setups_are_refused(void **state)
{
    (void)state;
    struct {
        nlholo_setup setup;
        const char *message;
    } cases[] = {{{SETTINGS("pich=8um")}, "did you mean 'pitch'"},
                 {{SETTINGS(QUICK, "flatness=lost")}, "among the setup's images"},
                 {{SETTINGS(QUICK, "response=/no/such/table")}, "No such file"},
                 {{SETTINGS("method=lut", "pitch=1um", "distance=1mm")}, "method=lut"},
                 {{SETTINGS("help")}, "prints no help"},
                 {{.threads = -1}, "threads"},
                 {{.gpu = 4096}, "no GPU 4096"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_null(nlholo_plan_new(&cases[i].setup, &error));
        assert_contains(error.message, cases[i].message);
    }
}

static void test_a_plan_outlives_bad_frames(void **state)
{
    (void)state;
    nlholo_image bad[] = {{NULL, 1, 1, .channels = 1},
                          {bytes, 0, 1, .channels = 1},
                          {bytes, 1, 1, .channels = 5},
                          {bytes, 4, 4, 3, .stride = 4},
                          {bytes, 4, 4, 1, NLHOLO_UINT16, .stride = 9},
                          {(float[]){NAN}, 1, 1, 1, .type = NLHOLO_FLOAT}};
    nlholo_plan *plan = must_plan((nlholo_setup){SETTINGS(QUICK)});
    const nlholo_image *results = NULL;
    for (size_t i = 0; i <= COUNT(bad); i++) {
        error.status = NLHOLO_OK;
        assert_int_equal(nlholo_plan_run(plan, bad + i, i < COUNT(bad), &results, &error), 0);
        assert_int_equal(error.status, NLHOLO_BAD_INPUT);
    }
    nlholo_image previous_result = *must_make(plan, picture_with(3));
    previous_result.property_count = 0;
    assert_int_equal(nlholo_plan_run(plan, must_make(plan, previous_result), 1, &results, &error), 0);
    assert_contains(error.message, "already a hologram");
    nlholo_plan_free(plan);
}

static void test_saving_fails_cleanly(void **state)
{
    (void)state;
    nlholo_image grey = picture_with(1);
    nlholo_image rgba = picture_with(4);
    assert_false(nlholo_image_save(&grey, "/no/such/folder/a.png", &error));
    assert_int_equal(errno, ENOENT);
    char folder[] = "plan-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_false(nlholo_image_save(&grey, folder, &error));
    assert_contains(error.message, "other than a file");
    assert_false(nlholo_image_save(&rgba, "a.png", &error));
    assert_contains(error.message, "only grey or RGB");
    assert_int_equal(rmdir(folder), 0);
}

/* The parent has OpenMP threads, which the child lacks. */
static void test_forked_child_runs_plans(void **)
{
    nlholo_setup setup = {SETTINGS(QUICK), .threads = 2};
    nlholo_plan *plan = must_plan(setup);
    uint8_t expected[PIXELS];
    memcpy(expected, must_make(plan, picture_with(3))->samples, PIXELS);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        nlholo_plan *plans[] = {plan, nlholo_plan_new(&setup, nullptr)};
        nlholo_image input = picture_with(3);
        const nlholo_image *result = nullptr;
        for (size_t i = 0; i < COUNT(plans); i++)
            if (nlholo_plan_run(plans[i], &input, 1, &result, nullptr) != 1 ||
                memcmp(result->samples, expected, PIXELS) != 0)
                _exit(EXIT_FAILURE);
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    assert_memory_equal(must_make(plan, picture_with(3))->samples, expected, PIXELS);
    nlholo_plan_free(plan);
}

/* Without CUDA or with fewer GPUs, counting them would reject this index. */
static void test_cpu_backend_ignores_gpu_index(void **)
{
    nlholo_plan_free(must_plan((nlholo_setup){SETTINGS(QUICK, "backend=cpu"), .gpu = 4096}));
}

static void test_messages_escape_control_characters(void **)
{
    nlholo_plan *plan = must_plan((nlholo_setup){SETTINGS(QUICK)});
    nlholo_image invalid = {.name = "a\033[2J\n\302\233\177\303\251\342\202\254"};
    const nlholo_image *results = nullptr;
    assert_int_equal(nlholo_plan_run(plan, &invalid, 1, &results, &error), 0);
    assert_string_equal(error.message, "a\\x1b[2J\\x0a\\xc2\\x9b\\x7f\303\251\342\202\254 has no samples");
    nlholo_plan_free(plan);
}

static void test_srgb_floats_to_255_are_rejected(void **)
{
    nlholo_plan *plan = must_plan((nlholo_setup){SETTINGS(QUICK)});
    nlholo_image floats = {(float[]){0, 200}, 2, 1, 1, .type = NLHOLO_FLOAT};
    const nlholo_image *results = nullptr;
    assert_int_equal(nlholo_plan_run(plan, &floats, 1, &results, &error), 0);
    assert_contains(error.message, "if white is 255");
    floats.linear = true;
    must_make(plan, floats);
    nlholo_plan_free(plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_plans_run_side_by_side),
                                       cmocka_unit_test(test_every_layout_gives_the_filters_pixels),
                                       cmocka_unit_test(test_linear_light_is_not_decoded),
                                       cmocka_unit_test(test_a_calibrated_result_previews_as_a_plain_one),
                                       cmocka_unit_test(test_planning_is_done_once),
                                       cmocka_unit_test(test_bad_setups_are_refused),
                                       cmocka_unit_test(test_a_plan_outlives_bad_frames),
                                       cmocka_unit_test(test_saving_fails_cleanly),
                                       cmocka_unit_test(test_forked_child_runs_plans),
                                       cmocka_unit_test(test_cpu_backend_ignores_gpu_index),
                                       cmocka_unit_test(test_messages_escape_control_characters),
                                       cmocka_unit_test(test_srgb_floats_to_255_are_rejected)};
    int failed = cmocka_run_group_tests(tests, paint, NULL);
    nlholo_engine_free(nlholo_engine_take(&error));
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
