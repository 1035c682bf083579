/* Where the pixels of a stored image go when it is turned upright. */
#ifndef NL_MAGICK_ORIENTATION_H
#define NL_MAGICK_ORIENTATION_H

#include "magick/core.h"
#include "magick/list_request.h"

/* The stored pixel (x, y) has the index origin + x * x_step + y * y_step in the upright image. */
typedef struct nl_upright_layout {
    int width, height;
    ptrdiff_t origin, x_step, y_step;
} nl_upright_layout;

static inline bool nl_swaps_axes(int orientation)
{
    return orientation >= LeftTopOrientation;
}

static inline nl_upright_layout nl_get_upright_layout(nl_image_geometry stored)
{
    int orientation = stored.orientation;
    bool is_swapped = nl_swaps_axes(orientation);
    int width = is_swapped ? stored.height : stored.width;
    int height = is_swapped ? stored.width : stored.height;
    bool starts_right = orientation == TopRightOrientation || orientation == BottomRightOrientation ||
                        orientation == RightTopOrientation || orientation == RightBottomOrientation;
    bool starts_at_bottom = orientation == BottomRightOrientation || orientation == BottomLeftOrientation ||
                            orientation == RightBottomOrientation || orientation == LeftBottomOrientation;
    ptrdiff_t column_step = starts_right ? -1 : 1;
    ptrdiff_t row_step = starts_at_bottom ? -width : width;
    ptrdiff_t origin = (starts_right ? width - 1 : 0) + (starts_at_bottom ? (ptrdiff_t)(height - 1) * width : 0);
    return (nl_upright_layout){width, height, origin, is_swapped ? row_step : column_step,
                               is_swapped ? column_step : row_step};
}

#endif
