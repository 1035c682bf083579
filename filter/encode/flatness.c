#include "encode/flatness.h"

#include "core/host.h"
#include "core/rows.h"
#include "core/samples.h"
#include "core/text.h"

enum { MIN_WRAP_PIXELS = 8 };

typedef struct reading {
    nlholo_input image;
    int channel; /* -1 where it must be grey */
    float white;
    uint16_t *levels;
} reading;

static bool read_row(void *context, int y, const float *pixel, nlholo_error *error)
{
    const reading *job = context;
    uint16_t *row = job->levels + (size_t)y * (size_t)job->image.width;
    for (int x = 0; x < job->image.width; x++, pixel += nl_channels(&job->image)) {
        float v = pixel[job->channel < 0 ? 1 : job->channel];
        if (job->channel < 0 && !nl_is_grey(pixel))
            return NL_FAIL(error, NLHOLO_BAD_INPUT,
                           "the flatness image %s is in colour: for one wavelength give a grey one", job->image.name);
        if (!(v >= 0 && v <= 1))
            return NL_FAIL(error, NLHOLO_BAD_INPUT,
                           "the flatness image %s has samples outside 0 to 1: wrap it, and scale it so that 1 is 2 pi",
                           job->image.name);
        row[x] = (uint16_t)(int)nl_round(v * job->white);
    }
    return true;
}

static bool open_image(const nlholo_options *options, int channel, const nlholo_host *host, nlholo_input *image,
                       nlholo_error *error)
{
    nl_size size = options->size;
    if (!host->open_image(host->context, nl_path_for(options->flatness, channel, options->wavelength.count).text, image,
                          error))
        return false;
    if (image->width != size.width || image->height != size.height)
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "the flatness image %s is %dx%d, but the panel is %dx%d: give that panel's own, or correct size",
                       image->name, image->width, image->height, size.width, size.height);
    return !image->floating || !image->clipped ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "the flatness image %s holds floats, which this ImageMagick cuts off at 0 and 1: save it "
                   "wrapped, in 16 bits",
                   image->name);
}

static int find_max_level(const uint16_t *levels, nl_size size)
{
    int max_level = 0;
    for (size_t i = 0; i < nl_pixels_of(size); i++)
        max_level = nl_max(levels[i], max_level);
    return max_level;
}

/* A smooth correction that is wrapped jumps by nearly its whole range between some neighbours, and by little between
   nearly all the others. */
static bool is_wrapped(const uint16_t *levels, nl_size size, int max_level)
{
    size_t pixel_count = nl_pixels_of(size);
    size_t wrap_count = 0;
    size_t step_count = 0;
    for (size_t i = 0; i + (size_t)size.width + 1 < pixel_count; i++) {
        int across = (i + 1) % (size_t)size.width ? abs(levels[i + 1] - levels[i]) : 0;
        int jump = nl_max(across, abs(levels[i + (size_t)size.width] - levels[i]));
        wrap_count += 4 * jump > 3 * max_level;
        step_count += 4 * jump > max_level && 4 * jump <= 3 * max_level;
    }
    return wrap_count >= MIN_WRAP_PIXELS && 4 * step_count < wrap_count;
}

/* Makers store levels of 8 to 14 bits unscaled in 16-bit samples. Lowers `bits` to those of which 2^bits are 2 pi. */
static bool find_level_bits(const reading *job, nl_size size, int panel_bits, int *bits, nlholo_error *error)
{
    int max_level = find_max_level(job->levels, size);
    int used_bits = nl_max(ilogb(max_level | 1) + 1, 8);
    if (job->image.floating || *bits == 8 || max_level == 0 || used_bits > 14)
        return true;
    if (max_level >= 0.9 * (1 << used_bits) && is_wrapped(job->levels, size, max_level))
        *bits = nl_min(*bits, used_bits);
    else if (panel_bits > 8 && used_bits <= panel_bits)
        *bits = nl_min(*bits, panel_bits);
    else if (*bits == 16 && used_bits <= 12)
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "the flatness image %s has 16-bit samples, but none above %d, so the level that is 2 pi is "
                       "unknown: scale it so that 65536 is, as with -evaluate multiply %d if %d is. If 65536 is "
                       "already, add 50%% to it",
                       job->image.name, max_level, 1 << (16 - used_bits), 1 << used_bits);
    return true;
}

/* Some makers' programs also save the correction after scaling it to the panel's two-pi. */
static bool check_not_scaled(const reading *job, nl_size size, double two_pi, int bits, nlholo_error *error)
{
    int max_level = find_max_level(job->levels, size);
    return two_pi >= 0.97 * (1 << bits) || fabs(max_level + 0.5 - two_pi) > 0.01 * two_pi + 1 ||
           !is_wrapped(job->levels, size, max_level) ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "the flatness image %s wraps at level %d, so it is already scaled to two-pi: stretch it so that %d "
                   "is 2 pi, or give the maker's unscaled image",
                   job->image.name, max_level + 1, 1 << bits);
}

bool nl_flatness_read(const nlholo_options *options, int channel, nl_slm_levels slm, const nlholo_host *host,
                      nlholo_input *image, uint16_t *levels, int *bits, nlholo_error *error)
{
    int channels = options->wavelength.count;
    if (channel < nl_path_count(options->flatness, channels) && !open_image(options, channel, host, image, error))
        return false;
    reading job = {*image, .channel = channels > 1 ? channel : -1};
    *bits = job.image.floating ? 16 : nl_sample_bits(image, 16);
    job.white = (float)((1 << *bits) - !job.image.floating);
    job.levels = levels;
    return nl_read_rows(&job.image, true, host->threads, read_row, &job, error) &&
           find_level_bits(&job, options->size, slm.bits, bits, error) &&
           check_not_scaled(&job, options->size, slm.two_pi, *bits, error);
}
