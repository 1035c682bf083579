/* Where a picture lies on the panel, and its resampling to there. */
#ifndef NL_PLACEMENT_H
#define NL_PLACEMENT_H

#include "core/options.h"
#include "scene/easel.h"

/* Along one axis, in panel pixels. */
typedef struct nl_extent {
    double start, length; /* of the whole picture, which may overhang the panel; whole numbers */
    int first, count;     /* of the part that is on the panel */
} nl_extent;

typedef struct nl_placement {
    nl_extent x, y;
} nl_placement;

nl_placement nl_place(nl_size picture, nl_size panel, int fit);

static inline nl_rect nl_visible_part(nl_placement placement)
{
    return (nl_rect){placement.x.first, placement.y.first, placement.x.count, placement.y.count};
}

/* Where the centre of visible pixel i falls in an image that has `pixels` along this axis. */
static inline double nl_source_position(nl_extent extent, int i, int pixels)
{
    return (extent.first + i + 0.5 - extent.start) / extent.length * pixels;
}

static inline bool nl_lies_as_it_is(nl_size picture, nl_placement placement)
{
    return placement.x.length == picture.width && placement.x.count == picture.width &&
           placement.y.length == picture.height && placement.y.count == picture.height;
}

/* Returns the number of rows of an image that the visible part depends on, and sets the first. */
int nl_find_source_rows(nl_placement placement, int image_height, int *first_row);

/* Writes the visible part of the placed picture. Both are on the easel, where `picture` starts at `first_row` of an
   image of `size`. At a scale of 1 it is copied. */
bool nl_resample(nl_easel *easel, const float *picture, nl_size size, int first_row, nl_placement placement,
                 float *placed, nlholo_error *error);

#endif
