#include "optics/transfer.h"

#include <string.h>

#include "core/error.h"
#include "core/fft.h"
#include "core/system.h"
#include "optics/chirp.h"

/* A smooth end for a pattern, in pixels past the last offset that the window needs. */
typedef struct taper {
    double width; /* of its Gaussian edge, which lies halfway to the end */
    double end;
} taper;

/* The last offset between an input sample and an output sample, on an axis with this many panel pixels. */
static int last_offset(int pixels, int border)
{
    return pixels - 1 + border;
}

/* How much farther, on either axis, the coupled part of the propagator moves light of up to these frequencies. */
static double coupled_drift(nl_leg leg, double fx, double fy)
{
    double along_x = nl_drift(leg.optics, fx, fy) - nl_drift(leg.optics, fx, 0);
    double along_y = nl_drift(leg.optics, fy, fx) - nl_drift(leg.optics, fy, 0);
    return fabs(leg.z) * fmax(along_x, along_y);
}

/* How far the coupled part moves a taper of this width, inward or outward. */
static double taper_shift(nl_leg leg, nl_hop_shape shape, double width, double half)
{
    double spread = half / (NL_PI * width * width); /* of the spectrum */
    double shift = 0;
    for (int round = 0; round < 4; round++) {
        double beyond = shape.border + shift + 2 * half;
        double fx = nl_frequency_within(leg.optics, leg.z, shape.width + beyond);
        double fy = nl_frequency_within(leg.optics, leg.z, shape.height + beyond);
        shift = coupled_drift(leg, fmin(fx + spread, 0.5), fmin(fy + spread, 0.5));
        /* The coupled part has a kink at Nyquist. What the taper leaks to there gains a tail as 1 / distance^2. */
        double leak = exp(-pow((0.5 - fmin(fmax(fx, fy), NL_APERTURE_EDGE)) * NL_PI * width, 2));
        shift += sqrt(leak * coupled_drift(leg, 0.5, 0.5) / (2 * NL_PI * leg.tail));
    }
    return shift;
}

/* Only the separable factors are tapered. The coupled part acts afterwards and shifts the taper, the more so the
   sharper it is, since that widens its spectrum. The best width makes the taper and its shift shortest together. */
static taper taper_for(nl_leg leg, nl_hop_shape shape)
{
    double widths = sqrt(log(1 / leg.tail));
    taper best = {.end = INFINITY};
    for (int width = 2; 2 * widths * width < best.end; width += width / 2) {
        double end = 2 * (widths * width + taper_shift(leg, shape, width, widths * width));
        if (end < best.end)
            best = (taper){width, end};
    }
    return best;
}

static double whole_reach(nl_leg leg)
{
    double band = leg.stop > 0 ? fmin(leg.stop, 1) : 1;
    return nl_reach(leg.optics, band * leg.z, leg.aperture, leg.tail);
}

static int grid_length(nl_leg leg, taper edge, int pixels, int border, const nl_costs *costs)
{
    int last = last_offset(pixels, border);
    double needed = last + 1 + fmax(border, fmin(whole_reach(leg), last + edge.end));
    int best = 0;
    double least = INFINITY;
    for (const nl_fft_family *family = costs->families; family->odd; family++) {
        int length = 16 * family->odd;
        while (length < needed)
            length *= 2;
        if (length * family->cost < least) {
            least = length * family->cost;
            best = length;
        }
    }
    return best;
}

void nl_hop_shape_serve(nl_hop_shape *shape, nl_leg leg, const nl_costs *costs)
{
    taper edge = taper_for(leg, *shape);
    shape->grid_width = nl_max(shape->grid_width, grid_length(leg, edge, shape->width, shape->border, costs));
    shape->grid_height = nl_max(shape->grid_height, grid_length(leg, edge, shape->height, shape->border, costs));
}

static bool tapered_factor(nl_chirp chirp, taper edge, int last, int length, nl_complex *factor, nlholo_error *error)
{
    int end = last + (int)edge.end;
    size_t stride = nl_fft_stride(length);
    const nl_fft *fft = nl_fft_get(length, error);
    nl_complex *folded = fft ? nl_alloc((2 * stride + (size_t)end + 1) * sizeof *folded, error) : NULL;
    if (!folded)
        return false;
    nl_complex *spectrum = folded + stride;
    nl_complex *taps = spectrum + stride;
    bool done = nl_chirp_sample(chirp, end, taps, error);
    if (done) {
        memset(folded, 0, stride * sizeof *folded);
        for (int d = -end; d <= end; d++) {
            float gain = (float)(nl_smooth_step(abs(d), last + edge.end / 2, edge.width) / length);
            nl_complex *sample = folded + (d % length + length) % length;
            sample->re += gain * taps[abs(d)].re;
            sample->im += gain * taps[abs(d)].im;
        }
        nl_fft_forward(fft, folded, spectrum);
        memcpy(factor, spectrum, (size_t)length * sizeof *factor);
    }
    free(folded);
    return done;
}

