#include "refine/refine.h"

#include "refine/steering.h"

/* The share of the light that a phase's start keeps in the picture, where its wavefront is of mean brightness. */
static const double START_LIGHT = 0.8;

/* The rejected light of a double-phase hologram has the wavefront's phase, so that of a nearly black scene would come
   to four foci beside the image. Encoding the real part alone rejects plane waves instead, and costs a defocused twin
   image. That is done if the scene receives less than this fraction of the beam. */
static constexpr double MAX_REAL_PART_EFFICIENCY = 0.1;

/* The share of the light that spots are asked for, or they would give up two thirds of it for a slightly darker
   background. They get about half of that. */
static const double SPOT_LIGHT = 1.2;

/* Fringes start a little overdriven, since square ones are the brightest and carry the least noise. The step is large
   because only a small part of a pixel's change passes the stop. */
static const double BINARY_CONTRAST = 1.15;
static const float BINARY_STEP = 6;
static const float BINARY_MOMENTUM = 0.7F;
static const float LAST_SOFTNESS = 0.03F;

/* The first steps hold the replay to the steered phase too. Stray light is then gone before it can pin a vortex. */
enum { HELD_STEPS = 2 };

/* The scratch starts with the pace. What follows it stays aligned. */
enum { PACE_BYTES = (sizeof(nl_pace) + 255) / 256 * 256 };

/* A stop below this fraction of Nyquist blocks the corners of the band. */
static const double CORNER = 1.3;

/* The share of the light at Nyquist that misses the picture. */
static double escaping(const nl_target *target)
{
    nl_problem problem = target->problem;
    if (problem.stop > 0 && problem.stop < CORNER)
        return 1;
    double z = nl_plane_z(problem, nl_target_middle(target));
    double aside = fabs(z) * nl_drift(problem.optics, 0.5, 0.5);
    return 1 - fmax(1 - aside / problem.width, 0) * fmax(1 - aside / problem.height, 0);
}

/* Leaves it in viewer->back->field. */
static bool make_steered_wavefront(nl_judge judge, nlholo_error *error)
{
    const nl_target *target = judge.target;
    nl_emitters map = nl_emitters_of(target->spare, target->sharp.plane, target->peak);
    return nl_steer(target, judge.rows, error) && nl_wavefront_add(judge.viewer->back, map, target->used, error);
}

static bool run(const nl_refinement *job, nl_pass_kind kind, nl_descend_pass descend, nlholo_error *error)
{
    nl_device *device = job->judge.target->device;
    descend.panel = nl_viewer_panel(job->judge.viewer);
    nl_pace *pace = job->unknowns->data;
    descend.unknown = (float *)((char *)pace + PACE_BYTES);
    descend.velocity = descend.unknown + (size_t)descend.panel.width * (size_t)descend.panel.height;
    descend.carrier = job->carrier;
    nl_pass pass = {kind, descend.panel.width, descend.panel.height, .descend = descend, .pace = pace};
    return device->ops->pass(device, &pass, error);
}

/* A phase starts as a double-phase hologram, as far as its spare light can miss the picture. That leaves each pixel
   light to give or take, so that amplitude answers to a small change of phase, and descent is several times faster. */
static bool start(const nl_refinement *job, nlholo_error *error)
{
    const nl_target *target = job->judge.target;
    size_t pixels = (size_t)target->sheet.width * (size_t)target->sheet.height;
    nl_descend_pass first = {.from = job->start ? *job->start : job->judge.viewer->back->field, .hardness = 1};
    nl_totals totals;
    if (!nl_buffer_reserve(target->device, job->unknowns, PACE_BYTES + 2 * pixels * sizeof(float), error) ||
        (!job->start && !make_steered_wavefront(job->judge, error)) ||
        !nl_measure(target->device, job->judge.rows, first.from, &totals, error))
        return false;
    double to_mean = totals.seen > 0 ? sqrt((double)pixels / totals.seen) : 0;
    first.gain = (float)(to_mean * (job->binary ? BINARY_CONTRAST : sqrt(START_LIGHT)));
    if (job->judge.exposure > 0) /* grey fringes send a quarter of their amplitude into the picture */
        first.gain = (float)((job->binary ? 4 : 1) / job->judge.exposure);
    first.chequer = (float)escaping(target);
    first.is_real_part_only =
        job->is_nearly_black && first.gain * first.gain < MAX_REAL_PART_EFFICIENCY * to_mean * to_mean;
    return run(job, job->binary ? NL_PASS_START_BINARY : NL_PASS_START_PHASE, first, error);
}

/* Tables need a bound on what they are given. The gain hardly changes, so one is set far beyond it. */
static bool start_pace(const nl_refinement *job, float *most_gain, nlholo_error *error)
{
    const nl_target *target = job->judge.target;
    nl_field sheet = target->sheet;
    nl_totals totals;
    if (!nl_judge_measure(job->judge, &totals, error))
        return false;
    nl_pace pace = {.held = job->judge.exposure > 0 ? 1 / job->judge.exposure : 0,
                    .light = job->spots && !job->binary ? SPOT_LIGHT * sheet.width * sheet.height : 0,
                    .trust = 1};
    pace.gain = (float)nl_gain_for(&pace, totals);
    pace.most = *most_gain = fmaxf(2 * pace.gain, target->peak > 0 ? (float)nl_brightest_on(sheet) / target->peak : 0);
    return target->device->ops->upload(target->device, job->unknowns->data, sizeof pace, &pace, sizeof pace, 1, error);
}

static bool set_pace(const nl_refinement *job, bool afresh, bool last, nlholo_error *error)
{
    nl_device *device = job->judge.target->device;
    nl_pass subtotal = {NL_PASS_SUBTOTAL, NL_SUBTOTALS, 1,
                        .pacing = {job->judge.rows->data, job->judge.target->sheet.height, afresh, last},
                        .pace = job->unknowns->data};
    nl_pass pace = subtotal;
    pace.kind = NL_PASS_PACE;
    pace.width = 1;
    return device->ops->pass(device, &subtotal, error) && device->ops->pass(device, &pace, error);
}

/* Pixels may be grey at first, and are driven ever harder to on or off. The steps shrink nearly as fast, or a long run
   would have time to oscillate. */
static nl_descend_pass binary_step(int done, int steps)
{
    float hardened = (1 - LAST_SOFTNESS) * (float)done / (float)steps;
    return (nl_descend_pass){
        .momentum = BINARY_MOMENTUM, .step = BINARY_STEP * (1 - 0.9F * hardened), .hardness = 1 / (1 - hardened)};
}

/* Each step takes its exposure from the one before, so that a view is compared as soon as it is seen. */
bool nl_refine(const nl_refinement *job, nl_field *panel, nlholo_error *error)
{
    float most_gain = 0;
    if (!start(job, error) || !start_pace(job, &most_gain, error))
        return false;
    int held = job->start ? 0 : nl_min(HELD_STEPS, job->steps / 2);
    for (int done = 1; done <= job->steps; done++) {
        if (!nl_judge_pull(job->judge, done <= held, job->unknowns->data, most_gain, error) ||
            !set_pace(job, done <= held + 1, done == job->steps, error))
            return false;
        nl_descend_pass step = job->binary ? binary_step(done, job->steps) : (nl_descend_pass){0};
        step.from = job->judge.viewer->back->field;
        if (!run(job, job->binary ? NL_PASS_DESCEND_BINARY : NL_PASS_DESCEND_PHASE, step, error))
            return false;
    }
    *panel = job->judge.viewer->panel;
    return true;
}
