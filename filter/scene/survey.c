#include "scene/survey.h"

#include "core/error.h"
#include "core/rows.h"
#include "core/samples.h"
#include "core/system.h"
#include "scene/histogram.h"
#include "scene/holes.h"

/* ImageMagick reads an infinity as the largest float, which its scaling may then lower. */
static const float INFINITE = 1e30F;

static constexpr float OVERSHOOT_MARGIN = 0.02F; /* of the file's range */

/* Percentiles come from this many pixels. A fence is FENCE_SPREADS times the 10 to 90% spread beyond that spread. */
enum { PROBE_COUNT = 2048, FENCE_SPREADS = 4 };

const nl_survey NL_NO_SAMPLES = {
    .high = {-INFINITY, -INFINITY}, .low = {-INFINITY, -INFINITY}, .inliers = {INFINITY, -INFINITY, -INFINITY}};

static inline void meet(nl_extreme *extreme, double sample)
{
    if (sample <= extreme->second || sample == extreme->first)
        return;
    *extreme = (nl_extreme){fmax(sample, extreme->first), fmin(sample, extreme->first)};
}

nl_survey nl_survey_join(nl_survey a, nl_survey b)
{
    meet(&a.high, b.high.first);
    meet(&a.high, b.high.second);
    meet(&a.low, b.low.first);
    meet(&a.low, b.low.second);
    return (nl_survey){a.high,
                       a.low,
                       a.valid + b.valid,
                       a.at_zero + b.at_zero,
                       a.at_top + b.at_top,
                       a.red || b.red,
                       a.grey || b.grey,
                       a.background_count + b.background_count,
                       a.overshoot_count + b.overshoot_count,
                       a.translucent_count + b.translucent_count,
                       {fmin(a.inliers.low, b.inliers.low), fmax(a.inliers.high, b.inliers.high),
                        fmax(a.inliers.percentile_99, b.inliers.percentile_99)}};
}

double nl_full_scale(const nlholo_input *depth)
{
    return depth->floating ? 1 : ldexp(1, nl_sample_bits(depth, 32)) - 1;
}

typedef struct reading {
    const nlholo_input *depth;
    double full_scale;
    double hole, hole_slack; /* NaN for none */
    bool zero_is_hole, negative_is_hole;
    nl_ruler ruler;
    int last_plane, farthest_plane;
    double *probes; /* a sample each, or 0 for none; NULL where percentiles are not needed */
    uint16_t *planes;
    nl_survey *rows;
} reading;

static bool refuse_colour(const nlholo_input *depth, nlholo_error *error)
{
    return NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s is in colour, but a depth map is grey: put each picture before its map, and export the map "
                   "without false colour",
                   depth->name);
}

static inline uint16_t plane_of(const reading *job, double sample)
{
    double plane = (sample - job->ruler.zero) * job->ruler.per_sample + 0.5;
    return (uint16_t)(plane < job->last_plane ? (plane > 0 ? plane : 0) : job->last_plane);
}

static inline bool is_red(const float *pixel)
{
    return pixel[1] == 0 && pixel[2] == 0;
}

static inline bool is_clear(const nlholo_input *depth, const float *pixel)
{
    return depth->alpha && pixel[3] <= 0;
}

static inline bool is_background(float sample)
{
    return sample > 0.99999F * NL_HALF_BACKGROUND_DEPTH &&
           (sample < 1.00001F * NL_HALF_BACKGROUND_DEPTH || fabsf(sample / NL_BACKGROUND_DEPTH - 1) < 1e-5F);
}

/* Adds `count` samples of one value to a survey, and returns their plane. */
static inline uint16_t take(const reading *job, const float *pixel, size_t count, nl_survey *survey)
{
    bool red = is_red(pixel);
    bool clear = is_clear(job->depth, pixel);
    float v = pixel[!red];
    /* A float's rounding must not tip a 16-bit level over to the next plane. */
    bool levels = !job->depth->floating && job->depth->bits <= 16;
    double sample = levels ? nl_round(v * 65535) * job->full_scale / 65535 : v * job->full_scale;
    survey->at_zero += v == 0 && !clear ? count : 0;
    if (clear || !(fabsf(v) < INFINITE) || fabs(sample - job->hole) < job->hole_slack ||
        (sample == 0 && job->zero_is_hole) || (sample < 0 && job->negative_is_hole))
        return NL_HOLE;
    if (job->depth->floating && is_background(v)) {
        survey->background_count += count;
        return (uint16_t)job->farthest_plane;
    }
    survey->overshoot_count += fabsf(v - 0.5F) > 0.5F + OVERSHOOT_MARGIN ? count : 0;
    survey->translucent_count += job->depth->alpha && pixel[3] < 0.999F ? count : 0;
    meet(&survey->high, sample);
    meet(&survey->low, -sample);
    survey->valid += count;
    survey->at_top += v == 1 ? count : 0;
    survey->red = survey->red || (red && !nl_is_grey(pixel));
    survey->grey = survey->grey || !red;
    return plane_of(job, sample);
}

/* Probes are evenly spaced down the rows, and follow the golden ratio across them. */
static void probe_row(const reading *job, int y, const float *row)
{
    const nlholo_input *depth = job->depth;
    int first = (int)((int64_t)y * PROBE_COUNT / depth->height);
    int end = (int)((int64_t)(y + 1) * PROBE_COUNT / depth->height);
    for (int index = first; job->probes && index < end; index++) {
        int x = (int)(fmod(index * 0.6180339887, 1) * depth->width);
        float expanded[4];
        if (!row) {
            nlholo_image pixel = *depth->memory;
            pixel.samples =
                (const char *)nl_image_row(&pixel, y) + nl_row_bytes(&pixel) / (size_t)pixel.width * (size_t)x;
            pixel.width = 1;
            nl_image_expand(&pixel, 0, expanded);
        }
        nl_survey probe = NL_NO_SAMPLES;
        take(job, row ? row + (size_t)x * (size_t)nl_channels(depth) : expanded, 1, &probe);
        job->probes[index] = probe.valid ? probe.high.first : 0;
    }
}

