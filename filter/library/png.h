/* The PNG writer: plain grey or RGB, the image's properties and nothing else, so equal images give equal bytes. */
#ifndef NL_PNG_H
#define NL_PNG_H

#include "nlholo.h"

typedef bool nl_sink(void *context, const void *bytes, size_t count);

bool nl_png_check(const nlholo_image *image, nlholo_error *error);

/* For an image that passes that check. */
bool nlholo_png_write(const nlholo_image *image, nl_sink *sink, void *context, nlholo_error *error);

#endif