/* One axis's factor, with the inverse transform's scale. */
static bool make_factor(nl_leg leg, taper edge, int last, int length, nl_complex *factor, nlholo_error *error)
{
    nl_chirp chirp = {leg.optics, leg.z, 0, leg.aperture};
    if (last + 1 + whole_reach(leg) > length)
        return tapered_factor(chirp, edge, last, length, factor, error);
    /* Light at Nyquist has a slow tail, which is better cut off than wrapped round: refinement would make use of it. */
    if (!leg.aperture && (leg.stop == 0 || leg.stop >= 1))
        return tapered_factor(chirp, (taper){.width = 0.1}, length / 2, length, factor, error);
    for (int bin = 0; bin <= length / 2; bin++) {
        double complex value = nl_chirp_spectrum(chirp, nl_bin_frequency(bin, length));
        factor[bin] = factor[(length - bin) % length] = nl_narrow(value / length);
    }
    return true;
}

typedef struct factoring {
    nl_hop_shape shape;
    const nl_leg *legs;
    nl_complex *factors; /* for each leg, x and then y */
} factoring;

static size_t bins_of(nl_hop_shape shape)
{
    return (size_t)shape.grid_width + (size_t)shape.grid_height;
}

static bool factor_leg(void *context, int index, nlholo_error *error)
{
    const factoring *job = context;
    nl_hop_shape shape = job->shape;
    nl_leg leg = job->legs[index];
    taper edge = taper_for(leg, shape);
    nl_complex *along_x = job->factors + (size_t)index * bins_of(shape);
    nl_complex *along_y = along_x + shape.grid_width;
    return make_factor(leg, edge, last_offset(shape.width, shape.border), shape.grid_width, along_x, error) &&
           make_factor(leg, edge, last_offset(shape.height, shape.border), shape.grid_height, along_y, error);
}

static bool upload_squares(nl_propagator *propagator, nl_hop_shape shape, nlholo_error *error)
{
    float *squares = nl_calloc(bins_of(shape), sizeof *squares, error);
    if (!squares)
        return false;
    for (int x = 0; x < shape.grid_width; x++)
        squares[x] = (float)pow(2 * nl_bin_frequency(x, shape.grid_width), 2);
    for (int y = 0; y < shape.grid_height; y++)
        squares[shape.grid_width + y] = (float)pow(2 * nl_bin_frequency(y, shape.grid_height), 2);
    bool done =
        nl_buffer_upload(propagator->device, &propagator->squares, squares, bins_of(shape) * sizeof *squares, error);
    free(squares);
    return done;
}

bool nl_transfers_create(const nl_propagator *propagator, const nl_leg *legs, int count, nl_buffer *memory,
                         nl_transfer *transfers, nlholo_error *error)
{
    nl_hop_shape shape = propagator->hop->shape;
    size_t bytes = (size_t)count * bins_of(shape) * sizeof(nl_complex);
    factoring job = {shape, legs, nl_alloc(bytes, error)};
    bool done = job.factors && nl_parallel_try(propagator->device->threads, count, factor_leg, &job, error) &&
                nl_buffer_upload(propagator->device, memory, job.factors, bytes, error);
    free(job.factors);
    const nl_complex *factors = memory->data;
    const float *squares = propagator->squares.data;
    nl_optics optics = legs->optics;
    float sine2 = optics.fresnel ? 0 : (float)pow(optics.wavelength / optics.pitch / 2, 2);
    for (int i = 0; done && i < count; i++, factors += bins_of(shape))
        transfers[i] = (nl_transfer){.along_x = factors,
                                     .along_y = factors + shape.grid_width,
                                     .square_x = squares,
                                     .square_y = squares + shape.grid_width,
                                     .sine2 = sine2,
                                     .wavelengths = (float)(legs[i].z / optics.wavelength),
                                     .stop2 = legs->stop > 0 ? (float)pow(legs->stop, 2) : INFINITY};
    return done;
}

bool nl_propagator_create(nl_propagator *propagator, nl_device *device, nl_hop_shape shape, const nl_leg *legs,
                          int count, nlholo_error *error)
{
    *propagator = (nl_propagator){.device = device};
    propagator->transfers = nl_calloc((size_t)count, sizeof *propagator->transfers, error);
    propagator->hop = propagator->transfers ? device->ops->hop_create(device, shape, error) : NULL;
    if (propagator->hop && upload_squares(propagator, shape, error) &&
        nl_transfers_create(propagator, legs, count, &propagator->factors, propagator->transfers, error))
        return true;
    nl_propagator_destroy(propagator);
    return false;
}

void nl_propagator_destroy(nl_propagator *propagator)
{
    nl_device *device = propagator->device;
    if (!device)
        return;
    if (propagator->hop)
        device->ops->hop_destroy(device, propagator->hop);
    nl_buffer_release(device, &propagator->factors);
    nl_buffer_release(device, &propagator->squares);
    free(propagator->transfers);
    *propagator = (nl_propagator){0};
}

bool nl_propagate_by(const nl_propagator *propagator, nl_transfer transfer, bool first, bool last, nlholo_error *error)
{
    nl_device *device = propagator->device;
    return (!device->proceed || device->proceed(device->context, error)) &&
           device->ops->hop_run(device, propagator->hop, transfer, first, last, error);
}
