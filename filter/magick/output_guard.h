/* Refuses to write a hologram in a format that would change its levels. */
#ifndef NL_MAGICK_OUTPUT_GUARD_H
#define NL_MAGICK_OUTPUT_GUARD_H

#include "magick/core.h"

/* Wraps the encoder of every format in which the process may write these holograms. The calling module has to stay
   loaded from then on. */
void nl_guard_output_formats(const Image *holograms);

#endif
