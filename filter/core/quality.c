#include "core/quality.h"

#include "core/text.h"
#include "encode/encoding.h"

/* An error of zero, as a black picture has, is reported as 100 dB. */
static const double LEAST_ERROR = 1e-10;

/* With fewer bits, rounding a phase costs more than refinement leaves. */
enum { ENOUGH_BITS = 6 };

/* Below these PSNRs in dB, a distance that is too short or too long is a warning. A long one costs sharpness first,
   and a short one contrast, which is the more visible. */
static constexpr double MIN_PSNR_WHEN_NEAR = 25;
static constexpr double MIN_PSNR_WHEN_FAR = 20;

static double psnr_of(nl_score score)
{
    return -10 * log10(fmax(score.error, LEAST_ERROR));
}

/* A colour's light counts by the power that its laser needs. */
static nl_score mean_of(const nl_score *scores, int channels)
{
    nl_score mean = {0};
    double power = 0;
    for (int i = 0; i < channels; i++)
        power += scores[i].exposure * scores[i].exposure;
    for (int i = 0; i < channels; i++) {
        mean.error += scores[i].error / channels;
        mean.light += scores[i].light * (power > 0 ? scores[i].exposure * scores[i].exposure / power : 1.0 / channels);
    }
    return mean;
}

void nl_quality_record(nl_record *record, const nl_score *scores, int channels)
{
    nl_score mean = mean_of(scores, channels);
    nl_record_add(record, "psnr", nl_print("%.2f", psnr_of(mean)).text);
    nl_record_add(record, "light", nl_print("%.3g", mean.light).text);
}

/* Warns if the limit keeps `psnr` below `min_psnr`, and otherwise logs it under verbose. */
static void report_limit(const nl_job *job, double psnr, double min_psnr, const char *limit)
{
    if (psnr < min_psnr)
        NL_WARN(job->host, "the simulated PSNR is only %s dB: %s", nl_print("%.1f", psnr).text, limit);
    else
        NL_JOB_LOG(job, "limit: %s", limit);
}

/* A bare phase panel darkens nothing: it can only send light elsewhere. */
static void report_short_distance(const nl_job *job, const nlholo_options *options, double z, double psnr)
{
    nl_optics optics = nl_optics_of(options, NL_COLOURS - 1);
    double per_metre = nl_drift(optics, 0.5, 0);
    double needed = nl_min(options->size.width, options->size.height) / 2.0;
    if (options->encode != NL_ENCODE_PHASE || options->filter > 0 || z * per_metre >= needed)
        return;
    char limit[sizeof(nlholo_error)];
    snprintf(limit, sizeof limit,
             "at this distance the SLM can move light only %.0f px, too little to clear the dark parts of an image. "
             "From %.0f mm it can; nearer, use a Fourier stop and give filter=0.5",
             z * per_metre, ceil(1e3 * needed / per_metre));
    report_limit(job, psnr, MIN_PSNR_WHEN_NEAR, limit);
}

/* From afar the panel is a small aperture, and so is a stop. */
static void report_blur(const nl_job *job, const nlholo_options *options, double z, double psnr)
{
    double side = nl_min(options->size.width, options->size.height);
    double by_panel = 0.5 / nl_frequency_within(nl_optics_of(options, 0), z, side / 2);
    double by_stop = options->filter > 0 ? 1 / options->filter : 0;
    if (by_panel > by_stop && by_panel >= 2)
        report_limit(job, psnr, MIN_PSNR_WHEN_FAR,
                     nl_print("from this distance the SLM resolves no detail finer than %.1f px", by_panel).text);
    else if (by_stop >= 2)
        NL_JOB_LOG(job, "limit: the Fourier filter resolves no detail finer than %s px",
                   nl_print("%.1f", by_stop).text);
}

void nl_report_quality(const nl_job *job, const nlholo_options *options, const nl_score *scores)
{
    int channels = options->wavelength.count;
    for (int i = 0; i < channels; i++)
        NL_JOB_LOG(
            job, "simulated at %s: %s", nl_length_format(options->wavelength.of[i]).text,
            nl_print("PSNR %.2f dB, %.3g%% of the light in the picture", psnr_of(scores[i]), 100 * scores[i].light)
                .text);
    const nl_target *target = &job->workspace->target;
    double first = nl_plane_z(target->problem, target->first_plane);
    double last = nl_plane_z(target->problem, target->last_plane);
    /* With iterations=0, phase and binary score low at any distance. */
    bool is_unoptimised = options->iterations == 0 && nl_encoding_of(options)->iterations > 0;
    double psnr = is_unoptimised ? INFINITY : psnr_of(mean_of(scores, channels));
    report_short_distance(job, options, first * last > 0 ? fmin(fabs(first), fabs(last)) : 0, psnr);
    report_blur(job, options, fmax(fabs(first), fabs(last)), psnr);
    double clean = nl_clean_filter(options);
    if (clean > 0 && (options->filter == 0 || options->filter > clean))
        NL_JOB_LOG(job, "limit: a filter wider than %s lets this encoding's stray light in",
                   nl_print("%g", clean).text);
    if (options->bits < ENOUGH_BITS)
        NL_JOB_LOG(job, "limit: bits=%d leaves the noise of rounding", options->bits);
    if (options->surface == NL_SURFACE_DIFFUSE)
        NL_JOB_LOG(job, "limit: a diffuse surface has speckle in laser light");
}
