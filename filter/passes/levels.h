/* From a wavefront to grey levels, and from grey levels to what the panel transmits. */
#ifndef NL_PASSES_LEVELS_H
#define NL_PASSES_LEVELS_H

#include "core/samples.h"

/* A tilt, in 2^-32 turns a pixel: whole turns overflow, so the phase is as exact at the far corner as at the origin. */
typedef struct nl_carrier {
    uint32_t x, y;
} nl_carrier;

NL_INLINE float nl_carrier_turns(nl_carrier carrier, int x, int y)
{
    return (float)(int32_t)(carrier.x * (uint32_t)x + carrier.y * (uint32_t)y) * 0x1p-32F;
}

/* Two phases this far to either side of a third, in turns, average to `amplitude` at that third. The sides alternate
   like a chessboard, so what does not average out leaves along the steepest diagonals. */
NL_INLINE float nl_chequered_turns(float amplitude, int x, int y)
{
    float cosine = nl_lesser(amplitude, 1);
    return (float)(1 - 2 * ((x ^ y) & 1)) * nl_turns_of(nl_complex_of(cosine, sqrtf(1 - cosine * cosine)));
}

typedef struct nl_quantise_pass {
    nl_field field;
    float gain; /* takes the field's amplitude to the panel's full range, where the encoding keeps amplitude */
    nl_carrier carrier;
    int top;  /* the highest level; one less than a power of two */
    int step; /* between the levels in use, where they are linear */
    uint16_t *levels;
} nl_quantise_pass;

NL_INLINE uint16_t nl_phase_level(const nl_quantise_pass *pass, float turns, int x, int y)
{
    turns += nl_carrier_turns(pass->carrier, x, y);
    return (uint16_t)((int)nl_round(turns * (float)(pass->top + 1)) & pass->top);
}

NL_INLINE uint16_t nl_linear_level(const nl_quantise_pass *pass, float share)
{
    int steps = pass->top / pass->step;
    return (uint16_t)((int)nl_round(nl_lesser(nl_greater(share, 0), 1) * (float)steps) * pass->step);
}

NL_INLINE uint16_t nl_phase_at(const nl_quantise_pass *pass, int x, int y)
{
    return nl_phase_level(pass, nl_turns_of(nl_get(pass->field, x, y)), x, y);
}

NL_INLINE uint16_t nl_magnitude_at(const nl_quantise_pass *pass, int x, int y)
{
    return nl_linear_level(pass, sqrtf(nl_power(nl_get(pass->field, x, y))) * pass->gain);
}

/* Both pixels of a pair encode one value, so that their sum is exact. That value is the mean of the pair, smoothed by
   1, 2, 1 down the columns: finer detail would alias into the Fourier stop. */
NL_INLINE uint16_t nl_double_phase_at(const nl_quantise_pass *pass, int x, int y)
{
    nl_complex mean = {0, 0};
    for (int i = 0; i < 6; i++) {
        nl_complex sample = nl_get(pass->field, nl_min((x & ~1) + i % 2, pass->field.width - 1),
                                   nl_clamp(y + i / 2 - 1, 0, pass->field.height - 1));
        float weight = i / 2 == 1 ? 0.25F : 0.125F;
        mean = nl_complex_of(mean.re + weight * sample.re, mean.im + weight * sample.im);
    }
    mean = nl_scale(mean, pass->gain);
    /* In the dark the phase is noise, which the pair would send out at full strength. There it leans toward zero, and
       the little of the value that lies across it is dropped. */
    nl_complex lean = {mean.re + nl_greater(0.05F - sqrtf(nl_power(mean)) / 2, 0), mean.im};
    float along = nl_multiply(mean, nl_conjugate(lean)).re / (sqrtf(nl_power(lean)) + 1e-20F);
    float turns = nl_turns_of(lean) + nl_chequered_turns(along, x, y);
    return nl_phase_level(pass, turns, x, y);
}

/* The real part of a field on its carrier. */
NL_INLINE float nl_modulated(nl_complex value, nl_carrier carrier, int x, int y)
{
    return nl_multiply(value, nl_cis(nl_carrier_turns(carrier, x, y))).re;
}

/* The fringes that the field makes with its carrier, about half transmittance. */
NL_INLINE uint16_t nl_fringes_at(const nl_quantise_pass *pass, int x, int y)
{
    return nl_linear_level(pass,
                           0.5F + 0.5F * pass->gain * nl_modulated(nl_get(pass->field, x, y), pass->carrier, x, y));
}

/* Between the levels of an ideal panel and the drives of a real one. */
typedef struct nl_curve {
    const uint16_t *drives;   /* for each ideal level; NULL for an ideal panel */
    const uint16_t *levels;   /* for each drive */
    const uint16_t *flatness; /* for each pixel, or NULL */
    int sign, offset;
    int top; /* the highest ideal level; one less than a power of two */
} nl_curve;

typedef struct nl_calibrate_pass {
    nl_curve curve;
    const uint16_t *from;
    uint16_t *to;
} nl_calibrate_pass;

NL_INLINE int nl_curve_shift(const nl_curve *curve, size_t at)
{
    return curve->offset + (curve->flatness ? curve->flatness[at] : 0);
}

NL_INLINE uint16_t nl_drive(const nl_curve *curve, int level, size_t at)
{
    return curve->drives[(curve->sign * level + nl_curve_shift(curve, at)) & curve->top];
}

NL_INLINE uint16_t nl_ideal_level(const nl_curve *curve, int drive, size_t at)
{
    return (uint16_t)(curve->sign * (curve->levels[drive] - nl_curve_shift(curve, at)) & curve->top);
}

/* Levels as one channel of an image's samples. */
typedef struct nl_pack_pass {
    const uint16_t *levels;
    size_t channels;
    void *samples;
} nl_pack_pass;

/* A field's light in 8-bit sRGB, where an amplitude of 1 / gain is white. */
NL_INLINE uint16_t nl_render_at(const nl_quantise_pass *pass, int x, int y)
{
    return nl_byte_of_light(nl_power(nl_scale(nl_get(pass->field, x, y), pass->gain)));
}

/* The light just past the panel, seen along the carrier. Either image may be NULL. */
typedef struct nl_transmit_pass {
    const uint16_t *phase, *amplitude;
    float turn, share; /* of one level, in each image */
    nl_carrier carrier;
    nl_field field;
} nl_transmit_pass;

NL_INLINE void nl_transmit_at(const nl_transmit_pass *pass, int x, int y, size_t at)
{
    float turns = pass->phase ? (float)pass->phase[at] * pass->turn : 0;
    float amplitude = pass->amplitude ? (float)pass->amplitude[at] * pass->share : 1;
    nl_put(pass->field, x, y, nl_scale(nl_cis(turns - nl_carrier_turns(pass->carrier, x, y)), amplitude));
}

#endif
