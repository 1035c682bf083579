#include "core/hold.h"

#include "core/channel.h"
#include "scene/doubts.h"

static void join_depths(nlholo_findings *findings, const nlholo_input *map, nl_survey survey)
{
    if (findings->full_scale == 0) {
        findings->full_scale = nl_full_scale(map);
        findings->depths = NL_NO_SAMPLES;
        snprintf(findings->first, sizeof findings->first, "%s", map->name);
    }
    if (nl_full_scale(map) != findings->full_scale && !*findings->odd)
        snprintf(findings->odd, sizeof findings->odd, "%s", map->name);
    findings->has_unknown_direction = findings->has_unknown_direction || !map->is_distance;
    findings->depths = nl_survey_join(findings->depths, survey);
}

static bool add_depths(nlholo_findings *findings, const nl_job *job)
{
    for (size_t i = 1; i < job->count; i += 2) {
        nl_survey survey;
        if (!nl_survey_map(&job->inputs[i], job->options, job->host->threads, (nl_ruler){0}, NULL, &survey, job->error))
            return false;
#pragma omp critical(nl_findings)
        join_depths(findings, &job->inputs[i], survey);
    }
    return true;
}

static void join_bounds(nlholo_findings *findings, nl_bounding_box bounds)
{
    for (int axis = 0; findings->has_cloud && axis < 3; axis++) {
        bounds.low[axis] = fmin(bounds.low[axis], findings->cloud_bounds.low[axis]);
        bounds.high[axis] = fmax(bounds.high[axis], findings->cloud_bounds.high[axis]);
    }
    findings->cloud_bounds = bounds;
    findings->has_cloud = true;
}

static bool add_cloud_bounds(nlholo_findings *findings, const nl_job *job)
{
    nl_cloud cloud = {};
    bool succeeded = nl_points_load(&cloud, job->options, job->host, job->error);
    if (succeeded) {
        nl_bounding_box bounds = nl_find_bounding_box(&cloud);
#pragma omp critical(nl_findings)
        join_bounds(findings, bounds);
    }
    free(cloud.points);
    return succeeded;
}

typedef struct metering {
    nlholo_findings *findings;
    nl_scene scene;
} metering;

static bool meter(nl_job *job, void *context)
{
    metering *m = context;
    if (!nl_scene_mount(&m->scene, &job->workspace->easel, job->error))
        return false;
    for (int index = 0; index < job->options->wavelength.count; index++) {
        double exposure = 0;
        if (!nl_meter_channel(job, &m->scene, index, &exposure))
            return false;
#pragma omp critical(nl_findings)
        m->findings->exposure[index] = fmax(m->findings->exposure[index], exposure);
    }
    return true;
}

static void ignore(void *context, const char *line)
{
    (void)context;
    (void)line;
}

/* A scene's warnings wait until its hologram is made. */
static bool add_exposures(nlholo_findings *findings, nl_job *job)
{
    nlholo_options options = *job->options;
    nlholo_host hushed = *job->host;
    hushed.warn = ignore;
    size_t group = 0;
    bool done = nl_scene_group(&options, job->count, &group, job->error);
    for (size_t first = 0; done && first < job->count; first += group) {
        metering m = {.findings = findings};
        done = nl_scene_open(&m.scene, &options, job->inputs + first, group, &hushed, job->error) &&
               nl_job_work(job, options.size, meter, &m);
        nl_scene_close(&m.scene);
    }
    return done;
}

bool nlholo_findings_add(nlholo_findings *findings, nlholo_engine *engine, const nlholo_options *options,
                         const nlholo_input *inputs, size_t count, const nlholo_host *host, nlholo_error *error)
{
    nl_job job = nl_job_of(engine, options, inputs, count, host, error);
    if (nl_wanted_by(options) == NL_WANTS_ORIGIN)
        return add_cloud_bounds(findings, &job);
    return nl_wanted_by(options) == NL_WANTS_DEPTHS ? add_depths(findings, &job) : add_exposures(findings, &job);
}

static bool hold_depths(const nlholo_findings *findings, nlholo_options *options, nlholo_error *error)
{
    if (*findings->odd)
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "%s and %s have samples of different types, so they share no depth-range: save all maps alike",
                       findings->first, findings->odd);
    options->depth_range = (nl_range){nl_lowest(findings->depths), findings->depths.high.first, true, true};
    if (!nl_check_outliers(findings->depths, error))
        return false;
    if (options->given[NL_KEY_DEPTH_WHITE])
        return true;
    if (findings->has_unknown_direction)
        return nl_check_direction(findings->depths, findings->full_scale, error);
    return nl_options_give(options, NL_KEY_DEPTH_WHITE, "far", error);
}

static void hold_origin(const nlholo_findings *findings, nlholo_options *options)
{
    for (int axis = 0; axis < 3; axis++)
        options->origin.coordinates[axis] = (findings->cloud_bounds.low[axis] + findings->cloud_bounds.high[axis]) / 2;
    options->origin.is_fixed = options->given[NL_KEY_ORIGIN] = true;
}

/* Three digits are easy to type again, and the back ends nearly always agree on them. */
static double rounded_up(double exposure)
{
    exposure = fmax(exposure, NL_LEAST_EXPOSURE);
    double per_digit = pow(10, 2 - floor(log10(exposure)));
    return ceil(exposure * per_digit) / per_digit;
}

bool nlholo_findings_hold(const nlholo_findings *findings, nlholo_options *options, nlholo_error *error)
{
    if (nl_wanted_by(options) == NL_WANTS_DEPTHS)
        return hold_depths(findings, options, error);
    if (nl_wanted_by(options) == NL_WANTS_ORIGIN) {
        hold_origin(findings, options);
        return true;
    }
    options->exposure.count = options->wavelength.count;
    for (int index = 0; index < options->exposure.count; index++)
        options->exposure.of[index] = rounded_up(findings->exposure[index]);
    return true;
}

bool nl_hold_for_job(nl_job *job, nlholo_options *options)
{
    nlholo_findings findings = {0};
    while (nl_wanted_by(options) != NL_WANTS_NOTHING)
        if (!nlholo_findings_add(&findings, job->engine, options, job->inputs, job->count, job->host, job->error) ||
            !nlholo_findings_hold(&findings, options, job->error))
            return false;
    return true;
}
