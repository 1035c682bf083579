#include "scene/histogram.h"

#include <stdatomic.h>

#include "core/image.h"
#include "core/system.h"

enum { RUN = 8, BAND = 16 }; /* pixels, and rows for one task */

typedef struct counting {
    const nlholo_image *image;
    size_t levels;
    int parts;        /* of the rows, each with counts of its own */
    uint32_t *counts; /* [part][level] */
    atomic_bool coloured;
} counting;

NL_INLINE unsigned level_at(const void *row, nlholo_type type, size_t index)
{
    return type == NLHOLO_UINT8 ? ((const uint8_t *)row)[index] : ((const uint16_t *)row)[index];
}

/* Runs are counted whole, or each count would wait for the one before. Returns whether the row is grey. */
NL_INLINE bool count_row(const void *row, nlholo_type type, size_t width, size_t channels, uint32_t *counts)
{
    unsigned differences = 0;
    for (size_t x = 0; channels > 1 && x < width; x++)
        differences |= (level_at(row, type, 3 * x) ^ level_at(row, type, 3 * x + 1)) |
                       (level_at(row, type, 3 * x) ^ level_at(row, type, 3 * x + 2));
    size_t x = 0;
    size_t bytes = channels * nl_sample_bytes(type);
    for (; x + RUN < width; x += RUN) {
        const char *first = (const char *)row + x * bytes;
        if (memcmp(first, first + bytes, RUN * bytes) == 0)
            counts[level_at(row, type, x * channels)] += RUN;
        else
            for (size_t i = x; i < x + RUN; i++)
                counts[level_at(row, type, i * channels)]++;
    }
    for (; x < width; x++)
        counts[level_at(row, type, x * channels)]++;
    return differences == 0;
}

static void count_part(void *context, int part, int worker)
{
    (void)worker;
    counting *job = context;
    nlholo_image image = *job->image;
    uint32_t *counts = job->counts + (size_t)part * job->levels;
    int rows = nl_ceil_div(image.height, job->parts);
    for (int y = part * rows; y < nl_min((part + 1) * rows, image.height) && !job->coloured; y++) {
        const void *row = nl_image_row(&image, y);
        bool bytes = image.type == NLHOLO_UINT8 && image.channels == 1; /* a loop of their own is faster */
        if (!(bytes ? count_row(row, NLHOLO_UINT8, (size_t)image.width, 1, counts)
                    : count_row(row, image.type, (size_t)image.width, (size_t)image.channels, counts)))
            job->coloured = true;
    }
}

bool nl_count_levels(const nlholo_image *image, int threads, nl_histogram *histogram, nlholo_error *error)
{
    size_t levels = image->type == NLHOLO_UINT8 ? UINT8_MAX + 1 : UINT16_MAX + 1;
    double pixels = (double)image->width * image->height;
    counting job = {image, levels, .parts = (int)fmin(threads, pixels / (double)levels)};
    *histogram = (nl_histogram){(int)levels, NULL};
    if (image->type == NLHOLO_FLOAT || image->channels % 2 == 0 || job.parts == 0 || pixels > UINT32_MAX)
        return true;
    job.counts = nl_calloc((size_t)job.parts * levels, sizeof *job.counts, error);
    if (!job.counts)
        return false;
    nl_parallel(threads, job.parts, count_part, &job);
    for (size_t part = 1; part < (size_t)job.parts; part++)
        for (size_t level = 0; level < levels; level++)
            job.counts[level] += job.counts[part * levels + level];
    if (job.coloured)
        free(job.counts);
    else
        histogram->counts = job.counts;
    return true;
}

typedef struct looking {
    const nlholo_image *image;
    const uint32_t *table;
    uint16_t *entries;
} looking;

static void look_up_band(void *context, int band, int worker)
{
    (void)worker;
    looking job = *(const looking *)context;
    nlholo_image image = *job.image;
    for (int y = band * BAND; y < nl_min((band + 1) * BAND, image.height); y++) {
        const void *row = nl_image_row(&image, y);
        uint16_t *entries = job.entries + (size_t)y * (size_t)image.width;
        for (size_t x = 0; x < (size_t)image.width; x++)
            entries[x] = (uint16_t)job.table[level_at(row, image.type, x * (size_t)image.channels)];
    }
}

void nl_look_up_levels(const nlholo_image *image, const uint32_t *table, int threads, uint16_t *entries)
{
    looking job = {image, table, NULL};
    job.entries = entries;
    nl_parallel(threads, nl_ceil_div(image->height, BAND), look_up_band, &job);
}
