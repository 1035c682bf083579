/* A depth map against a loop of one FFT a plane, which is also the check of our result. */
#include <fftw3.h>
#include <stdlib.h>

#include "bench.h"
#include "support/random.h"

/* Pixels past the steepest ray, for the tails of the patterns. */
enum { LOOP_MARGIN = 20, HOP_MARGIN = 128 };

double turns_at_bin(nl_optics optics, int x, int y, int width, int height)
{
    return nl_turns(optics, nl_bin_frequency(x, width), nl_bin_frequency(y, height));
}

/* The next multiple of 128 with no prime factor above 5. */
static int fast_length(int least)
{
    for (int multiple = nl_ceil_div(least, 128);; multiple++) {
        int rest = multiple;
        for (int prime = 2; prime <= 5; prime++)
            while (rest % prime == 0)
                rest /= prime;
        if (rest == 1)
            return 128 * multiple;
    }
}

static int steepest(nl_optics optics, double z)
{
    return (int)ceil(fabs(z) * nl_drift(optics, 0.5, 0.5));
}

static void transform(nl_field grid, int sign)
{
    fftwf_complex *data = (fftwf_complex *)grid.data;
    fftwf_plan plan = fftwf_plan_dft_2d(grid.height, grid.width, data, data, sign, FFTW_ESTIMATE);
    fftwf_execute(plan);
    fftwf_destroy_plan(plan);
}

/* Takes a spectrum back to a field, a distance z further on. */
static void propagate(nl_field grid, nl_optics optics, double z, bool aperture)
{
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            double gain =
                aperture ? nl_aperture(nl_bin_frequency(x, grid.width)) * nl_aperture(nl_bin_frequency(y, grid.height))
                         : 1;
            double turns = z * turns_at_bin(optics, x, y, grid.width, grid.height);
            nl_complex factor = nl_narrow(gain * cexp(2 * NL_PI * I * turns) / grid.width / grid.height);
            nl_row(grid, y)[x] = nl_multiply(nl_row(grid, y)[x], factor);
        }
    }
    transform(grid, FFTW_BACKWARD);
}

/* Carries the loop's result to the panel by plain zero padding, and compares ours with it. */
static double error_against(const plane_loop *loop, nl_problem problem, int border, const measured *ours)
{
    double middle = (problem.first_z + problem.last_z) / 2;
    int pad = steepest(problem.optics, middle) + HOP_MARGIN;
    nl_field near = {loop->spectrum, loop->width, loop->height, (size_t)loop->width};
    nl_field wide = {NULL, fast_length(near.width + pad), fast_length(near.height + pad), 0};
    wide.stride = (size_t)wide.width;
    wide.data = need(calloc(wide.stride * (size_t)wide.height, sizeof *wide.data));
    propagate(near, problem.optics, 0, true);
    for (int y = 0; y < near.height; y++)
        for (int x = 0; x < near.width; x++)
            nl_row(wide, y)[x] = nl_row(near, y)[x];
    transform(wide, FFTW_FORWARD);
    propagate(wide, problem.optics, -middle, false);
    measured theirs = {.field = wide.data};
    for (int y = 0; y < problem.height; y++)
        memmove(theirs.field + y * problem.width, nl_row(wide, border + y) + border,
                (size_t)problem.width * sizeof *wide.data);
    double error = difference(ours, &theirs);
    free(wide.data);
    return error;
}

static bool bench_map(nl_device *device, const char *name, nl_problem problem, nl_emitters map)
{
    plane_loop loop = {problem.optics.wavelength, problem.optics.pitch, problem.last_z - problem.first_z,
                       problem.planes, .map = map};
    int border = steepest(problem.optics, loop.depth / 2) + LOOP_MARGIN;
    loop.width = fast_length(problem.width + 2 * border);
    loop.height = fast_length(problem.height + 2 * border);
    loop.spectrum = need(fftwf_malloc((size_t)loop.width * (size_t)loop.height * sizeof *loop.spectrum));
    loop.map.rect.x += border;
    loop.map.rect.y += border;
    measured ours = measure_wavefront(device, problem, map, true);
    bool on_cpu = device->ops->host_memory;
#ifdef NL_HAVE_CUDA
    double baseline = on_cpu ? time_fftw_loop(device, &loop) : time_cufft_loop(device, &loop);
#else
    double baseline = time_fftw_loop(device, &loop);
#endif
    bool right = report(name, &ours, error_against(&loop, problem, border, &ours), on_cpu ? "FFTW loop" : "cuFFT loop",
                        baseline);
    free_measured(&ours);
    fftwf_free(loop.spectrum);
    return right;
}

bool bench_maps(nl_device *device, const nlholo_image *pairs, int count)
{
    nl_problem thick = DEFAULT_PROBLEM;
    thick.first_z = 0.17;
    thick.last_z = 0.23;
    bool right = true;
    print_heading("RGB-D on 256 planes");
    for (int i = 0; i < count; i += 2) {
        nl_emitters map = map_of(device, pairs + i, DEFAULT_PROBLEM);
        right = bench_map(device, base_name(pairs + i), DEFAULT_PROBLEM, map) && right;
        if (i + 2 == count) {
            right = bench_map(device, "  the same, 60 mm deep", thick, map) && right;
            uint64_t seed = 1;
            for (size_t k = 0; k < nl_sheet_size(map); k++)
                map.plane[k] = (uint16_t)random_below(&seed, DEFAULT_PROBLEM.planes);
            right = bench_map(device, "  the same, depths of noise", DEFAULT_PROBLEM, map) && right;
        }
        free_emitters(map);
    }
    return right;
}
