/* The propagator and its geometry, in double precision. Lengths are metres; frequencies are cycles a pixel, so that
   Nyquist is 0.5. */
#ifndef NL_OPTICS_H
#define NL_OPTICS_H

#include <complex.h>

#include "core/samples.h"

typedef struct nl_optics {
    double wavelength, pitch;
    bool fresnel;
} nl_optics;

static inline bool nl_same_optics(nl_optics a, nl_optics b)
{
    return a.wavelength == b.wavelength && a.pitch == b.pitch && a.fresnel == b.fresnel;
}

/* The size of the frequency at a bin of an FFT. */
static inline double nl_bin_frequency(int bin, int length)
{
    return (double)nl_min(bin, length - bin) / length;
}

/* The aperture is erfc((|f| - NL_APERTURE_EDGE) / NL_APERTURE_WIDTH) / 2. */
#define NL_APERTURE_EDGE 0.45
#define NL_APERTURE_WIDTH 0.02

/* 1 well before `edge`, 0 well after it. */
double nl_smooth_step(double x, double edge, double width);
double nl_aperture(double f);

/* The phase of T(z) over z, in turns a metre. */
double nl_turns(nl_optics optics, double fx, double fy);

/* Pixels that light of this frequency moves along x, a metre. */
double nl_drift(nl_optics optics, double fx, double fy);

/* The highest frequency that moves no more than `pixels` over z; at most Nyquist. */
double nl_frequency_within(nl_optics optics, double z, double pixels);

/* The width of the first Fresnel zone, in pixels. */
double nl_fresnel_zone(nl_optics optics, double z);

/* How far the pattern of a point reaches after z, but for a tail of relative size `tail`. Without the aperture the
   pattern fades so slowly that this exceeds most panels. */
double nl_reach(nl_optics optics, double z, bool aperture, double tail);

/* T(z) is close to a product factor(fx) * factor(fy), and equal to it where fx or fy is +-pivot. */
double complex nl_factor(nl_optics optics, double z, double pivot, double f);

typedef struct nl_split {
    double pivot;
    double error; /* relative, a metre of z: the worse of a flat spectrum's and a uniform picture's */
} nl_split;

/* The best product for frequencies up to band_x and band_y. */
nl_split nl_split_within(nl_optics optics, double band_x, double band_y);

static inline nl_complex nl_narrow(double complex value)
{
    return (nl_complex){(float)creal(value), (float)cimag(value)};
}

#endif
