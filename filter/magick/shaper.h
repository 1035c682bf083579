/* A colour conversion that is a curve for each channel and a matrix. */
#ifndef NL_MAGICK_SHAPER_H
#define NL_MAGICK_SHAPER_H

#include <stddef.h>

#include "core/tone.h"

/* Takes samples to linear sRGB. */
typedef struct nl_shaper {
    float curves[3][NL_TONE_ENTRIES];
    float primaries[3][3]; /* the linear sRGB of each channel */
} nl_shaper;

void nl_shaper_apply(const nl_shaper *shaper, float *pixel, size_t pixels, size_t channels);

#endif
