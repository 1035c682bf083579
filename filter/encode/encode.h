/* A wavefront as the grey levels of one or two images, and what a panel makes of those. */
#ifndef NL_ENCODE_H
#define NL_ENCODE_H

#include "encode/encoding.h"

/* One channel of a hologram, in device memory. */
typedef struct nl_levels {
    const nlholo_options *options; /* settled */
    int channel;
    uint16_t *images[2]; /* in the encoding's order */
    int tops[2];         /* the highest level of each, on an ideal panel */
    nl_curve curve;      /* unless that is ideal, the last image holds its drives */
    uint16_t *spare;     /* and this is room for one more */
} nl_levels;

/* `peak` is the amplitude that gets the panel's full range, where the encoding keeps amplitude. */
bool nl_encode(nl_device *device, nl_field wavefront, double peak, const nl_levels *levels, nlholo_error *error);

/* The light just past the panel, seen along the carrier. */
bool nl_transmit(nl_device *device, const nl_levels *levels, nl_field field, nlholo_error *error);

/* Reads a saved image's levels to the host, a channel after another, and sets the highest that it could hold. With
   `bits` of 0, every level of the image's own depth is in use. */
bool nl_decode(const nlholo_input *image, int channels, int bits, int threads, uint16_t *levels, int *top,
               nlholo_error *error);

#endif
