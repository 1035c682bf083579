/* The per-plane loop on the CPU, with FFTW's measured plans on our number of threads. By Horner's rule it needs only
   the transfer function from one plane to the next, so the loop evaluates none. */
#include <fftw3.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "core/system.h"

typedef struct looping {
    const plane_loop *loop;
    int threads, plane;
    fftwf_plan fft;
    nl_complex *masked, *spectrum, *step;
} looping;

static void mask_row(void *context, int y, int worker)
{
    (void)worker;
    const looping *job = context;
    nl_emitters map = job->loop->map;
    nl_complex *row = job->masked + (size_t)(map.rect.y + y) * (size_t)job->loop->width + map.rect.x;
    size_t start = (size_t)y * (size_t)map.rect.width;
    int plane = job->plane;
    for (int x = 0; x < map.rect.width; x++) {
        float keep = map.plane[start + (size_t)x] == plane ? 1 : 0;
        row[x].re = keep * map.amplitude[start + (size_t)x].re;
        row[x].im = keep * map.amplitude[start + (size_t)x].im;
    }
}

static void add_row(void *context, int y, int worker)
{
    (void)worker;
    const looping *job = context;
    size_t width = (size_t)job->loop->width;
    nl_complex *sum = job->loop->spectrum;
    for (size_t i = (size_t)y * width; i < (size_t)(y + 1) * width; i++) {
        nl_complex next = nl_multiply_add(sum[i], job->step[i], job->spectrum[i]);
        sum[i].re = next.re;
        sum[i].im = next.im;
    }
}

static void run_loop(void *context)
{
    looping *job = context;
    const plane_loop *loop = job->loop;
    memset(loop->spectrum, 0, (size_t)loop->width * (size_t)loop->height * sizeof *loop->spectrum);
    for (job->plane = 0; job->plane < loop->planes; job->plane++) {
        nl_parallel(job->threads, loop->map.rect.height, mask_row, job);
        fftwf_execute(job->fft);
        nl_parallel(job->threads, loop->height, add_row, job);
    }
}

static void fill_transfer(const plane_loop *loop, double z, nl_complex *transfer)
{
    nl_optics optics = {loop->wavelength, loop->pitch, false};
    for (int y = 0; y < loop->height; y++)
        for (int x = 0; x < loop->width; x++)
            *transfer++ = nl_narrow(cexp(2 * NL_PI * I * z * turns_at_bin(optics, x, y, loop->width, loop->height)));
}

double time_fftw_loop(nl_device *device, const plane_loop *loop)
{
    size_t points = (size_t)loop->width * (size_t)loop->height;
    nl_complex *grids = need(nl_alloc(3 * points * sizeof *grids, &bench_error));
    looping job = {loop, device->threads, 0, NULL, grids, grids + points, grids + 2 * points};
    must(fftwf_init_threads());
    fftwf_plan_with_nthreads(device->threads);
    job.fft = fftwf_plan_dft_2d(loop->height, loop->width, (fftwf_complex *)job.masked, (fftwf_complex *)job.spectrum,
                                FFTW_FORWARD, FFTW_MEASURE);
    /* The library's own plans must gain nothing from either. */
    fftwf_plan_with_nthreads(1);
    fftwf_forget_wisdom();

    memset(job.masked, 0, points * sizeof *grids);
    fill_transfer(loop, loop->depth / (loop->planes - 1), job.step);
    double seconds = time_step(device, run_loop, &job);

    /* The sum lies on the last plane. */
    fill_transfer(loop, -loop->depth / 2, job.step);
    memset(job.spectrum, 0, points * sizeof *grids);
    nl_parallel(job.threads, loop->height, add_row, &job);
    fftwf_destroy_plan(job.fft);
    free(grids);
    return seconds;
}
