/* What an image's samples mean as light: its colour space, its ICC profile and its PNG gamma. */
#ifndef NL_MAGICK_COLOUR_H
#define NL_MAGICK_COLOUR_H

#include <lcms2.h>

#include "magick/core.h"
#include "magick/shaper.h"

typedef struct nl_colour {
    bool foreign;  /* of another model than RGB or grey */
    bool profiled; /* ImageMagick is to apply its profile */
    bool shaped;   /* a shaper is to apply that, or else this gamma */
    double gamma;
    bool premultiplied; /* by its alpha */
    bool linear;        /* after all that */
} nl_colour;

static inline bool nl_is_grey_space(ColorspaceType space)
{
    return space == GRAYColorspace || space == LinearGRAYColorspace;
}

nl_colour nl_colour_of(Image *image, ExceptionInfo *exception);

/* Leaves RGB and grey as they are, unless `profiled`. */
bool nl_convert_to_srgb(Image *image, bool profiled, ExceptionInfo *exception);

/* NULL where the image has none, or a damaged one. */
cmsHPROFILE nl_open_profile(const Image *image);

void nl_shaper_make(nl_shaper *shaper, const Image *image, double gamma);

#endif
