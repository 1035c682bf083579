/* Depth maps as planes. They are data: never colour-converted, and resampled only by nearest neighbour. */
#ifndef NL_DEPTH_H
#define NL_DEPTH_H

#include "scene/placement.h"

/* A map's plane at each visible pixel of its picture's placement, for free(). */
uint16_t *nl_depth_planes(const nlholo_input *depth, const nlholo_options *options, nl_placement placement,
                          const nlholo_host *host, nlholo_error *error);

#endif
