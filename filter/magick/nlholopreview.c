/* -process nlholo-preview. ImageMagick drops the hyphen from the file's name and the function's. */
#include "magick/host.h"

ImageFilterHandler nlholopreviewImage;

size_t nlholopreviewImage(Image **images, int argc, const char **argv, ExceptionInfo *exception)
{
    return nl_filter(NLHOLO_PREVIEW, images, argc, argv, exception);
}
