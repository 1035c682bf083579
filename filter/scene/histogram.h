/* Grey images of whole numbers in memory, taken a level at a time and not a pixel at a time. */
#ifndef NL_HISTOGRAM_H
#define NL_HISTOGRAM_H

#include "nlholo.h"

typedef struct nl_histogram {
    int levels;
    uint32_t *counts; /* for free(); NULL for any other kind of image, or one too small to gain */
} nl_histogram;

bool nl_count_levels(const nlholo_image *image, int threads, nl_histogram *histogram, nlholo_error *error);

/* For an image that has a histogram: writes each pixel's entry of a table. */
void nl_look_up_levels(const nlholo_image *image, const uint32_t *table, int threads, uint16_t *entries);

#endif
