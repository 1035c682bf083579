/* Whether an encoder keeps a hologram's levels. */
#ifndef NL_MAGICK_LOSSLESS_H
#define NL_MAGICK_LOSSLESS_H

#include "magick/core.h"

/* A format's own functions. They are called directly, since WriteImage holds a lock on some formats. */
typedef struct nl_encoder {
    char name[32];
    EncodeImageHandler *encode;
    DecodeImageHandler *decode; /* NULL for none */
    bool needs_seeking;
} nl_encoder;

/* False for a hologram whose depth has been lowered, as by -depth, which may have changed its levels already. */
bool nl_has_enough_depth(const Image *image, ExceptionInfo *exception);

/* These take the images that an encoder would: `image`, and with info->adjoin those after it. */

/* True where none is a hologram. Unless the format is known to be exact, the images are encoded, decoded and compared.
 */
bool nl_is_lossless(const nl_encoder *encoder, const ImageInfo *info, const Image *image);

/* `path` has the size of an image's file name. After a failure too, it is for RelinquishUniqueFileResource. */
bool nl_encode_to_temporary_file(const nl_encoder *encoder, const ImageInfo *info, const Image *image, char *path,
                                 ExceptionInfo *exception);

#endif
