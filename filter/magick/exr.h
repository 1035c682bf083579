/* EXR images. ImageMagick reads only a file's first part, ignores its data window, names channels by their first
   letter, and in some releases loses the last rows. So the file's header decides whether ImageMagick's pixels are used,
   or the file is read again, or the image is refused. */
#ifndef NL_MAGICK_EXR_H
#define NL_MAGICK_EXR_H

#include "magick/core.h"
#include "magick/exr_channels.h"
#include "magick/list_request.h"

typedef enum nl_exr_route {
    NL_EXR_UNUSED,        /* the image's own RGBA is right, or it is not an EXR */
    NL_EXR_FROM_CHANNELS, /* other channels of the image, such as meta channels, are */
    NL_EXR_FROM_FILE,
} nl_exr_route;

typedef struct nl_exr {
    nl_exr_route route;
    nl_exr_selection selection;
    int image_channels[4]; /* for NL_EXR_FROM_CHANNELS, the PixelChannel of each selected one */
    int width, height;
    bool has_alpha, is_distance;
    float empty_value; /* outside the data window */
} nl_exr;

bool nl_is_exr(const Image *image, ExceptionInfo *exception);

/* Whether the image's file has a depth channel besides its colour. */
bool nl_is_rgbd_exr(const Image *image, ExceptionInfo *exception);

/* `kind` is NL_LIST_DATA or NL_LIST_DEPTH_CHANNELS for the depth, and any other for the colour. Messages use `name`. */
[[nodiscard]] bool nl_open_exr(nl_exr *exr, const Image *image, nl_list_kind kind, const char *name,
                               ExceptionInfo *exception, nlholo_error *error);

/* The file of an image, for exr_finish; NULL if it cannot be opened again, as a pipe cannot. */
exr_context_t nl_open_exr_file(const Image *image);

/* For a route other than NL_EXR_UNUSED. Returns upright RGB or RGBA samples for free(), or NULL. */
float *nl_read_exr_samples(const nl_exr *exr, const Image *image, int orientation, ExceptionInfo *exception,
                           nlholo_error *error);

#endif
