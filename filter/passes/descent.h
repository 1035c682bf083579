/* Comparing a replay with its target, and the steps of refinement. */
#ifndef NL_PASSES_DESCENT_H
#define NL_PASSES_DESCENT_H

#include "passes/levels.h"
#include "passes/sums.h"

/* Compares the pixels that lie on some consecutive planes. A residual is what would have to leave the field for it to
   be as wanted, and zero on other planes. */
typedef struct nl_compare_pass {
    nl_field seen;
    const float *wanted;
    nl_field exactly; /* the wanted amplitude with a phase */
    const uint16_t *plane;
    int first_plane, planes;
    float weight;
    float gain; /* takes what is seen to what is wanted when grading, and the reverse for a residual */
    nl_field residual;
    float grading_scale; /* takes both amplitudes to a white of 1 */
} nl_compare_pass;

NL_INLINE float nl_weight_at(const nl_compare_pass *pass, size_t at)
{
    return pass->weight * ((unsigned)(pass->plane[at] - pass->first_plane) < (unsigned)pass->planes ? 1.0F : 0.0F);
}

NL_INLINE nl_sums nl_correlate_at(const nl_compare_pass *pass, int x, int y, size_t at)
{
    float weight = nl_weight_at(pass, at);
    float seen = sqrtf(nl_power(nl_get(pass->seen, x, y)));
    float wanted = pass->wanted[at];
    nl_sums sums = {0, weight * seen * seen, weight * seen * wanted, weight * wanted * wanted, 0};
    return sums;
}

NL_INLINE nl_sums nl_grade_at(const nl_compare_pass *pass, int x, int y, size_t at)
{
    nl_sums sums = nl_correlate_at(pass, x, y, at);
    float seen = sqrtf(nl_power(nl_get(pass->seen, x, y)));
    float miss = nl_srgb_of_amplitude(pass->grading_scale * pass->gain * seen) -
                 nl_srgb_of_amplitude(pass->grading_scale * pass->wanted[at]);
    sums.error = nl_weight_at(pass, at) * miss * miss;
    return sums;
}

/* Writes the residual for the wanted amplitude, at any phase. */
NL_INLINE nl_sums nl_compare_at(const nl_compare_pass *pass, int x, int y, size_t at)
{
    nl_sums sums = nl_correlate_at(pass, x, y, at);
    nl_complex value = nl_get(pass->seen, x, y);
    float excess = 1 - pass->gain * pass->wanted[at] / (sqrtf(nl_power(value)) + 1e-15F);
    nl_put(pass->residual, x, y, nl_scale(value, nl_weight_at(pass, at) * excess));
    return sums;
}

/* Writes the residual for exactly the wanted field. */
NL_INLINE nl_sums nl_match_at(const nl_compare_pass *pass, int x, int y, size_t at)
{
    nl_sums sums = nl_correlate_at(pass, x, y, at);
    nl_complex value = nl_get(pass->seen, x, y);
    nl_complex aim = nl_scale(nl_get(pass->exactly, x, y), pass->gain);
    nl_put(pass->residual, x, y, nl_scale(nl_complex_of(value.re - aim.re, value.im - aim.im), nl_weight_at(pass, at)));
    return sums;
}

/* Each of these sets a pixel's unknown and its velocity, and writes what the panel then transmits. */
typedef struct nl_descend_pass {
    nl_field from; /* a wavefront to start from, or the residual carried back to the panel */
    float gain;    /* for `from` */
    float *unknown, *velocity;
    float momentum, step, push; /* the shares of the old velocity and of the descent in the new; of the descent again */
    float chequer;              /* for the start of a phase: how much of the double-phase pattern to take */
    bool is_real_part_only;     /* for the start of a phase: encode twice the real part of `from` */
    float hardness;             /* for binary: from 1 up, until every pixel is on or off */
    nl_carrier carrier;
    nl_field panel;
} nl_descend_pass;

NL_INLINE void nl_show_phase(const nl_descend_pass *pass, float turns, float velocity, int x, int y, size_t at)
{
    pass->unknown[at] = turns - nl_round(turns);
    pass->velocity[at] = velocity;
    nl_put(pass->panel, x, y, nl_cis(turns));
}

NL_INLINE float nl_within_one(float value)
{
    return nl_lesser(nl_greater(value, -1), 1);
}

NL_INLINE void nl_start_phase_at(const nl_descend_pass *pass, int x, int y, size_t at)
{
    nl_complex wave = nl_get(pass->from, x, y);
    float amplitude = pass->is_real_part_only ? 2 * wave.re : sqrtf(nl_power(wave));
    float turns = pass->is_real_part_only ? 0 : nl_turns_of(wave);
    float aside = nl_chequered_turns(nl_within_one(pass->gain * amplitude), x, y);
    nl_show_phase(pass, turns + pass->chequer * aside, 0, x, y, at);
}

/* The descent is the turn to the phase of panel - residual. A step of 1 with no momentum is then Gerchberg and
   Saxton's, which cannot raise the error however strong the residual. */
NL_INLINE void nl_descend_phase_at(const nl_descend_pass *pass, int x, int y, size_t at)
{
    float turns = pass->unknown[at];
    nl_complex pull = nl_scale(nl_multiply(nl_get(pass->from, x, y), nl_cis(-turns)), pass->gain);
    float descent = nl_turns_of(nl_complex_of(1 - pull.re, -pull.im));
    float velocity = pass->momentum * pass->velocity[at] + pass->step * descent;
    nl_show_phase(pass, turns + pass->momentum * velocity + pass->push * descent, velocity, x, y, at);
}

/* The unknown runs from -1 for off to 1 for on. The mean transmittance is left out, as the Fourier stop blocks it. */
NL_INLINE void nl_show_binary(const nl_descend_pass *pass, float state, float velocity, int x, int y, size_t at)
{
    pass->unknown[at] = nl_within_one(state);
    pass->velocity[at] = velocity;
    nl_complex along = nl_cis(-nl_carrier_turns(pass->carrier, x, y));
    nl_put(pass->panel, x, y, nl_scale(along, 0.5F * nl_within_one(pass->hardness * state)));
}

/* From -1 to 1, and the same for a pixel every time: the finaliser of Appleby's MurmurHash3. */
NL_INLINE float nl_dither(int x, int y)
{
    uint32_t bits = (uint32_t)y << 16U | (uint32_t)x;
    bits = (bits ^ bits >> 16U) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13U) * 0xC2B2AE35U;
    return (float)(int32_t)(bits ^ bits >> 16U) * 0x1p-31F;
}

/* Dither keeps faint fringes from hardening at full strength. */
NL_INLINE void nl_start_binary_at(const nl_descend_pass *pass, int x, int y, size_t at)
{
    float fringe = nl_within_one(pass->gain * nl_modulated(nl_get(pass->from, x, y), pass->carrier, x, y));
    nl_show_binary(pass, fringe + 2 * (1 - fabsf(fringe)) * nl_dither(x, y), 0, x, y, at);
}

NL_INLINE void nl_descend_binary_at(const nl_descend_pass *pass, int x, int y, size_t at)
{
    float descent = -nl_modulated(nl_get(pass->from, x, y), pass->carrier, x, y);
    float velocity = pass->momentum * pass->velocity[at] + pass->step * descent;
    nl_show_binary(pass, pass->unknown[at] + velocity, velocity, x, y, at);
}

#endif
