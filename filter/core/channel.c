#include "core/channel.h"

#include "core/error.h"
#include "core/exposure.h"
#include "core/system.h"
#include "core/text.h"
#include "scene/validation.h"

/* Layers pass through memory this much at a time, so that any number of them fits. */
static const size_t LOT_BYTES = (size_t)128 << 20;

typedef struct making {
    nl_job *job;
    const nl_scene *scene;
    const nl_calibration *calibration;
    int index;
    nl_plans *plans;
    nl_target *target; /* NULL where nothing is judged */
    nl_scene_brightness brightness;
    double fixed_exposure; /* 0 where the scene has its own */
    bool is_dimmed;        /* that is the minimum exposure of a nearly black scene */
} making;

static nl_problem problem_of(const making *m)
{
    const nl_scene *scene = m->scene;
    const nlholo_options *options = scene->options;
    double covered = (double)scene->rect.width * scene->rect.height / options->size.width / options->size.height;
    /* A lone sheet's share is rounded up, so that pictures of different shapes share a plan. */
    double stacked = scene->sheets > 1 ? covered : exp2(2 * ceil(log2(covered) / 2));
    return (nl_problem){.optics = nl_optics_of(options, m->index),
                        .width = options->size.width,
                        .height = options->size.height,
                        .first_z = scene->reversed ? options->distance.to : options->distance.from,
                        .last_z = scene->reversed ? options->distance.from : options->distance.to,
                        .planes = nl_is_map(options) ? options->planes : scene->sheets,
                        .stacked = nl_is_map(options) ? 0 : stacked,
                        .method = (nl_method)options->method,
                        .tolerance = options->tolerance};
}

static void log_plan(const nl_job *job, const char *name, const nl_plan *plan, bool kept)
{
    char hop[64] = "no hop";
    if (plan->hops)
        snprintf(hop, sizeof hop, "hop on a %dx%d grid", plan->shape.grid_width, plan->shape.grid_height);
    NL_JOB_LOG(job, "%s (%s): %d x %d planes, tables reach %d px, %s", name, kept ? "kept" : "new", plan->slabs,
               plan->slab_planes, plan->tables.reach, hop);
}

static bool plan_wavefront(const making *m)
{
    nl_problem problem = problem_of(m);
    nl_wavefront **wavefront = &m->plans->wavefront;
    bool kept = *wavefront && nl_same_problem((*wavefront)->plan.problem, problem);
    if (!kept) {
        nl_wavefront_destroy(*wavefront);
        *wavefront = nl_wavefront_create(m->job->workspace->device, problem, m->job->error);
    }
    if (*wavefront)
        log_plan(m->job, "plan", &(*wavefront)->plan, kept);
    return *wavefront != NULL;
}

static bool plan_viewer(const making *m)
{
    nl_device *device = m->job->workspace->device;
    nl_problem problem = nl_replay_problem(problem_of(m), m->scene->options->filter);
    nl_viewer **viewer = &m->plans->viewer;
    bool kept = *viewer && nl_same_problem((*viewer)->back->plan.problem, problem);
    if (!kept) {
        nl_viewer_destroy(*viewer);
        *viewer = nl_viewer_create(device, problem, m->job->error);
    }
    if (*viewer)
        log_plan(m->job, "replay", &(*viewer)->back->plan, kept);
    return *viewer &&
           nl_target_start(m->target, device, problem, nl_replay_stride(problem_of(m).planes), m->job->error);
}

static bool add_lot(making *m, nl_emitters lot)
{
    nl_job *job = m->job;
    const nl_scene *scene = m->scene;
    nl_occupancy planes;
    size_t images = m->index == 0 ? (size_t)lot.sheets + (scene->options->scene == NL_SCENE_RGBD) : 0;
    if (!nl_scene_emit(scene, m->index, &lot, &planes, job->error))
        return false;
    m->brightness.peak_intensity = fmax(m->brightness.peak_intensity, (double)lot.peak * lot.peak);
    m->brightness.total_intensity += planes.total_intensity;
    return nl_job_lap(job, "scene") && nl_job_advance(job, images) &&
           nl_wavefront_add(m->plans->wavefront, lot, lot.plane ? planes.lit : NULL, job->error) &&
           (!m->target || scene->sheets > 1 ||
            nl_target_take(m->target, lot, lot.plane ? planes.used : NULL, job->error)) &&
           nl_job_lap(job, "wavefront");
}

