#include "preview/saved.h"

#include <string.h>

#include "core/error.h"
#include "core/system.h"
#include "encode/calibration.h"

enum { LEAST_TELLING_PIXELS = 1024 };

static bool pair_up(const nl_job *job, nl_saved *saved)
{
    const nlholo_input *image = &job->inputs[saved->first];
    bool has_next = saved->first + 1 < job->count;
    bool phase_first = nl_record_says(image, NL_PART_PHASE);
    bool only_phase = saved->options.show == NL_SHOW_PHASE;
    const nlholo_input *amplitude = image + phase_first;
    const nlholo_input *phase = image + !phase_first;
    bool lone = only_phase && phase_first && !(has_next && nl_record_says(amplitude, NL_PART_AMPLITUDE));
    if (!lone && (!has_next || nl_record_says(amplitude, NL_PART_PHASE) || nl_record_says(phase, NL_PART_AMPLITUDE)))
        return NL_FAIL(job->error, NLHOLO_BAD_INPUT,
                       "%s is half of a complex hologram: give the amplitude image and then the phase image",
                       image->name);
    saved->count = lone ? 1 : 2;
    saved->images[0] = only_phase ? NULL : amplitude;
    saved->images[1] = phase;
    return lone || nl_check_same_job(amplitude, phase, job->error);
}

static bool find_images(const nl_job *job, nl_saved *saved)
{
    const nl_encoding *encoding = nl_encoding_of(&saved->options);
    const nlholo_input *image = &job->inputs[saved->first];
    if (encoding->images == 2)
        return pair_up(job, saved);
    saved->count = 1;
    saved->images[0] = image;
    if (encoding->parts[0] == NL_PART_PHASE)
        return !nl_record_says(image, NL_PART_AMPLITUDE) ||
               NL_FAIL(job->error, NLHOLO_BAD_INPUT, "%s holds amplitude, and not phase: leave encode out",
                       image->name);
    return saved->options.show != NL_SHOW_PHASE ||
           NL_FAIL(job->error, NLHOLO_BAD_OPTION,
                   "%s holds amplitude, so it has no phase to show: look at the file itself", image->name);
}

static bool has_size(const nlholo_input *image, nl_size size, nlholo_error *error)
{
    if (image->width > NL_MAX_SIDE || image->height > NL_MAX_SIDE)
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "%s is %dx%d, and a panel has at most %d pixels a side: crop it",
                       image->name, image->width, image->height, NL_MAX_SIDE);
    return (image->width == size.width && image->height == size.height) ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s is %dx%d, but its panel is %dx%d, and resizing ruins a hologram: use the original, or for a "
                   "crop give size=%dx%d",
                   image->name, image->width, image->height, size.width, size.height, image->width, image->height);
}

/* What the image itself records, whatever the caller gave. A damaged property ends the reading. */
static nlholo_options recorded_in(const nlholo_input *image)
{
    nlholo_options file = {.task = NLHOLO_PREVIEW, .given = {[NL_KEY_RESPONSE] = true, [NL_KEY_FLATNESS] = true}};
    nlholo_error ignored;
    nl_record_read(image, &file, &ignored);
    return file;
}

/* One channel of a colour hologram still records all three. Its wavelength says which value is its own. */
static void pick_own(const nlholo_options *file, nl_values recorded, const nlholo_options *options, nl_values *values)
{
    if (options->wavelength.count > 1 || values->count < 2 || recorded.count < 2)
        return;
    for (int i = 0; i < file->wavelength.count; i++)
        if (fabs(file->wavelength.of[i] / options->wavelength.of[0] - 1) < 1e-9)
            *values = (nl_values){{recorded.of[i]}, 1, {recorded.in_pi[i]}};
}

/* Three wavelengths can have the same levels on a tiny panel, at no distance, or for a black picture. Any other
   grey image has lost its colours. */
