#include "optics/optics.h"

double nl_smooth_step(double x, double edge, double width)
{
    double past = (x - edge) / width;
    return past < -6 ? 1 : erfc(past) / 2;
}

double nl_aperture(double f)
{
    return nl_smooth_step(fabs(f), NL_APERTURE_EDGE, NL_APERTURE_WIDTH);
}

static double sine_squared(nl_optics optics, double fx, double fy)
{
    double ratio = optics.wavelength / optics.pitch;
    return ratio * ratio * (fx * fx + fy * fy);
}

static double cosine(nl_optics optics, double fx, double fy)
{
    return optics.fresnel ? 1 : sqrt(1 - sine_squared(optics, fx, fy));
}

double nl_turns(nl_optics optics, double fx, double fy)
{
    return -sine_squared(optics, fx, fy) / ((1 + cosine(optics, fx, fy)) * optics.wavelength);
}

double nl_drift(nl_optics optics, double fx, double fy)
{
    return fx * optics.wavelength / (optics.pitch * optics.pitch * cosine(optics, fx, fy));
}

double nl_frequency_within(nl_optics optics, double z, double pixels)
{
    double aside = pixels * optics.pitch;
    double path = optics.fresnel ? fabs(z) : hypot(z, aside);
    double rise = aside * optics.pitch / optics.wavelength;
    return rise < 0.5 * path ? rise / path : 0.5;
}

double nl_fresnel_zone(nl_optics optics, double z)
{
    return sqrt(optics.wavelength * fabs(z)) / optics.pitch;
}

double nl_reach(nl_optics optics, double z, bool aperture, double tail)
{
    double steepest = fabs(z) * nl_drift(optics, 0.5, 0.5);
    /* Whatever is left at Nyquist is cut off there, which leaves a tail that falls as 1 / distance. */
    double left = aperture ? nl_aperture(0.5) : 1;
    double slow = steepest + pow(left / (NL_PI * tail), 2);
    /* The aperture's Gaussian edge, as rays carry it and as it diffracts. */
    double blur = hypot(2 * NL_APERTURE_WIDTH * steepest, 1 / (NL_PI * NL_APERTURE_WIDTH));
    return fmax(slow, 2 * NL_APERTURE_EDGE * steepest + blur * sqrt(log(1 + 0.05 / tail)));
}

static double factor_turns(nl_optics optics, double pivot, double f)
{
    return nl_turns(optics, f, pivot) - nl_turns(optics, pivot, pivot) / 2;
}

double complex nl_factor(nl_optics optics, double z, double pivot, double f)
{
    double turns = z * factor_turns(optics, pivot, f);
    return cexp(2 * NL_PI * I * (turns - rint(turns)));
}

static double split_turns(nl_optics optics, double pivot, double fx, double fy)
{
    return nl_turns(optics, fx, fy) - factor_turns(optics, pivot, fx) - factor_turns(optics, pivot, fy);
}

/* What the product misses goes as (fx^2 - pivot^2) * (fy^2 - pivot^2). With pivot^2 at 0.3 of the band's square, its
   value at zero frequency equals its RMS over the band, and that is 2.2 times less than the RMS with no pivot. */
nl_split nl_split_within(nl_optics optics, double band_x, double band_y)
{
    enum { STEPS = 24 };
    if (optics.fresnel)
        return (nl_split){0, 0};
    double pivot = sqrt(0.3) * fmin(fmin(band_x, band_y), NL_APERTURE_EDGE - NL_APERTURE_WIDTH / 4);
    double missed = 0;
    double total = 0;
    for (int j = 0; j < STEPS; j++) {
        for (int i = 0; i < STEPS; i++) {
            double fx = band_x * (i + 0.5) / STEPS;
            double fy = band_y * (j + 0.5) / STEPS;
            double weight = nl_aperture(fx) * nl_aperture(fy);
            missed += pow(weight * split_turns(optics, pivot, fx, fy), 2);
            total += weight * weight;
        }
    }
    return (nl_split){pivot, 2 * NL_PI * fmax(sqrt(missed / total), fabs(split_turns(optics, pivot, 0, 0)))};
}
