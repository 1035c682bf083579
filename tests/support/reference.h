/* The wavefront by direct sums in double precision. It shares no formula with the library, and uses no FFT. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include <complex.h>

#include "optics/plan.h"

/* Adds up every emitter's pattern at every pixel. The result is packed, for free(). */
double complex *direct_sum(nl_problem problem, nl_emitters emitters);

/* The split look-up table loop, for a stack under Fresnel propagation. */
double complex *four_level_loop(nl_problem problem, nl_emitters stack);

/* The same sum for what a panel shows, z further on and with no aperture. */
double complex *direct_replay(nl_optics optics, double z, nl_field panel);

static inline double complex widen(nl_complex value)
{
    return value.re + I * (double)value.im;
}

static inline double relative_error(const nl_complex *field, const double complex *expected, size_t count)
{
    double missed = 0;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        missed += pow(cabs(widen(field[i]) - expected[i]), 2);
        total += pow(cabs(expected[i]), 2);
    }
    return sqrt(missed / total);
}

#endif
