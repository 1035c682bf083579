/* A hologram's phase as a picture for the eye. */
#ifndef NL_RENDER_H
#define NL_RENDER_H

#include "core/options.h"
#include "core/samples.h"

/* Phase levels on a cyclic colour map, with a legend underneath. Returns samples for free(), and describes them. */
uint8_t *nl_render_phase(const uint16_t *levels, int top, nl_size size, int threads, nlholo_output *picture,
                         nlholo_error *error);

#endif
