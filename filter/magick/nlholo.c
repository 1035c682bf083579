/* -process nlholo */
#include "magick/host.h"

ImageFilterHandler nlholoImage;

size_t nlholoImage(Image **images, int argc, const char **argv, ExceptionInfo *exception)
{
    return nl_filter(NLHOLO_HOLOGRAM, images, argc, argv, exception);
}
