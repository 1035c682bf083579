/* Reading the caller's images, a band of rows at a time. */
#ifndef NL_ROWS_H
#define NL_ROWS_H

#include "core/image.h"
#include "core/samples.h"
#include "hosts.h"

typedef bool nl_row_reader(void *context, int y, const float *samples, nlholo_error *error);

/* Passes every row to `reader`, on several threads. `raw` is as for nlholo_input.read. */
bool nl_read_rows(const nlholo_input *image, bool raw, int threads, nl_row_reader *reader, void *context,
                  nlholo_error *error);

/* Consecutive rows of an image, as an image of their own. */
typedef struct nl_row_range {
    nlholo_input input;
    nlholo_image memory;
    const nlholo_input *whole;
    int first_row;
} nl_row_range;

/* The result is part of `range`, and has no properties. */
const nlholo_input *nl_select_rows(nl_row_range *range, const nlholo_input *image, int first_row, int row_count);

static inline int nl_channels(const nlholo_input *image)
{
    return image->alpha ? 4 : 3;
}

/* Writers store few-level images in fewer bits, with the same shades, so there are never under 8. */
static inline int nl_sample_bits(const nlholo_input *image, int most)
{
    return nl_clamp(image->bits, 8, most);
}

/* Lossy formats leave grey a few levels off. */
static inline bool nl_is_grey(const float *pixel)
{
    return !(fabsf(pixel[0] - pixel[1]) + fabsf(pixel[2] - pixel[1]) > 6.5F / 255);
}

#endif
