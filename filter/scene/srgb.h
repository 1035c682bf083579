/* From sRGB to linear light. The way back is nl_srgb_of_amplitude. */
#ifndef NL_SRGB_H
#define NL_SRGB_H

#include <math.h>

#include "core/tone.h"

static inline double nl_srgb_decode(double v)
{
    return v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4);
}

/* The same as a tone curve, which lasts as long as the process. */
const float *nl_srgb_curve(void);

static inline float nl_srgb_light(const float *curve, float v)
{
    return v >= 0 && v <= 1 ? nl_tone_at(curve, v) : (float)nl_srgb_decode(v);
}

#endif
