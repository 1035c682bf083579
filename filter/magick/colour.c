#include "magick/colour.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_linear(ColorspaceType space)
{
    return space == RGBColorspace || space == scRGBColorspace || space == LinearGRAYColorspace;
}

static bool is_rgb(ColorspaceType space)
{
    return is_linear(space) || nl_is_grey_space(space) || space == sRGBColorspace || space == TransparentColorspace ||
           space == UndefinedColorspace;
}

/* Most profiles are some maker's sRGB. Applying one would cost time, and differ from the same picture without it. */
static bool differs_from_srgb(cmsHPROFILE profile, bool grey)
{
    enum { STEPS = 6, COLOURS = STEPS * STEPS * STEPS };
    uint8_t given[COLOURS][3];
    uint8_t seen[COLOURS][3];
    for (int i = 0; i < COLOURS; i++)
        for (int channel = 0, digits = i; channel < 3; channel++, digits /= STEPS)
            given[i][channel] = (uint8_t)(grey ? i : digits % STEPS * 51);
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform = cmsCreateTransform(profile, grey ? TYPE_GRAY_8 | EXTRA_SH(2) : TYPE_RGB_8, srgb,
                                                 TYPE_RGB_8, INTENT_PERCEPTUAL, cmsFLAGS_NOOPTIMIZE);
    cmsCloseProfile(srgb);
    if (!transform)
        return false;
    cmsDoTransform(transform, given, seen, COLOURS);
    cmsDeleteTransform(transform);
    /* Dark channels of vivid colours magnify a profile's rounding, so the difference is taken near to linear light. */
    for (int i = 0; i < 3 * COLOURS; i++)
        if (abs(seen[i / 3][i % 3] * seen[i / 3][i % 3] - given[i / 3][i % 3] * given[i / 3][i % 3]) > 512)
            return true;
    return false;
}

cmsHPROFILE nl_open_profile(const Image *image)
{
    const StringInfo *icc = GetImageProfile(image, "icc");
    return icc ? cmsOpenProfileFromMem(GetStringInfoDatum(icc), (cmsUInt32Number)GetStringInfoLength(icc)) : NULL;
}

/* Viewers pass over a profile that is damaged or of another colour model, and so does this. */
static void heed_profile(const Image *image, nl_colour *colour)
{
    cmsHPROFILE profile = nl_open_profile(image);
    if (!profile)
        return;
    bool needed = is_rgb(image->colorspace)
                      ? differs_from_srgb(profile, nl_is_grey_space(image->colorspace))
                      : image->colorspace == CMYKColorspace && cmsGetColorSpace(profile) == cmsSigCmykData;
    colour->shaped = needed && cmsIsMatrixShaper(profile) && cmsGetPCS(profile) == cmsSigXYZData &&
                     !cmsIsCLUT(profile, INTENT_PERCEPTUAL, LCMS_USED_AS_INPUT);
    colour->profiled = needed && !colour->shaped;
    cmsCloseProfile(profile);
}

/* ImageMagick takes a PNG's gamma for sRGB's, or from 0.75 up for linear. It still holds unless the image has been
   converted since. Returns 0 where there is none to heed. */
static double png_gamma(Image *image, ExceptionInfo *exception)
{
    const char *chunk = NL_CALL(GetImageProperty, exception, image, "png:gAMA");
    double gamma = chunk && LocaleNCompare(chunk, "gamma=", 6) == 0 ? InterpretLocaleValue(chunk + 6, NULL) : 0;
    bool holds = gamma > 0.75 ? is_linear(image->colorspace) : fabs(image->gamma - gamma) < 1e-4;
    return holds && gamma > 0.1 && fabs(gamma - 1 / 2.2) > 0.01 && !GetImageProfile(image, "icc") ? gamma : 0;
}

nl_colour nl_colour_of(Image *image, ExceptionInfo *exception)
{
    /* An EXR is linear and has its alpha multiplied in. Version 7 labels it sRGB, with a gamma of 1 that a conversion
     * to grey resets. A PFM is linear too. */
    bool exr = NL_HAS_FORMAT(image, "EXR");
    bool is_mislabelled = NL_HAS_FORMAT(image, "PFM", "PHM") ||
                          (exr && (image->gamma == 1 || (NL_MAGICK_MAJOR >= 7 && image->colorspace == GRAYColorspace)));
    nl_colour colour = {.foreign = !is_rgb(image->colorspace),
                        .gamma = png_gamma(image, exception),
                        .premultiplied = exr && NL_HAS_ALPHA(image)};
    colour.shaped = colour.gamma > 0 && colour.gamma != 1;
    heed_profile(image, &colour);
    colour.linear = colour.shaped || (!colour.profiled && (is_linear(image->colorspace) || is_mislabelled));
    return colour;
}

bool nl_convert_to_srgb(Image *image, bool profiled, ExceptionInfo *exception)
{
    if (!profiled)
        return is_rgb(image->colorspace) || NL_CALL(TransformImageColorspace, exception, image, sRGBColorspace);
    uint8_t bytes[4096];
    cmsUInt32Number size = sizeof bytes;
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    bool saved = srgb && cmsSaveProfileToMem(srgb, bytes, &size);
    cmsCloseProfile(srgb);
#if NL_MAGICK_MAJOR >= 7
    return saved && ProfileImage(image, "icc", bytes, size, exception);
#else
    return saved && ProfileImage(image, "icc", bytes, size, MagickTrue);
#endif
}
