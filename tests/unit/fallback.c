/* A GPU that fails part-way. A CPU device stands in for it, and fails from a chosen operation on. */
#include "backend/studio.h"
#include "core/error.h"
#include "cpu/cpu.h"

/* The least that backend=auto gives to a GPU. */
#define LARGE "size=512x512 distance=20mm iterations=1 "

static job kept, wanted;
static const nl_backend *real;
static nl_backend faulty;
static int operations, fails_from;
static nlholo_status fault;

static bool works(nlholo_error *error)
{
    return ++operations < fails_from || NL_FAIL(error, fault, "made to fail");
}

static void *alloc(nl_device *device, size_t bytes, nlholo_error *error)
{
    return works(error) ? real->alloc(device, bytes, error) : NULL;
}

static bool hop_run(nl_device *device, nl_hop *hop, nl_transfer transfer, bool first, bool last, nlholo_error *error)
{
    return works(error) && real->hop_run(device, hop, transfer, first, last, error);
}

static bool download(nl_device *device, void *to, const void *from, size_t pitch, size_t bytes, size_t rows,
                     nlholo_error *error)
{
    return works(error) && real->download(device, to, from, pitch, bytes, rows, error);
}

static job *with_gpu(job *j, int failing, nlholo_status status)
{
    j->gpu = nl_cpu_open(nl_cpu_best_tier(), 2, &j->error);
    REQUIRE(j->gpu, "%s\n", j->error.message);
    real = j->gpu->ops;
    faulty = *real;
    faulty.alloc = alloc;
    faulty.hop_run = hop_run;
    faulty.download = download;
    j->gpu->ops = &faulty;
    operations = 0;
    fails_from = failing;
    fault = status;
    return j;
}

/* Fails at the first operation, the last, and some between. */
static void check_fallback(nlholo_task task, const char *settings, const image *inputs, size_t count)
{
    enum { TRIES = 4 };
    must_run(with_gpu(&wanted, INT32_MAX, NLHOLO_OK), task, settings, inputs, count);
    assert_null(strstr(wanted.log, "GPU failed"));
    int all = operations;
    for (int i = 0; i < TRIES; i++) {
        with_gpu(&kept, 1 + i * (all - 1) / (TRIES - 1), i % 2 ? NLHOLO_DEVICE_FAILED : NLHOLO_NO_DEVICE_MEMORY);
        must_run(&kept, task, settings, inputs, count);
        const char *warning = strstr(kept.log, "the GPU failed, so the CPU finishes the job (made to fail)");
        assert_true(warning && !strstr(warning + 8, "GPU failed"));
        assert_int_equal(kept.count, wanted.count);
        for (size_t k = 0; k < kept.count; k++)
            assert_above(psnr_between(kept.results[k], wanted.results[k]), 170, "likeness to the whole job's result");
    }
}

static void test_holograms_are_finished_on_the_cpu(void **state)
{
    (void)state;
    image pictures[] = {paint_subject(HILLS), paint_subject(LETTER)};
    check_fallback(NLHOLO_HOLOGRAM, LARGE "two-pi=200", pictures, 2);
    free_image(&pictures[0]);
    free_image(&pictures[1]);
}

static void test_a_sweep_is_finished_on_the_cpu(void **state)
{
    (void)state;
    image panel = new_image(512, 512);
    paint_rect(panel, (nl_rect){100, 100, 50, 70}, 0.4F);
    check_fallback(NLHOLO_PREVIEW, "focus=1mm:5mm:3", &panel, 1);
    free_image(&panel);
}

static void test_cuda_never_falls_back(void **state)
{
    (void)state;
    image picture = paint_subject(HILLS);
    must_refuse(with_gpu(&kept, 9, NLHOLO_NO_DEVICE_MEMORY), NLHOLO_HOLOGRAM, "backend=cuda", &picture, 1,
                "made to fail. Use backend=cpu");
    assert_true(kept.error.status == NLHOLO_NO_DEVICE_MEMORY && kept.count == 0);
    free_image(&picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_holograms_are_finished_on_the_cpu),
        cmocka_unit_test(test_a_sweep_is_finished_on_the_cpu),
        cmocka_unit_test(test_cuda_never_falls_back),
    };
    nl_device *cpu = kept.device = wanted.device = nl_cpu_open(nl_cpu_best_tier(), 2, &kept.error);
    if (!cpu)
        return EXIT_FAILURE;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free_results(&kept);
    free_results(&wanted);
    cpu->ops->close(cpu);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
