/* The image that corrects a panel's flatness. */
#ifndef NL_FLATNESS_H
#define NL_FLATNESS_H

#include "core/options.h"

/* The panel's own levels. */
typedef struct nl_slm_levels {
    int bits;
    double two_pi;
} nl_slm_levels;

/* Reads a channel's levels, of which 2^bits make a turn. Channels come in order, and `image` keeps the file that they
   may share. */
bool nl_flatness_read(const nlholo_options *options, int channel, nl_slm_levels slm, const nlholo_host *host,
                      nlholo_input *image, uint16_t *levels, int *bits, nlholo_error *error);

#endif
