/* A real GPU that fails part-way. These are apart from the other tests, since the last one ruins the CUDA context. */
#include <stdio.h>

#include "backend/studio.h"
#include "cpu/cpu.h"

enum { SKIP = 77 };

#ifdef NL_HAVE_CUDA
#include "gpu.h"

static job on_gpu, on_cpu;
static const nl_backend *real;

/* The job must warn of the cause, and end as it does on the CPU alone. */
static void check_fallback(const char *cause)
{
    image hills = paint_subject(HILLS);
    image seen = must_run(&on_gpu, NLHOLO_HOLOGRAM, "size=2048x2048 iterations=1", &hills, 1);
    image wanted = must_run(&on_cpu, NLHOLO_HOLOGRAM, "size=2048x2048 iterations=1 backend=cpu", &hills, 1);
    assert_above(psnr_between(seen, wanted), 170, "likeness to the CPU's result");
    assert_contains(on_gpu.log, "the GPU failed, so the CPU finishes the job");
    assert_contains(on_gpu.log, cause);
    free_results(&on_gpu);
    free_results(&on_cpu);
    free_image(&hills);
}

static int open_gpu(void **state)
{
    (void)state;
    on_gpu.gpu = nlholo_cuda_open_7(0, &on_gpu.error);
    return on_gpu.gpu == NULL;
}

static void test_too_little_memory(void **state)
{
    (void)state;
    size_t available = 0;
    size_t total = 0;
    void *hog = NULL;
    assert_true(cudaMemGetInfo(&available, &total) == cudaSuccess);
    assert_true(cudaMalloc(&hog, available - (200U << 20U)) == cudaSuccess);
    check_fallback("out of memory");
    assert_true(cudaFree(hog) == cudaSuccess);
}

static bool measure_nowhere(nl_device *device, const nl_pass *pass, nlholo_error *error)
{
    nl_pass stray = *pass;
    if (pass->kind == NL_PASS_MEASURE)
        stray.measure.data = NULL;
    return real->pass(device, &stray, error);
}

static void test_a_kernel_that_faults(void **state)
{
    (void)state;
    static nl_backend faulty;
    real = on_gpu.gpu->ops;
    faulty = *real;
    faulty.pass = measure_nowhere;
    on_gpu.gpu->ops = &faulty;
    check_fallback("illegal memory access");
}

int main(void)
{
    int cards = 0;
    if (cudaGetDeviceCount(&cards) != cudaSuccess || cards == 0) {
        puts("Skipping: no GPU");
        return SKIP;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup(test_too_little_memory, open_gpu),
                                       cmocka_unit_test_setup(test_a_kernel_that_faults, open_gpu)};
    on_gpu.device = on_cpu.device = nl_cpu_open(nl_cpu_best_tier(), 2, &on_cpu.error);
    return !on_cpu.device || cmocka_run_group_tests(tests, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}
#else
int main(void)
{
    puts("Skipping: built without CUDA");
    return SKIP;
}
#endif
