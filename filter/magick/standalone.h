/* MagickCore in a program of our own. */
#ifndef NL_MAGICK_STANDALONE_H
#define NL_MAGICK_STANDALONE_H

#include "magick/decoded.h"

/* What tells one ImageMagick from another, to a filter. */
typedef struct nl_magick_build {
    int major, quantum;
    bool hdri;
    char release[32];
} nl_magick_build;

/* The one that nlholo was built for. */
nl_magick_build nl_magick_built_for(void);

/* For one thread. */
void nl_magick_start(void);

/* Returns when the process may allocate about this much memory. */
typedef void nl_memory_reserver(size_t bytes);

/* Decodes a file, whose name means nothing to ImageMagick but for its extension. Only layers may be several images.
   Unless it is NULL, `reserve_memory` is called once, before any pixels are decoded. After a failure too, `decoded` is
   to be freed. */
bool nl_magick_read(const char *path, nl_list_request request, nl_memory_reserver *reserve_memory, nl_decoded *decoded,
                    nlholo_error *error);

#endif
