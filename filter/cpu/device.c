/* The CPU back end's table, its memory, and its passes. */
#include "cpu/device.h"

#include <string.h>

#include "core/error.h"
#include "core/system.h"
#include "cpu/cpu.h"

enum { BAND = 8 }; /* rows of a pass, for one task */

static void close_device(nl_device *device)
{
    nl_buffer_release(device, &((nl_cpu *)device)->scratch);
    free(device);
}

static bool finish(nl_device *device, nlholo_error *error)
{
    (void)device;
    (void)error;
    return true;
}

static void *alloc(nl_device *device, size_t bytes, nlholo_error *error)
{
    (void)device;
    return nl_alloc(bytes, error);
}

static void release(nl_device *device, void *memory)
{
    (void)device;
    free(memory);
}

static void copy_rows(char *to, size_t to_pitch, const char *from, size_t from_pitch, size_t bytes, size_t rows)
{
    for (size_t y = 0; y < rows; y++)
        memcpy(to + y * to_pitch, from + y * from_pitch, bytes);
}

static bool upload(nl_device *device, void *to, size_t pitch, const void *from, size_t bytes, size_t rows,
                   nlholo_error *error)
{
    copy_rows(to, pitch, from, bytes, bytes, rows);
    return finish(device, error);
}

static bool upload_staging(nl_device *device, void *to, const void *from, size_t bytes, nlholo_error *error)
{
    return upload(device, to, bytes, from, bytes, 1, error);
}

static bool download(nl_device *device, void *to, const void *from, size_t pitch, size_t bytes, size_t rows,
                     nlholo_error *error)
{
    copy_rows(to, bytes, from, pitch, bytes, rows);
    return finish(device, error);
}

typedef struct passing {
    const nl_kernels *kernels;
    const nl_pass *pass;
} passing;

static void pass_band(void *context, int band, int worker)
{
    (void)worker;
    const passing *job = context;
    for (int y = band * BAND; y < nl_min((band + 1) * BAND, job->pass->height); y++)
        job->kernels->pass_row(job->pass, y);
}

static bool run_pass(nl_device *device, const nl_pass *pass, nlholo_error *error)
{
    passing job = {((nl_cpu *)device)->kernels, pass};
    nl_parallel(device->threads, nl_ceil_div(pass->height, BAND), pass_band, &job);
    return finish(device, error);
}

/* The costs are one AVX2 core's, for every tier and thread count, so that the plan never depends on those. */
static const nl_backend backend = {
    .costs = {.strip = NL_STRIP,
              .tile = 6,
              .map_tap = 0.14,
              .line_tap = 0.09,
              .stack_tap = 0.08,
              .fine_tap = 0.09,
              .pixel = 3,
              .slab = 2e4,
              .grid_point = 4.5,
              .way_back = 0.4,
              .families = {{1, 1}, {5, 1.06}, {15, 1.12}, {45, 1.15}, {3, 1.15}}},
    .host_memory = true,
    .enter = finish,
    .close = close_device,
    .finish = finish,
    .alloc = alloc,
    .release = release,
    .alloc_staging = alloc,
    .release_staging = release,
    .upload_staging = upload_staging,
    .upload = upload,
    .download = download,
    .lut_create = nl_cpu_lut_create,
    .lut_destroy = nl_cpu_lut_destroy,
    .accumulate = nl_cpu_accumulate,
    .gather = nl_cpu_gather,
    .hop_create = nl_cpu_hop_create,
    .hop_destroy = nl_cpu_hop_destroy,
    .hop_run = nl_cpu_hop_run,
    .pass = run_pass,
};

static const nl_kernels *const tiers[NL_TIER_COUNT] = {
    &nl_kernels_portable,
#ifdef __x86_64__
    &nl_kernels_avx2,
    &nl_kernels_avx512,
#endif
};

nl_tier nl_cpu_best_tier(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                       __builtin_cpu_supports("avx512vl")
                   ? NL_TIER_AVX512
                   : NL_TIER_AVX2;
#endif
    return NL_TIER_PORTABLE;
}

nl_device *nl_cpu_open(nl_tier tier, int threads, nlholo_error *error)
{
    nl_cpu *cpu = nl_calloc(1, sizeof *cpu, error);
    if (!cpu)
        return NULL;
    cpu->device = (nl_device){.ops = &backend, .threads = threads};
    cpu->kernels = tiers[tier];
    snprintf(cpu->device.name, sizeof cpu->device.name, "CPU (%s)", cpu->kernels->name);
    return &cpu->device;
}
