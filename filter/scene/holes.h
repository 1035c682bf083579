/* Giving a plane to the pixels of a map that have none. At least one pixel must have one. */
#ifndef NL_HOLES_H
#define NL_HOLES_H

#include "core/options.h"

enum { NL_HOLE = UINT16_MAX };

/* Each hole takes the farther of the planes at its rim: a sensor's holes are shadows, cast on the background. */
bool nl_fill_holes(uint16_t *planes, nl_size size, bool last_is_nearest, int threads, nlholo_error *error);

#endif
