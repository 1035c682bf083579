/* Finding the colour and the depth among the channels, layers and parts of an EXR file. */
#ifndef NL_MAGICK_EXR_CHANNELS_H
#define NL_MAGICK_EXR_CHANNELS_H

#include <openexr.h>

#include "nlholo.h"

enum { NL_EXR_ALPHA = 3, NL_NO_CHANNEL = -1 };

/* Red, green, blue and alpha, as indices into one part's channel list. Grey has the same index three times. */
typedef struct nl_exr_selection {
    int part;
    int channels[4];
    int rank; /* 0 where the file has no such channels */
    const char
        *names[2]; /* of the first channel, and of another with an equal rank or NULL; they last as the file does */
} nl_exr_selection;

/* The final image is preferred to a view layer's beauty pass, and that to any other pass. */
nl_exr_selection nl_select_exr_colour(exr_const_context_t file);
nl_exr_selection nl_select_exr_depth(exr_const_context_t file);

/* The part of a channel's name after the last dot. */
const char *nl_get_exr_component(const char *channel_name);

/* Whether the two names are equal up to that. */
bool nl_is_same_exr_layer(const char *a, const char *b);

#endif
