/* The hologram task: images, scenes, a channel for each wavelength, images. */
#include <inttypes.h>
#include <xxhash.h>

#include "core/channel.h"
#include "core/error.h"
#include "core/hold.h"
#include "core/quality.h"
#include "core/text.h"
#include "scene/validation.h"

/* The least memory that a pixel takes on the CPU. */
enum { PLAIN_BYTES = 14, REFINED_BYTES = 56 };

typedef struct hologram {
    nlholo_options options;
    const nl_calibration *calibration;
    nl_scene scene;
    nl_score scores[NL_COLOURS];
} hologram;

static nlholo_output shape_of(const nlholo_options *options)
{
    return (nlholo_output){.width = options->size.width,
                           .height = options->size.height,
                           .channels = options->wavelength.count,
                           .bits = nl_container_bits(options->bits),
                           .palette = options->palette};
}

/* Leaves the images in the workspace's outlet. */
static bool make_channels(nl_job *job, void *context)
{
    hologram *h = context;
    nl_workspace *workspace = job->workspace;
    int images = nl_encoding_of(&h->options)->images;
    if (!nl_scene_mount(&h->scene, &workspace->easel, job->error) || !nl_job_lap(job, "mount") ||
        !nl_outlet_start(&workspace->outlet, workspace->device, shape_of(&h->options), images, job->error))
        return false;
    h->options.amplitude_scale.count = h->options.wavelength.count;
    for (int index = 0; index < h->options.wavelength.count; index++) {
        nl_channel channel = {0};
        if (!nl_make_channel(job, &h->scene, h->calibration, index, &channel))
            return false;
        for (int image = 0; image < images; image++)
            if (!nl_outlet_put(&workspace->outlet, workspace->device, image, index, channel.levels.images[image],
                               job->error))
                return false;
        h->options.amplitude_scale.of[index] = (float)channel.amplitude_scale;
        h->scores[index] = channel.score;
    }
    return nl_outlet_fetch(&workspace->outlet, workspace->device, job->error);
}

/* Identifies the amplitude and phase images of one scene. Light spreads over many rows, so every 16th suffices. */
static nl_text hash_pair(const nl_outlet *outlet)
{
    XXH64_hash_t hash = 0;
    for (int image = 0; image < outlet->count; image++) {
        nlholo_output output = nl_outlet_image(outlet, image);
        size_t row_bytes = nl_output_bytes(&output) / (size_t)output.height;
        for (size_t y = 0; y < (size_t)output.height; y += 16)
            hash = XXH3_64bits_withSeed((const char *)output.samples + y * row_bytes, row_bytes, hash);
    }
    return nl_print("%016" PRIx64, hash);
}

static bool write_images(nl_job *job, const hologram *h, size_t source)
{
    const nlholo_options *options = &h->options;
    const nl_encoding *encoding = nl_encoding_of(options);
    if (options->score || options->iterations > 0)
        nl_report_quality(job, options, h->scores);
    bool is_pair = encoding->images == 2;
    nl_text pair_hash = is_pair ? hash_pair(&job->workspace->outlet) : (nl_text){};
    for (int image = 0; image <= is_pair; image++) {
        nl_record record = nl_record_write(options, encoding->parts[image]);
        nl_record_calibration_hashes(&record, h->calibration, options);
        if (is_pair)
            nl_record_add(&record, NL_PAIR_KEY, pair_hash.text);
        if (options->score)
            nl_quality_record(&record, h->scores, options->wavelength.count);
        nlholo_output output = nl_outlet_image(&job->workspace->outlet, image);
        output.source = source;
        output.properties = record.properties;
        output.property_count = record.count;
        if (!job->host->write(job->host->context, &output, job->error))
            return false;
    }
    return nl_job_lap(job, "hand over");
}

static bool admit(nl_job *job, size_t scenes)
{
    const nlholo_options *options = job->options;
    return nl_job_admit(job, shape_of(options), scenes * (size_t)nl_encoding_of(options)->images,
                        options->iterations > 0 ? REFINED_BYTES : PLAIN_BYTES);
}

/* What can be refused for the whole list is, before any work. */
static bool start(nl_job *job, hologram *h, size_t *group)
{
    if (!nl_scene_group(&h->options, job->count, group, job->error) || !admit(job, job->count / *group))
        return false;
    for (size_t i = 0; h->options.scene != NL_SCENE_POINTS && i < job->count; i++)
        if (!nl_check_not_hologram(&job->inputs[i], job->error))
            return false;
    nl_engine_hurry(job->engine, job->backend, h->options.size);
    return nl_hold_for_job(job, &h->options);
}

bool nl_make_holograms(nl_job *job, const nl_calibration *calibration)
{
    hologram h = {*job->options, .calibration = calibration};
    size_t group = 0;
    bool done = start(job, &h, &group);
    for (size_t first = 0; done && first < job->count; first += group) {
        done = nl_scene_open(&h.scene, &h.options, job->inputs + first, group, job->host, job->error) &&
               nl_job_lap(job, "load") && nl_job_work(job, h.options.size, make_channels, &h) &&
               write_images(job, &h, first) && nl_job_advance(job, group);
        nl_scene_close(&h.scene);
    }
    nl_engine_wait(job->engine);
    return done;
}

/* Layers, and points at true scale, set their planes themselves. */
static bool plan_channels(nl_job *job, void *context)
{
    (void)context;
    const nlholo_options *options = job->options;
    nlholo_options copy = *options;
    nl_scene scene = {&copy, .sheets = 1, .rect = {0, 0, options->size.width, options->size.height}};
    bool known = options->scene != NL_SCENE_LAYERS && !options->given[NL_KEY_UNIT];
    for (int index = 0; known && index < options->wavelength.count; index++)
        if (!nl_plan_channel(job, &scene, index))
            return false;
    return true;
}

bool nlholo_engine_start(nlholo_engine *engine, const nlholo_recipe *recipe, const nlholo_host *host,
                         nlholo_device *device, nlholo_error *error)
{
    nl_job job = nl_job_of(engine, &recipe->options, NULL, 1, host, error);
    if (!admit(&job, 1) || !nl_job_work(&job, recipe->options.size, plan_channels, NULL))
        return false;
    snprintf(device->name, sizeof device->name, "%s", job.workspace->device->name);
    device->gpu_memory = job.workspace->device->memory;
    return true;
}
