/* Images in memory. */
#ifndef NL_IMAGE_H
#define NL_IMAGE_H

#include <string.h>

#include "core/samples.h"
#include "nlholo.h"

static inline size_t nl_sample_bytes(nlholo_type type)
{
    return (size_t)1 << type;
}

static inline size_t nl_row_bytes(const nlholo_image *image)
{
    return (size_t)image->width * (size_t)image->channels * nl_sample_bytes(image->type);
}

/* Of an image whose rows have no gaps. */
static inline size_t nl_image_bytes(const nlholo_image *image)
{
    return nl_row_bytes(image) * (size_t)image->height;
}

static inline ptrdiff_t nl_image_stride(const nlholo_image *image)
{
    return image->stride ? image->stride : (ptrdiff_t)nl_row_bytes(image);
}

static inline const void *nl_image_row(const nlholo_image *image, int y)
{
    return (const char *)image->samples + y * nl_image_stride(image);
}

/* A division, and no product, gives the very float that a level read from a file has. */
static inline float nl_share_of_level(int level, int white)
{
    return (float)level / (float)white;
}

static inline bool nl_to_level(float share, int white, int *level)
{
    *level = (int)nl_lesser(nl_greater(share * (float)white + 0.5F, 0), (float)white);
    return nl_share_of_level(*level, white) == share;
}

/* From floats with 1 for white. Returns whether nothing was lost. */
static inline bool nl_narrow_samples(const float *restrict shares, size_t count, nlholo_type type,
                                     void *restrict samples)
{
    int exact = 1;
    int level = 0;
    if (type == NLHOLO_FLOAT)
        memcpy(samples, shares, count * sizeof *shares);
    for (size_t i = 0; type == NLHOLO_UINT8 && i < count; i++) {
        exact &= nl_to_level(shares[i], UINT8_MAX, &level);
        ((uint8_t *)samples)[i] = (uint8_t)level;
    }
    for (size_t i = 0; type == NLHOLO_UINT16 && i < count; i++) {
        exact &= nl_to_level(shares[i], UINT16_MAX, &level);
        ((uint16_t *)samples)[i] = (uint16_t)level;
    }
    return exact;
}

/* So many rows, as floats, stay in the cache. */
static inline int nl_band_rows(const nlholo_image *image)
{
    return 1 + (1 << 15) / image->width / image->channels;
}

bool nl_image_check(const nlholo_image *image, nlholo_error *error);

/* A row as RGB, or as RGBA where it has alpha, with 1 for white. */
void nl_image_expand(const nlholo_image *image, int y, float *samples);

#endif
