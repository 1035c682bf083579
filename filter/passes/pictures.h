/* From a picture's samples to its light on the panel. */
#ifndef NL_PASSES_PICTURES_H
#define NL_PASSES_PICTURES_H

#include "passes/sums.h"

/* What each level of red, green and blue adds to one channel's light, and each level of alpha. With no product to fuse
   into the sum, every back end gives the very light that the host finds for other samples. */
typedef struct nl_tones {
    float of[4][UINT8_MAX + 1];
} nl_tones;

typedef struct nl_light_pass {
    const uint8_t *bytes;
    int channels; /* as in nlholo_image */
    const nl_tones *tones;
    float *light;
} nl_light_pass;

NL_INLINE float nl_tone_of(const nl_light_pass *pass, size_t at, int colour)
{
    return pass->tones
        ->of[colour][pass->bytes[at * (size_t)pass->channels + (size_t)(pass->channels >= 3 ? colour : 0)]];
}

NL_INLINE float nl_alpha_of(const nl_light_pass *pass, size_t at)
{
    return pass->channels % 2 ? 1 : pass->tones->of[3][pass->bytes[(at + 1) * (size_t)pass->channels - 1]];
}

NL_INLINE void nl_light_at(const nl_light_pass *pass, size_t at)
{
    pass->light[at] =
        (nl_tone_of(pass, at, 0) + nl_tone_of(pass, at, 1) + nl_tone_of(pass, at, 2)) * nl_alpha_of(pass, at);
}

/* Until a cover is settled it holds a pixel's alpha, or where that is 1, one more than its ink. Ink is full from 16 of
   255 in sRGB, which is above a JPEG's noise in black. */
NL_INLINE float nl_unsettled_cover(float red, float green, float blue, float alpha)
{
    const float full_ink = 0.005F;
    float ink = nl_greater(nl_greater(red, green), nl_greater(blue, 0)) / full_ink;
    return alpha >= 1 ? 1 + nl_lesser(ink, 1) : nl_greater(alpha, 0);
}

/* Each colour counts fully in these tones. */
NL_INLINE void nl_ink_at(const nl_light_pass *pass, size_t at)
{
    pass->light[at] = nl_unsettled_cover(nl_tone_of(pass, at, 0), nl_tone_of(pass, at, 1), nl_tone_of(pass, at, 2),
                                         nl_alpha_of(pass, at));
}

typedef struct nl_cover_pass {
    float *cover;
    bool by_ink;
} nl_cover_pass;

/* `seen` counts opaque black pixels, and `cross` those that are not opaque. `wanted` sums the cover. */
NL_INLINE nl_sums nl_count_cover_at(const nl_cover_pass *pass, size_t at)
{
    nl_sums sums = {0, pass->cover[at] == 1 ? 1.0F : 0.0F, pass->cover[at] < 1 ? 1.0F : 0.0F, pass->cover[at], 0};
    return sums;
}

NL_INLINE void nl_cover_at(const nl_cover_pass *pass, size_t at)
{
    pass->cover[at] = pass->by_ink ? pass->cover[at] - 1 : nl_lesser(pass->cover[at], 1);
}

/* Along one axis: sample i is the weighted sum of `taps` from first[i]. */
typedef struct nl_resample_pass {
    const float *from;
    size_t from_width;
    int taps;
    const int *first;
    const float *weights;
    float *to;
} nl_resample_pass;

NL_INLINE float nl_blend(const nl_resample_pass *pass, int i, const float *from, size_t step)
{
    const float *weights = pass->weights + (size_t)i * (size_t)pass->taps;
    float sum = 0;
    int k = 0;
    do
        sum += weights[k] * from[(size_t)k * step];
    while (++k < pass->taps);
    return sum;
}

NL_INLINE void nl_resample_down_at(const nl_resample_pass *pass, int x, int y, size_t at)
{
    pass->to[at] = nl_blend(pass, y, pass->from + (size_t)pass->first[y] * pass->from_width + x, pass->from_width);
}

NL_INLINE void nl_resample_across_at(const nl_resample_pass *pass, int x, int y, size_t at)
{
    pass->to[at] = nl_greater(nl_blend(pass, x, pass->from + (size_t)y * pass->from_width + pass->first[x], 1), 0);
}

#endif
