#include "scene/doubts.h"

#include "core/emitters.h"
#include "core/host.h"
#include "core/text.h"

/* A scene that fills less of its depth than this is as good as flat. */
static const double SLIVER = 1.0 / 16;

static nl_text span_of(nl_survey survey)
{
    return nl_print("%.6g to %.6g", nl_lowest(survey), survey.high.first);
}

/* Resampling a map overshoots its range by up to this fraction of it, in up to this fraction of its pixels. */
static constexpr double MAX_OVERSHOOT = 0.25;
static constexpr double MAX_OVERSHOOT_PIXELS = 0.04;

/* Under depth-range=auto, the highest 1% of the samples may take at most this fraction of the range. */
static constexpr double MAX_TAIL_SPAN = 0.75;

/* What sensors and GIS programs write for no data, besides 0, NaN and negative integers. */
static bool is_high_no_data_value(double sample)
{
    static const double values[] = {999, 9999, 99999, INT16_MAX, UINT16_MAX, UINT32_MAX};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (fabs(sample / values[i] - 1) < 1e-6)
            return true;
    return false;
}

/* Returns the lowest or highest sample if it is isolated from the others as a mark for no data is, or else NaN. */
static double find_no_data_value(nl_survey all)
{
    double lowest = nl_lowest(all);
    double span = all.high.first - lowest;
    double without_highest = all.high.second - lowest;
    double without_lowest = all.high.first + all.low.second;
    if (lowest < 0 && fabs(lowest - rint(lowest)) <= 1e-6 * -lowest && -all.low.second > 0)
        return lowest;
    if (!(without_highest > 0))
        return NAN;
    if (without_highest < (is_high_no_data_value(all.high.first) ? 0.5 : SLIVER) * span)
        return all.high.first;
    return without_lowest < SLIVER * span ? lowest : NAN;
}

/* Interpolation across a silhouette gives every value up to the background's, and rings at both ends. Of a background
   with small areas, no pixel keeps its value. */
static bool has_blended_background(nl_survey all)
{
    double fraction = all.high.first / NL_BACKGROUND_DEPTH;
    double half_fraction = all.high.first / NL_HALF_BACKGROUND_DEPTH;
    if (fraction > 0.01 && fraction < 1 + MAX_OVERSHOOT)
        return all.background_count > 0 || nl_lowest(all) < -1e-4 * NL_BACKGROUND_DEPTH;
    return half_fraction > 0.9 && half_fraction < 1 + MAX_OVERSHOOT && all.background_count > 0;
}

bool nl_check_outliers(nl_survey all, nlholo_error *error)
{
    if (has_blended_background(all))
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "the depths run from %s, because resizing or anti-aliasing has mixed the renderer's background "
                       "into the scene's edges: resize with -sample, or give depth-range=LO:HI",
                       span_of(all).text);
    double no_data_value = find_no_data_value(all);
    nl_text mark = nl_print("%.7g", no_data_value);
    if (!isnan(no_data_value))
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "the depths run from %s, but %s lies far from all the others, so depth-range=auto would squeeze "
                       "the scene: give depth-hole=%s if it means no data, or else depth-range=LO:HI",
                       span_of(all).text, mark.text, mark.text);
    nl_inlier_range inliers = all.inliers;
    double span = all.high.first - nl_lowest(all);
    bool has_outliers = all.high.first - inliers.high > (1 - SLIVER) * span ||
                        all.high.first - inliers.percentile_99 > MAX_TAIL_SPAN * span ||
                        (nl_lowest(all) < 0 && inliers.low - nl_lowest(all) > (1 - SLIVER) * span);
    return !(inliers.low < inliers.high) || !has_outliers ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "the depths run from %s, but only a few pixels lie outside %s, so depth-range=auto would squeeze "
                   "the scene: give that as depth-range, or the whole range to keep those pixels' depths",
                   span_of(all).text,
                   nl_print("%.6g:%.6g", inliers.low, fmin(inliers.high, inliers.percentile_99)).text);
}

/* Floats or whole numbers that measure something, where the file's range would say nothing about the scene's. */
static const char *describe_measured_depths(double full_scale, nl_survey survey)
{
    bool is_resampled = nl_lowest(survey) >= -MAX_OVERSHOOT * full_scale &&
                        survey.high.first <= (1 + MAX_OVERSHOOT) * full_scale &&
                        (double)survey.overshoot_count <= MAX_OVERSHOOT_PIXELS * (double)survey.valid;
    if ((nl_lowest(survey) < 0 || survey.high.first > full_scale) && !is_resampled)
        return full_scale == 1 ? "are outside 0 to 1" : "overshoot the file's range";
    double highest = survey.at_top > 0 ? survey.high.second : survey.high.first;
    if (survey.inliers.low < survey.inliers.high)
        highest = fmin(highest, fmin(survey.inliers.high, survey.inliers.percentile_99));
    return full_scale >= UINT16_MAX && highest > 0 && highest < full_scale / 4
               ? "lie almost all in the lowest quarter of their range, like a sensor's millimetres"
               : NULL;
}

bool nl_check_direction(nl_survey all, double full_scale, nlholo_error *error)
{
    const char *description = describe_measured_depths(full_scale, all);
    return !description || NL_FAIL(error, NLHOLO_BAD_INPUT,
                                   "the depths run from %s, and %s, so they may be distances or disparities: give "
                                   "depth-white=far if larger is farther, or else depth-white=near",
                                   span_of(all).text, description);
}

