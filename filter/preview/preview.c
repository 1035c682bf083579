/* The preview task: saved samples, replay, pictures. */
#include "core/error.h"
#include "core/system.h"
#include "passes/run.h"
#include "preview/render.h"
#include "preview/saved.h"

static const double MID_GREY = 0.18;

/* The least memory that a pixel takes on the CPU. */
enum { REPLAY_BYTES = 30 };

/* A sweep plays in about this many hundredths of a second, within what viewers show of a frame's delay. */
enum { SWEEP_TIME = 300, LEAST_DELAY = 4, LONGEST_DELAY = 50 };

typedef struct previewing {
    nl_job *job;
    const nl_saved *saved;
    nlholo_output shape;
    nl_values gains;
    int frame;
    const nl_workspace *prepared; /* that has the plans and the levels */
} previewing;

static bool write_picture(nl_job *job, const nl_saved *saved, nlholo_output picture)
{
    picture.source = saved->first;
    return job->host->write(job->host->context, &picture, job->error) && nl_job_lap(job, "render");
}

static bool show_phase(nl_job *job, const nl_saved *saved)
{
    int image = nl_last_image(&saved->options);
    bool done = true;
    for (int channel = 0; done && channel < saved->options.wavelength.count; channel++) {
        nlholo_output picture = {0};
        uint8_t *samples = nl_render_phase(nl_saved_levels(saved, image, channel), saved->tops[image][channel],
                                           saved->options.size, job->host->threads, &picture, job->error);
        picture.samples = samples;
        done = samples && write_picture(job, saved, picture);
        free(samples);
    }
    return done;
}

static bool prepare(nl_job *job, const nl_saved *saved)
{
    const nlholo_options *options = &saved->options;
    int channels = options->wavelength.count;
    size_t bytes = (size_t)(nl_encoding_of(options)->images * channels) * nl_saved_pixels(saved) * sizeof(uint16_t);
    nl_workspace *workspace = job->workspace;
    for (int channel = 0; channel < channels; channel++) {
        nl_viewing viewing = {.optics = nl_optics_of(options, channel),
                              .stop = options->filter,
                              .width = options->size.width,
                              .height = options->size.height,
                              .first_z = options->focus.from,
                              .last_z = options->focus.to,
                              .count = options->focus.count};
        if (!nl_replay_prepare(&workspace->plans[channel].replay, workspace->device, viewing, job->error))
            return false;
    }
    return nl_buffer_upload(workspace->device, &workspace->levels, saved->levels, bytes, job->error) &&
           nl_job_lap(job, "plan");
}

static bool replay(const previewing *p, int channel)
{
    const nl_saved *saved = p->saved;
    nl_workspace *workspace = p->job->workspace;
    const nl_replay *plan = &workspace->plans[channel].replay;
    nl_levels levels = {&saved->options, channel, .tops = {saved->tops[0][channel], saved->tops[1][channel]}};
    for (int image = 0; image < nl_encoding_of(&saved->options)->images; image++)
        levels.images[image] =
            (uint16_t *)workspace->levels.data + (nl_saved_levels(saved, image, channel) - saved->levels);
    return nl_transmit(workspace->device, &levels, plan->propagator.hop->input, p->job->error) &&
           nl_propagate(&plan->propagator, p->frame, true, true, p->job->error) && nl_job_lap(p->job, "replay");
}

/* Adds the gain that makes a channel's latest replay mid-grey on average. */
static bool add_even_gain(previewing *p, int channel)
{
    nl_workspace *workspace = p->job->workspace;
    nl_field seen = workspace->plans[channel].replay.propagator.hop->output;
    nl_totals light;
    if (!nl_measure(workspace->device, &workspace->rows, seen, &light, p->job->error))
        return false;
    p->gains.count = channel + 1;
    p->gains.of[channel] = light.seen > 0 ? sqrt(MID_GREY * seen.width * seen.height / light.seen) : 0;
    return true;
}

static bool render(const previewing *p, int channel)
{
    nl_workspace *workspace = p->job->workspace;
    nl_device *device = workspace->device;
    nl_field seen = workspace->plans[channel].replay.propagator.hop->output;
    if (!nl_buffer_reserve(device, &workspace->rendered, nl_saved_pixels(p->saved) * sizeof(uint16_t), p->job->error))
        return false;
    nl_pass pass = {NL_PASS_RENDER, seen.width, seen.height,
                    .quantise = {seen, (float)nl_value_for(p->gains, channel), .levels = workspace->rendered.data}};
    return device->ops->pass(device, &pass, p->job->error) &&
           nl_outlet_put(&workspace->outlet, device, 0, channel, pass.quantise.levels, p->job->error);
}

/* Leaves it in the workspace's outlet. */
static bool render_frame(nl_job *job, void *context)
{
    previewing *p = context;
    const nlholo_options *options = &p->saved->options;
    nl_workspace *workspace = job->workspace;
    if ((p->prepared != workspace && !prepare(job, p->saved)) ||
        !nl_outlet_start(&workspace->outlet, workspace->device, p->shape, 1, job->error))
        return false;
    p->prepared = workspace;
    for (int channel = 0; channel < p->shape.channels; channel++) {
        bool unexposed = p->frame == 0 && !options->given[NL_KEY_AMPLITUDE_SCALE];
        if (!replay(p, channel) || (unexposed && !add_even_gain(p, channel)) || !render(p, channel))
            return false;
    }
    return nl_outlet_fetch(&workspace->outlet, workspace->device, job->error);
}

static bool show_light(nl_job *job, const nl_saved *saved)
{
    const nlholo_options *options = &saved->options;
    int frames = options->focus.count;
    nlholo_output picture = {.width = options->size.width,
                             .height = options->size.height,
                             .channels = options->wavelength.count,
                             .bits = 8,
                             .delay = frames > 1 ? nl_clamp(SWEEP_TIME / frames, LEAST_DELAY, LONGEST_DELAY) : 0};
    if (!nl_job_admit(job, picture, (size_t)frames, REPLAY_BYTES))
        return false;
    previewing p = {job, saved, picture, .gains = options->amplitude_scale};
    bool done = true;
    for (; done && p.frame < frames; p.frame++)
        done = nl_job_work(job, options->size, render_frame, &p) &&
               write_picture(job, saved, nl_outlet_image(&job->workspace->outlet, 0));
    return done;
}

bool nl_make_previews(nl_job *job)
{
    nl_saved saved = {0};
    bool done = true;
    for (size_t first = 0; done && first < job->count; first += saved.count) {
        done = nl_saved_read(job, first, &saved) &&
               (saved.options.show == NL_SHOW_PHASE ? show_phase(job, &saved) : show_light(job, &saved)) &&
               nl_job_advance(job, saved.count);
        free(saved.levels);
    }
    return done;
}