static int compare_samples(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static nl_inlier_range find_inliers(double *probes)
{
    size_t count = 0;
    for (size_t i = 0; i < PROBE_COUNT; i++)
        if (probes[i] != 0)
            probes[count++] = probes[i];
    if (count == 0)
        return NL_NO_SAMPLES.inliers;
    qsort(probes, count, sizeof *probes, compare_samples);
    size_t first = count / 10;
    size_t last = count - 1 - first;
    double margin = FENCE_SPREADS * (probes[last] - probes[first]);
    for (double fence = probes[first] - margin; first > 0 && probes[first - 1] >= fence;)
        first--;
    for (double fence = probes[last] + margin; last + 1 < count && probes[last + 1] <= fence;)
        last++;
    return (nl_inlier_range){probes[first], probes[last], probes[count - 1 - count / 100]};
}

static bool read_row(void *context, int y, const float *pixel, nlholo_error *error)
{
    reading job = *(const reading *)context;
    nlholo_input depth = *job.depth;
    job.depth = &depth;
    uint16_t *row = job.planes ? job.planes + (size_t)y * (size_t)depth.width : NULL;
    nl_survey survey = NL_NO_SAMPLES;
    probe_row(&job, y, pixel);
    for (int x = 0; x < depth.width; x++, pixel += nl_channels(&depth)) {
        if (!is_red(pixel) && !is_clear(&depth, pixel) && !nl_is_grey(pixel))
            return refuse_colour(&depth, error);
        uint16_t plane = take(&job, pixel, 1, &survey);
        if (row)
            row[x] = plane;
    }
    job.rows[y] = survey;
    return true;
}

static bool survey_samples(reading *job, int threads, nl_survey *survey, nlholo_error *error)
{
    const nlholo_input *depth = job->depth;
    job->rows = nl_alloc((size_t)depth->height * sizeof *job->rows, error);
    bool done = job->rows && nl_read_rows(depth, true, threads, read_row, job, error);
    for (int y = 0; done && y < depth->height; y++)
        *survey = nl_survey_join(*survey, job->rows[y]);
    free(job->rows);
    return done && (!survey->red || !survey->grey || refuse_colour(depth, error));
}

/* The same result, with each level looked at once. The histogram then serves as their table of planes. */
static void survey_levels(const reading *job, nl_histogram histogram, int threads, nl_survey *survey)
{
    for (int level = 0; level < histogram.levels; level++) {
        float v = nl_share_of_level(level, histogram.levels - 1);
        if (histogram.counts[level] > 0)
            histogram.counts[level] = take(job, (const float[]){v, v, v, 1}, histogram.counts[level], survey);
    }
    for (int y = 0; job->probes && y < job->depth->height; y++)
        probe_row(job, y, nullptr);
    if (job->planes)
        nl_look_up_levels(job->depth->memory, histogram.counts, threads, job->planes);
}

/* A camera's zero, or a negative mark for no data, would be clamped to the front of the scene. Zero is a depth only
   where the range starts there and is the file's whole range, or reaches below it. */
static bool has_only_positive_distances(const nlholo_options *options, double full_scale)
{
    double low = fmin(options->depth_range.from, options->depth_range.to);
    double high = fmax(options->depth_range.from, options->depth_range.to);
    bool is_explicit = options->given[NL_KEY_DEPTH_RANGE] && !options->depth_range.automatic;
    return is_explicit && options->depth_white == NL_WHITE_FAR &&
           (low > 0 || (low == 0 && high != full_scale && full_scale != UINT8_MAX));
}

bool nl_survey_map(const nlholo_input *depth, const nlholo_options *options, int threads, nl_ruler ruler,
                   uint16_t *planes, nl_survey *survey, nlholo_error *error)
{
    /* A half float has 11 bits, and a typed number need not have more than 6 digits. */
    double precision = depth->bits <= 16 ? 5e-4 : 5e-6;
    bool is_positive = has_only_positive_distances(options, nl_full_scale(depth));
    reading job = {.depth = depth,
                   .full_scale = nl_full_scale(depth),
                   .hole = options->given[NL_KEY_DEPTH_HOLE] ? options->depth_hole : NAN,
                   .hole_slack = depth->floating ? precision * fabs(options->depth_hole) + 1e-30
                                                 : fmax(0.5, 1e-6 * fabs(options->depth_hole)),
                   .zero_is_hole = options->depth_range.automatic || is_positive,
                   .negative_is_hole = is_positive,
                   .ruler = ruler,
                   .last_plane = options->planes - 1,
                   .farthest_plane = nl_last_is_nearest(options) ? 0 : options->planes - 1};
    job.planes = planes;
    double probes[PROBE_COUNT] = {};
    bool is_range_open = options->given[NL_KEY_DEPTH_RANGE] ? !planes : !depth->floating;
    job.probes = is_range_open && job.full_scale != UINT8_MAX ? probes : nullptr;
    *survey = NL_NO_SAMPLES;
    nl_histogram histogram = {0};
    if (depth->memory && !nl_count_levels(depth->memory, threads, &histogram, error))
        return false;
    if (histogram.counts)
        survey_levels(&job, histogram, threads, survey);
    else if (!survey_samples(&job, threads, survey, error))
        return false;
    free(histogram.counts);
    if (job.probes)
        survey->inliers = find_inliers(probes);
    return true;
}
