#include "core/error.h"
#include "core/rows.h"
#include "encode/encode.h"

typedef struct decoding {
    const nlholo_input *image;
    int channels, bits;
    float white; /* the level of a sample of 1 */
    uint16_t *levels;
} decoding;

static bool decode_row(void *context, int y, const float *samples, nlholo_error *error)
{
    const decoding *job = context;
    size_t width = (size_t)job->image->width;
    size_t pixels = width * (size_t)job->image->height;
    uint16_t *row = job->levels + (size_t)y * width;
    for (size_t x = 0; x < width; x++, samples += nl_channels(job->image)) {
        if (job->channels == 1 && !nl_is_grey(samples))
            return NL_FAIL(error, NLHOLO_BAD_INPUT,
                           "%s is in colour: for a colour hologram give three wavelengths, and for a picture run "
                           "nlholo on it first",
                           job->image->name);
        for (int channel = 0; channel < job->channels; channel++) {
            float level = nl_round(samples[job->channels == 1 ? 1 : channel] * job->white);
            if (!(level >= 0 && level < (float)(1 << job->bits)))
                return NL_FAIL(error, NLHOLO_BAD_INPUT, "%s has a level of %g, which bits=%d cannot hold: correct bits",
                               job->image->name, level, job->bits);
            row[(size_t)channel * pixels + x] = (uint16_t)level;
        }
    }
    return true;
}

bool nl_decode(const nlholo_input *image, int channels, int bits, int threads, uint16_t *levels, int *top,
               nlholo_error *error)
{
    /* Only 9 to 15 bits speak for themselves. */
    int depth = nl_sample_bits(image, 16);
    int container = bits == 0 || depth % 8 != 0 ? depth : nl_container_bits(bits);
    decoding job = {image, channels, bits ? bits : depth, (float)((1 << container) - 1), NULL};
    job.levels = levels;
    *top = (1 << job.bits) - 1;
    return nl_read_rows(image, true, threads, decode_row, &job, error);
}
