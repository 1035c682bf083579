/* Pictures as linear light: read on the host, and then placed on the easel. */
#ifndef NL_PICTURE_H
#define NL_PICTURE_H

#include "scene/placement.h"

/* A channel is 0, 1 or 2 for red, green or blue, or this. */
enum { NL_LUMINANCE = NL_COLOURS };

/* The channel that the wavelength of this index takes. */
static inline int nl_channel_of(const nlholo_options *options, int index)
{
    return options->wavelength.count > 1 ? index : NL_LUMINANCE;
}

/* What each of red, green and blue counts for in a channel. */
const float *nl_channel_weights(int channel);

typedef struct nl_picture {
    const nlholo_input *input;
    int first_channel, channels; /* that are wanted */
    bool covers;                 /* and the cover too */
    float *light;                /* each of those parts in turn; NULL where the device will find them */
} nl_picture;

static inline size_t nl_picture_parts(const nl_picture *picture)
{
    return (size_t)picture->channels + picture->covers;
}

/* Sets `light`, which is for free(), after a failure too. */
bool nl_picture_read(nl_picture *picture, int threads, nlholo_error *error);

/* Writes what is visible of each part in turn, on the easel. This uses the picture's own light up. */
bool nl_picture_place(const nl_picture *picture, nl_placement placement, nl_easel *easel, float *placed,
                      nlholo_error *error);

/* Whether the picture is so large that its light must not be in memory all at once. */
bool nl_needs_bands(nl_picture picture, nl_placement placement);

/* For such a picture, replaces nl_picture_read and nl_picture_place, with the same result. */
bool nl_place_in_bands(nl_picture picture, nl_placement placement, int thread_count, nl_easel *easel, float *placed,
                       nlholo_error *error);

#endif
