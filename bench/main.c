#include <omp.h>

#include "bench.h"
#include "cpu/cpu.h"

static const char USAGE[] = "Usage: nlholo-bench [cpu|cuda] [PART]... [PICTURE.png DEPTH.png]...\n"
                            "The parts are dense (GPU only), maps, points, methods, holograms and scaling (CPU only);\n"
                            "by default all. The scenes are 8-bit PNG pairs, by default the sample.\n"
                            "OMP_NUM_THREADS sets the threads.\n";

const nl_problem DEFAULT_PROBLEM = {{532e-9, 8e-6, false}, 1920, 1080, 0.197, 0.203, 256, .tolerance = 2e-3};

enum { CPU = 1, GPU = 2 };

static const struct {
    const char *name;
    bench_part *run;
    int devices;
} parts[] = {
#ifdef NL_HAVE_CUDA
    {"dense", bench_dense, GPU},
#endif
    {"maps", bench_maps, CPU | GPU},       {"points", bench_points, CPU | GPU},
    {"methods", bench_methods, CPU | GPU}, {"holograms", bench_holograms, CPU | GPU},
    {"scaling", bench_scaling, CPU},
};

enum { PARTS = sizeof parts / sizeof *parts };

typedef struct request {
    int devices;
    unsigned parts; /* a bit for each; none for all */
    nlholo_image *pairs;
    int count;
} request;

static bool take_word(request *r, const char *word)
{
    int device = strcmp(word, "cpu") == 0 ? CPU : GPU * (strcmp(word, "cuda") == 0);
    unsigned part = 0;
    for (unsigned i = 0; i < PARTS; i++)
        part |= (unsigned)(strcmp(word, parts[i].name) == 0) << i;
    r->devices |= device;
    r->parts |= part;
    return device || part;
}

static bool bench_device(nl_device *device, int kind, request r)
{
    device->threads = omp_get_max_threads();
    printf("\n%s, %d threads\n", device->name, device->threads);
    bool right = true;
    for (unsigned i = 0; i < PARTS; i++)
        if (parts[i].devices & kind && (!r.parts || r.parts >> i & 1))
            right = parts[i].run(device, r.pairs, r.count) && right;
    device->ops->close(device);
    return right;
}

static nl_device *open_gpu(void)
{
#ifdef NL_HAVE_CUDA
    return nlholo_cuda_open_7(0, &bench_error);
#else
    snprintf(bench_error.message, sizeof bench_error.message, "built without CUDA");
    return NULL;
#endif
}

int main(int argc, char **argv)
{
    request r = {0};
    int first = 1;
    while (first < argc && take_word(&r, argv[first]))
        first++;
    if ((argc - first) % 2 != 0) {
        fputs(USAGE, stderr);
        return EXIT_FAILURE;
    }
    char *sample[] = {SAMPLE_FOLDER "/scene.png", SAMPLE_FOLDER "/scene-depth.png"};
    r.count = argc > first ? argc - first : 2;
    r.pairs = need(calloc((size_t)r.count, sizeof *r.pairs));
    for (int i = 0; i < r.count; i++)
        r.pairs[i] = load_png(argc > first ? argv[first + i] : sample[i]);

    bool right = true;
    nl_device *gpu = r.devices == CPU ? NULL : open_gpu();
    must(gpu || !(r.devices & GPU));
    if (gpu)
        right = bench_device(gpu, GPU, r);
    else if (r.devices != CPU)
        printf("Skipping the GPU: %s\n", bench_error.message);
    if (r.devices != GPU)
        right = bench_device(need(nl_cpu_open(nl_cpu_best_tier(), 1, &bench_error)), CPU, r) && right;
    for (int i = 0; i < r.count; i++)
        free((void *)r.pairs[i].samples);
    free(r.pairs);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
