/* The back-end tests on the GPU: with Hopper's kernel where it runs and without, each as it comes and with limits so
   low that every scene takes many launches. */
#include <stdio.h>

#include "backend/trial.h"

enum { SKIP = 77 };

#ifdef NL_HAVE_CUDA
#include "gpu.h"

int main(void)
{
    int cards = 0;
    cudaError_t status = cudaGetDeviceCount(&cards);
    if (status != cudaSuccess || cards == 0) {
        printf("Skipping: no GPU (%s)\n", cudaGetErrorString(status));
        return SKIP;
    }
    nlholo_error error;
    devices all = {{NULL}, 4};
    for (size_t i = 0; i < all.count; i++) {
        all.list[i] = nlholo_cuda_open_7(0, &error);
        if (!all.list[i]) {
            puts(error.message);
            return EXIT_FAILURE;
        }
        nl_gpu *gpu = nl_gpu_of(all.list[i]);
        gpu->sweeps = gpu->sweeps && i < 2;
        if (i % 2) {
            gpu->line_bytes = 100000;
            gpu->launch_taps = 500000;
        }
        snprintf(gpu->device.name, sizeof gpu->device.name, "the GPU with %s%s", gpu->sweeps ? "wgmma" : "mma",
                 i % 2 ? ", in small launches" : "");
    }
    return run_backend_tests("gpu", &all) ? EXIT_FAILURE : EXIT_SUCCESS;
}
#else
int main(void)
{
    puts("Skipping: built without CUDA");
    return SKIP;
}
#endif
