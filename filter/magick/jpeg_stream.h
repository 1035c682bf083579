/* Decodes a JPEG a row at a time, straight to bytes. ImageMagick's pixel cache would take four times their memory. */
#ifndef NL_MAGICK_JPEG_STREAM_H
#define NL_MAGICK_JPEG_STREAM_H

#include "magick/core.h"
#include "magick/list_request.h"

/* For a pinged image: whether it is an 8-bit grey or RGB JPEG that ImageMagick need not convert. */
bool nl_can_stream_jpeg(Image *header, ExceptionInfo *exception);

/* `info` has the file as its blob. Sets `image` upright, with samples for free(), after a failure too. A failure that
   is ImageMagick's is in `exception` alone. */
bool nl_stream_jpeg(const ImageInfo *info, const Image *header, nl_image_geometry geometry, nlholo_image *image,
                    ExceptionInfo *exception, nlholo_error *error);

#endif
