/* Most profiles, and a PNG's gamma, are a curve for each channel and a matrix. Applying those here is over ten times
   faster than ImageMagick's general conversion. */
#include <math.h>

#include "core/samples.h"
#include "magick/colour.h"

/* From the XYZ of profiles, whose white is D50, to linear sRGB. */
static const double FROM_XYZ[3][3] = {
    {3.1338561, -1.6168667, -0.4906146}, {-0.9787684, 1.9161415, 0.0334540}, {0.0719453, -0.2289914, 1.4052427}};

static void take_primary(float rgb[3], int channel, const cmsCIEXYZ *primary)
{
    for (int i = 0; i < 3; i++) {
        const double *row = FROM_XYZ[i];
        rgb[i] =
            primary ? (float)(row[0] * primary->X + row[1] * primary->Y + row[2] * primary->Z) : (float)(i == channel);
    }
}

void nl_shaper_make(nl_shaper *shaper, const Image *image, double gamma)
{
    static const cmsTagSignature curves[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    static const cmsTagSignature primaries[] = {cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag};
    cmsHPROFILE profile = nl_open_profile(image);
    bool rgb = profile && cmsGetColorSpace(profile) == cmsSigRgbData;
    for (int channel = 0; channel < 3; channel++) {
        const cmsToneCurve *curve = profile ? cmsReadTag(profile, rgb ? curves[channel] : cmsSigGrayTRCTag) : NULL;
        for (int i = 0; i < NL_TONE_ENTRIES; i++) {
            float v = (float)nl_min(i, NL_TONE_STEPS) / NL_TONE_STEPS;
            shaper->curves[channel][i] = curve ? cmsEvalToneCurveFloat(curve, v) : powf(v, (float)(1 / gamma));
        }
        take_primary(shaper->primaries[channel], channel, rgb ? cmsReadTag(profile, primaries[channel]) : NULL);
    }
    if (profile)
        cmsCloseProfile(profile);
}

void nl_shaper_apply(const nl_shaper *shaper, float *pixel, size_t pixels, size_t channels)
{
    for (; pixels > 0; pixels--, pixel += channels) {
        float light[3];
        for (int i = 0; i < 3; i++)
            light[i] = nl_tone_at(shaper->curves[i], nl_lesser(nl_greater(pixel[i], 0), 1));
        for (int i = 0; i < 3; i++)
            pixel[i] = shaper->primaries[0][i] * light[0] + shaper->primaries[1][i] * light[1] +
                       shaper->primaries[2][i] * light[2];
    }
}
