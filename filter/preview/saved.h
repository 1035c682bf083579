/* Saved holograms in a list: which images belong together, their optics, and their levels. */
#ifndef NL_SAVED_H
#define NL_SAVED_H

#include "core/job.h"
#include "encode/encode.h"

typedef struct nl_saved {
    nlholo_options options;        /* the caller's, and then the file's */
    const char *name;              /* of its first image */
    size_t first, count;           /* of its images in the list */
    const nlholo_input *images[2]; /* in the encoding's order; NULL for an amplitude that is not to be shown */
    uint16_t *levels;              /* [image][channel][pixel], for an ideal panel, on the host */
    int tops[2][NL_COLOURS];       /* the highest level of each */
} nl_saved;

/* Reads the hologram that starts at an index of the job's list. After a failure too, `levels` is for free(). */
bool nl_saved_read(nl_job *job, size_t first, nl_saved *saved);

static inline size_t nl_saved_pixels(const nl_saved *saved)
{
    return nl_pixels_of(saved->options.size);
}

static inline uint16_t *nl_saved_levels(const nl_saved *saved, int image, int channel)
{
    return saved->levels + (size_t)(image * saved->options.wavelength.count + channel) * nl_saved_pixels(saved);
}

#endif
