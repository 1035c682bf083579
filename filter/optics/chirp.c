#include "optics/chirp.h"

#include <string.h>

#include "core/error.h"
#include "core/fft.h"
#include "core/system.h"
#include "core/text.h"

/* Pixels from the steepest ray to where the slow tail of nl_reach may wrap round. */
enum { CLEARANCE = 2048 };

/* Pixels that a point's light may spread. The transform below then has two million points. */
static const double LONGEST_REACH = 1e10;

/* A Gaussian edge has fallen to 1e-7 after this many widths. */
static const double EDGE_WIDTHS = 3.7;

double complex nl_chirp_spectrum(nl_chirp chirp, double f)
{
    return (chirp.aperture ? nl_aperture(f) : 1) * nl_factor(chirp.optics, chirp.z, chirp.pivot, f);
}

/* The spectrum's cut at Nyquist diffracts a little light back toward the centre. Where those frequencies were faded
   out, this restores it: it is the end point's term of the integral, by parts. */
static void add_band_edge(nl_chirp chirp, int last, nl_complex *taps)
{
    double ray = chirp.z * nl_drift(chirp.optics, 0.5, chirp.pivot);
    double complex edge = nl_chirp_spectrum(chirp, 0.5) * I * ray / NL_PI;
    for (int d = 0; d <= last; d++) {
        nl_complex term = nl_narrow((d % 2 ? -edge : edge) / (ray * ray - (double)d * d));
        taps[d] = (nl_complex){taps[d].re + term.re, taps[d].im + term.im};
    }
}

bool nl_chirp_sample(nl_chirp chirp, int last, nl_complex *taps, nlholo_error *error)
{
    /* Frequencies that land far beyond `last` are faded out, so that the period grows only as the root of z. The
       fade is a Fresnel zone wide, which is the narrowest that its shadow can be. */
    double zone = fmax(nl_fresnel_zone(chirp.optics, chirp.z), 1);
    double fade_width = 1 / zone;
    double fade = nl_frequency_within(chirp.optics, chirp.z, last) + 1.2 * EDGE_WIDTHS * fade_width;
    double band = fmin(fade + 1.2 * EDGE_WIDTHS * fade_width, 0.5);
    double extent = fabs(chirp.z) * nl_drift(chirp.optics, band, chirp.pivot);
    if (zone * zone / 2 > LONGEST_REACH)
        return NL_FAIL(error, NLHOLO_BAD_OPTION,
                       "at %s a point's light would reach %s pixels, and the limit is 1e10: check the units of "
                       "distance, pitch and wavelength",
                       nl_length_format(fabs(chirp.z)).text, nl_print("%.2g", zone * zone / 2).text);

    int period = 1;
    while (period < last + fmax(extent, last) + CLEARANCE)
        period *= 2;
    const nl_fft *fft = nl_fft_get(period, error);
    nl_complex *spectrum = fft ? nl_alloc(2 * (size_t)period * sizeof *spectrum, error) : NULL;
    if (!spectrum)
        return false;
    memset(spectrum, 0, (size_t)period * sizeof *spectrum);
    for (int bin = 0; bin <= band * period; bin++) {
        double f = (double)bin / period;
        double gain = (band < 0.5 ? nl_smooth_step(f, fade, fade_width) : 1) / period;
        spectrum[bin] = spectrum[(period - bin) % period] = nl_narrow(gain * nl_chirp_spectrum(chirp, f));
    }
    nl_fft_backward(fft, spectrum, spectrum + period);
    memcpy(taps, spectrum + period, ((size_t)last + 1) * sizeof *taps);
    if (band < 0.5)
        add_band_edge(chirp, last, taps);
    free(spectrum);
    return true;
}
