/* The pages, frames and layers of a file, as a viewer shows them. */
#ifndef NL_MAGICK_FRAMES_H
#define NL_MAGICK_FRAMES_H

#include "magick/core.h"

/* Returns a new list, or NULL. It has no thumbnails, and each frame of an animation is whole. With `as_layers` it has
   the visible layers of a document, each on the canvas, and otherwise the document's composite. */
Image *nl_resolve_frames(const Image *images, bool as_layers, ExceptionInfo *exception, nlholo_error *error);

#endif
