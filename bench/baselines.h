/* The baselines, and what they need of the benchmark. Each returns its time in seconds. */
#ifndef BASELINES_H
#define BASELINES_H

#include "core/backend.h"

/* A program may exit where the library may not. */
extern nlholo_error bench_error;
void must(bool done);
void *need(void *memory);

typedef void bench_step(void *context);

/* The median time of a step, warm. `device` is waited for. */
double time_step(nl_device *device, bench_step *step, void *context);

/* For each plane of a depth map: mask, FFT, multiply and add. Planes meet at the scene's middle, on a grid with little
   more than the panel's pixels, and the hop from there to the panel is not charged. */
typedef struct plane_loop {
    double wavelength, pitch;
    double depth; /* from the first plane to the last */
    int planes;
    nl_emitters map;      /* on the host, placed on the grid */
    int width, height;    /* of the grid */
    nl_complex *spectrum; /* the result, on the host */
} plane_loop;

double time_fftw_loop(nl_device *device, const plane_loop *loop);
double time_cufft_loop(nl_device *device, const plane_loop *loop);

/* Both stages of a stack as cuBLAS Cgemm with TF32, on tables that are already laid out as matrices. `stack` and
   `result` are on the host. */
double time_cgemm(nl_device *device, const nl_tables *tables, nl_emitters stack, nl_field result);

/* A real product of random half-precision matrices, with single-precision sums: the faster of its two orientations. */
double time_real_product(nl_device *device, int rows, int columns, int terms);

#endif