/* The caller cannot tell signed samples from unsigned ones, so their range has to. */
static bool check_not_signed(const nlholo_input *depth, const nlholo_options *options, nl_range range, nl_survey survey,
                             nlholo_error *error)
{
    double offset = (nl_full_scale(depth) + 1) / 2;
    bool is_in_third_quarter = nl_lowest(survey) >= offset - 1 && survey.high.first < 1.5 * offset;
    bool is_stated = options->given[NL_KEY_DEPTH_HOLE] || (options->given[NL_KEY_DEPTH_RANGE] && !range.automatic);
    return !depth->may_be_signed || offset < INT16_MAX || !is_in_third_quarter || is_stated ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s has depths from %s. If it is signed, ImageMagick has added %.0f: give depth-range=auto, "
                   "depth-hole=%.0f and depth-white, or save it as floats. If not, give depth-range=LO:HI",
                   depth->name, span_of(survey).text, offset, offset);
}

/* Some programs store a 16-bit depth as a byte of grey and a byte of alpha. */
static bool check_alpha(const nlholo_input *depth, nl_survey survey, nlholo_error *error)
{
    return 2 * survey.translucent_count <= survey.valid ||
           NL_FAIL(
               error, NLHOLO_BAD_INPUT,
               "%s has an alpha channel that is neither opaque nor transparent in most pixels, so it may hold a byte "
               "of the depth: save the depth as 16-bit grey, or add -alpha off to ignore the alpha",
               depth->name);
}

/* Cutting floats off at 0 and 1 is harmless only to a range that lies within those. */
static bool check_clipping(const nlholo_input *depth, const nlholo_options *options, nl_survey survey,
                           nlholo_error *error)
{
    nl_range range = options->depth_range;
    bool fixed = options->given[NL_KEY_DEPTH_RANGE] && !range.automatic;
    bool harmed = fixed
                      ? fmin(range.from, range.to) < 0 || fmax(range.from, range.to) > 1
                      : 100 * (survey.at_zero + survey.at_top) > survey.valid || (range.automatic && survey.at_top > 0);
    return !depth->floating || !depth->clipped || !harmed ||
           NL_FAIL(error, NLHOLO_BAD_INPUT,
                   "%s holds floats, which this ImageMagick cuts off at 0 and 1: use a build with HDRI. If "
                   "none lay beyond those, give depth-range=0:1, and depth-white",
                   depth->name);
}

bool nl_check_meaning(const nlholo_input *depth, const nlholo_options *options, nl_range range, nl_survey survey,
                      nlholo_error *error)
{
    bool ranged = options->given[NL_KEY_DEPTH_RANGE];
    if (!check_alpha(depth, survey, error))
        return false;
    /* In a video with a known range, a map with nothing in that range is a moment, and no mistake. */
    if (options->is_stream && ranged)
        return true;
    if (survey.valid == 0 || (depth->floating && !ranged && survey.high.first == 0 && nl_lowest(survey) == 0))
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "%s has nothing but holes or zeros. Without HDRI, ImageMagick reads small 32-bit numbers as 0: "
                       "save the depth as 16-bit grey",
                       depth->name);
    if (!check_clipping(depth, options, survey, error) || !check_not_signed(depth, options, range, survey, error))
        return false;
    const char *description = describe_measured_depths(nl_full_scale(depth), survey);
    if (!ranged && description)
        return NL_FAIL(error, NLHOLO_BAD_INPUT,
                       "%s has depths from %s, which %s: give depth-range=auto or depth-range=LO:HI, and "
                       "depth-white=far if larger is farther",
                       depth->name, span_of(survey).text, description);
    bool missed = survey.high.first < fmin(range.from, range.to) || nl_lowest(survey) > fmax(range.from, range.to);
    return !missed || NL_FAIL(error, NLHOLO_BAD_INPUT,
                              "%s has depths from %s, all outside depth-range=%s: give the range in the file's units",
                              depth->name, span_of(survey).text, nl_print("%g:%g", range.from, range.to).text);
}

/* Whether all but a hundredth of the pixels lie within a sliver of the planes. Some thousands of them tell. */
static bool is_flat(const uint16_t *planes, size_t pixels, int count)
{
    int histogram[NL_MAX_PLANES] = {0};
    int total = 0;
    for (size_t i = 0; i < pixels; i += pixels / 5003 + 1, total++)
        histogram[planes[i]]++;
    int width = (int)(SLIVER * (count - 1)) + 1;
    for (int plane = 0, within = 0; plane < count; plane++) {
        within += histogram[plane] - (plane >= width ? histogram[plane - width] : 0);
        if (100 * within >= 99 * total)
            return count > 1;
    }
    return false;
}

void nl_warn_of_doubts(const nlholo_input *depth, const nlholo_options *options, nl_range range, nl_survey survey,
                       const uint16_t *planes, const nlholo_host *host)
{
    size_t pixels = nl_pixels_of((nl_size){depth->width, depth->height});
    if (is_flat(planes, pixels, options->planes))
        NL_WARN(host, "%s gives a nearly flat scene, with depths from %s: see depth-range and depth-hole", depth->name,
                span_of(survey).text);
    if (!options->given[NL_KEY_DEPTH_WHITE] && !range.automatic && range.from < range.to &&
        describe_measured_depths(nl_full_scale(depth), survey))
        NL_WARN(host, "%s may hold distances, but larger values count as white: give depth-white=far, or near",
                depth->name);
    NL_LOG(host, options, "depths from %s, in a range of %s; %zu holes", span_of(survey).text,
           nl_print("%.6g:%.6g", range.from, range.to).text, pixels - survey.valid - survey.background_count);
}