static bool make_wavefront(making *m)
{
    const nl_scene *scene = m->scene;
    nl_emitters lot = {.rect = scene->rect};
    int at_once = nl_clamp((int)(LOT_BYTES / sizeof(nl_complex) / nl_sheet_size(lot)), 1, scene->sheets);
    bool done = true;
    for (; done && lot.first_plane < scene->sheets; lot.first_plane += at_once) {
        lot.sheets = nl_min(at_once, scene->sheets - lot.first_plane);
        done = add_lot(m, lot);
    }
    nl_easel_tidy(scene->easel);
    return done && (m->index > 0 || m->brightness.peak_intensity > 0 || nl_check_black_scene(scene, m->job->error));
}

static bool finish_target(const making *m)
{
    nl_job *job = m->job;
    /* Out of focus a lone spot opens into a disc by itself, with no speckle. */
    bool defocus = m->scene->options->iterations > 0 && !m->scene->drawing.spots;
    bool done = m->scene->sheets > 1 ? nl_target_photograph(m->target, m->scene, m->index, defocus, job->error)
                                     : !defocus || nl_target_add_defocus(m->target, job->error);
    nl_easel_tidy(m->scene->easel);
    return done && nl_job_lap(job, "target");
}

static double plain_exposure(const nlholo_options *options, nl_totals light)
{
    const nl_encoding *encoding = nl_encoding_of(options);
    return encoding->exposure * sqrt(encoding->by_peak ? light.peak : light.seen / (double)nl_pixels_of(options->size));
}

/* The lowest at which the wavefront can be encoded well. */
static double compute_required_exposure(const nlholo_options *options, nl_totals light)
{
    return nl_encoding_of(options)->headroom * plain_exposure(options, light);
}

static void choose_exposure(making *m, nl_totals light)
{
    const nlholo_options *options = m->scene->options;
    double min_exposure = nl_compute_min_exposure(options, m->brightness);
    m->fixed_exposure = nl_value_for(options->exposure, m->index);
    m->is_dimmed = m->fixed_exposure == 0 && min_exposure > compute_required_exposure(options, light);
    if (!m->is_dimmed)
        return;
    m->fixed_exposure = min_exposure;
    NL_JOB_LOG(m->job,
               "limit: the scene is nearly black, so it receives only part of the beam: a lower exposure than %s gives "
               "it more",
               nl_print("%.3g", min_exposure).text);
}

/* There is room for two images, a pair or the plain and the refined one, and for a calibration's spare. */
static bool encode_plain(making *m, nl_channel *channel)
{
    nl_workspace *workspace = m->job->workspace;
    const nl_encoding *encoding = nl_encoding_of(m->scene->options);
    nl_field field = m->plans->wavefront->field;
    size_t pixels = (size_t)field.width * (size_t)field.height;
    nl_totals light;
    nl_curve curve;
    if (!nl_calibration_send(m->calibration, m->index, pixels, workspace->device, &workspace->curve, &curve,
                             m->job->error) ||
        !nl_buffer_reserve(workspace->device, &workspace->levels, (curve.drives ? 3 : 2) * pixels * sizeof(uint16_t),
                           m->job->error) ||
        !nl_measure(workspace->device, &workspace->rows, field, &light, m->job->error))
        return false;
    uint16_t *levels = workspace->levels.data;
    int top = (1 << m->scene->options->bits) - 1;
    channel->levels =
        (nl_levels){m->scene->options, m->index, {levels, levels + pixels}, {top, top}, curve, levels + 2 * pixels};
    if (curve.drives)
        channel->levels.tops[nl_last_image(m->scene->options)] = curve.top;
    choose_exposure(m, light);
    double held = m->fixed_exposure;
    channel->amplitude_scale = held > 0 ? held : plain_exposure(m->scene->options, light);
    double peak = held > 0 && encoding->by_peak ? held / encoding->exposure : sqrt(light.peak);
    return nl_encode(workspace->device, field, peak, &channel->levels, m->job->error) && nl_job_lap(m->job, "encode");
}