static bool has_all_colours(const nl_saved *saved, const nlholo_options *file, nlholo_error *error)
{
    const nlholo_options *options = &saved->options;
    int image = nl_last_image(options);
    size_t pixels = nl_saved_pixels(saved);
    nl_span distance = file->given[NL_KEY_DISTANCE] ? file->distance : options->distance;
    const uint16_t *levels = nl_saved_levels(saved, image, 0);
    if (options->wavelength.of[0] == nl_value_for(options->wavelength, 2) || pixels < LEAST_TELLING_PIXELS ||
        distance.from + distance.to == 0 || (file->amplitude_scale.count > 1 && file->amplitude_scale.of[0] == 0))
        return true;
    return memcmp(levels, levels + pixels, 2 * pixels * sizeof *levels) != 0 ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s is grey. For one channel of a colour hologram, give its own wavelength. If the three were saved "
                   "as grey, as PGM does, they are lost: save them as PNG, PPM or TIFF",
                   saved->name);
}

static bool settle(const nl_job *job, const nlholo_options *file, nl_saved *saved)
{
    const nlholo_input *image = &job->inputs[saved->first];
    nlholo_options *options = &saved->options;
    if (!nl_options_take_geometry(options, job->error) || !nl_record_read(image, options, job->error))
        return false;
    pick_own(file, file->amplitude_scale, options, &options->amplitude_scale);
    pick_own(file, file->two_pi, options, &options->two_pi);
    pick_own(file, file->invert, options, &options->invert);
    if (!nl_options_settle(options, job->error) || !nl_encoding_settle(options, job->error))
        return false;
    if (!options->given[NL_KEY_SIZE])
        options->size = (nl_size){image->width, image->height};
    if (options->show == NL_SHOW_PHASE || options->given[NL_KEY_FOCUS])
        return true;
    double middle = (options->distance.from + options->distance.to) / 2;
    options->focus = (nl_focus){middle, middle, 1};
    return options->given[NL_KEY_DISTANCE] ||
           NL_FAIL(job->error, NLHOLO_BAD_INPUT,
                   "%s does not record its optics: give distance=, and pitch=, wavelength= and encode= if they are not "
                   "the defaults. If it is a picture, run nlholo on it first",
                   image->name);
}

static bool undo_calibration(const nl_job *job, nl_saved *saved)
{
    nlholo_options *options = &saved->options;
    int image = nl_last_image(options);
    options->bits = ilogb(saved->tops[image][0] + 1);
    nl_calibration calibration;
    bool done = nl_calibration_open(&calibration, options, job->host, job->error) &&
                nl_check_calibration_hashes(&job->inputs[saved->first], &calibration, options, job->error);
    for (int channel = 0; done && channel < options->wavelength.count; channel++)
        done = nl_calibration_undo(&calibration, channel, nl_saved_pixels(saved), saved->name,
                                   nl_saved_levels(saved, image, channel), &saved->tops[image][channel], job->error);
    nl_calibration_free(&calibration);
    return done;
}

bool nl_saved_read(nl_job *job, size_t first, nl_saved *saved)
{
    *saved = (nl_saved){.options = *job->options, .name = job->inputs[first].name, .first = first};
    nlholo_options file = recorded_in(&job->inputs[first]);
    if (!settle(job, &file, saved) || !find_images(job, saved))
        return false;
    int images = nl_encoding_of(&saved->options)->images;
    int channels = saved->options.wavelength.count;
    for (int i = 0; i < images; i++)
        if (saved->images[i] && !has_size(saved->images[i], saved->options.size, job->error))
            return false;
    saved->levels = nl_alloc((size_t)(images * channels) * nl_saved_pixels(saved) * sizeof(uint16_t), job->error);
    bool done = saved->levels != NULL;
    for (int i = 0; done && i < images; i++) {
        done = !saved->images[i] || nl_decode(saved->images[i], channels, saved->options.bits, job->host->threads,
                                              nl_saved_levels(saved, i, 0), saved->tops[i], job->error);
        saved->tops[i][1] = saved->tops[i][2] = saved->tops[i][0];
    }
    return done && has_all_colours(saved, &file, job->error) && undo_calibration(job, saved) &&
           nl_job_lap(job, "decode") && nl_job_advance(job, saved->count);
}