static nl_judge judge_of(const making *m)
{
    return (nl_judge){m->plans->viewer, m->target, &m->job->workspace->rows, m->fixed_exposure};
}

static bool score(const making *m, nl_channel *channel)
{
    nl_job *job = m->job;
    return nl_transmit(job->workspace->device, &channel->levels, nl_viewer_panel(m->plans->viewer), job->error) &&
           nl_judge_score(judge_of(m), &channel->score, job->error) && nl_job_lap(job, "score");
}

/* The refined levels replace the plain ones only if they score better, or if the plain ones would focus the beam. */
static bool refine(const making *m, nl_channel *channel)
{
    nl_job *job = m->job;
    const nlholo_options *options = m->scene->options;
    nl_refinement refinement = {.judge = judge_of(m),
                                .steps = options->iterations,
                                .binary = options->encode == NL_ENCODE_BINARY,
                                .spots = m->scene->drawing.spots,
                                .is_nearly_black = nl_compute_min_exposure(options, m->brightness) > 0,
                                .carrier = nl_carrier_of(options, m->index),
                                .start = options->surface == NL_SURFACE_DIFFUSE ? &m->plans->wavefront->field : NULL,
                                .unknowns = &job->workspace->unknowns};
    nl_channel refined = *channel;
    refined.levels.images[0] = channel->levels.images[1];
    nl_field panel;
    if (!nl_refine(&refinement, &panel, job->error) ||
        !nl_encode(job->workspace->device, panel, 1, &refined.levels, job->error) || !nl_job_lap(job, "refine") ||
        !score(m, &refined))
        return false;
    if (m->is_dimmed || refined.score.error <= channel->score.error)
        *channel = refined;
    else
        NL_JOB_LOG(job, "refinement found nothing better than the plain wavefront");
    channel->amplitude_scale = channel->score.exposure;
    return true;
}

static making making_of(nl_job *job, const nl_scene *scene, int index)
{
    const nlholo_options *options = scene->options;
    bool judged = options->score || options->iterations > 0;
    return (making){
        job, scene, NULL, index, &job->workspace->plans[index], .target = judged ? &job->workspace->target : NULL};
}

static bool plan(const making *m)
{
    return plan_wavefront(m) && (!m->target || plan_viewer(m)) && nl_job_lap(m->job, "plan");
}

bool nl_plan_channel(nl_job *job, const nl_scene *scene, int index)
{
    making m = making_of(job, scene, index);
    return plan(&m);
}

bool nl_meter_channel(nl_job *job, const nl_scene *scene, int index, double *exposure)
{
    making m = making_of(job, scene, index);
    m.target = NULL;
    nl_totals light;
    if (!plan(&m) || !make_wavefront(&m) ||
        !nl_measure(job->workspace->device, &job->workspace->rows, m.plans->wavefront->field, &light, job->error))
        return false;
    *exposure =
        fmax(compute_required_exposure(scene->options, light), nl_compute_min_exposure(scene->options, m.brightness));
    return true;
}

bool nl_make_channel(nl_job *job, const nl_scene *scene, const nl_calibration *calibration, int index,
                     nl_channel *channel)
{
    making m = making_of(job, scene, index);
    m.calibration = calibration;
    if (!plan(&m) || !make_wavefront(&m) || !encode_plain(&m, channel))
        return false;
    return !m.target ||
           (finish_target(&m) && score(&m, channel) && (scene->options->iterations == 0 || refine(&m, channel)));
}
