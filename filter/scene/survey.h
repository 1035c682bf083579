/* Reading a depth map's samples, in the file's own units. */
#ifndef NL_SURVEY_H
#define NL_SURVEY_H

#include "core/options.h"

/* Blender and other renderers write these where a ray hits nothing, in 32-bit and in 16-bit floats. */
static constexpr float NL_BACKGROUND_DEPTH = 1e10F;
static constexpr float NL_HALF_BACKGROUND_DEPTH = 65504;

/* The largest of some samples, and the largest that differs from it; minus infinity where there is none. */
typedef struct nl_extreme {
    double first, second;
} nl_extreme;

/* The range of a map's samples other than 0, without its outliers. */
typedef struct nl_inlier_range {
    double low, high; /* within fences that lie well outside the 10th and the 90th percentile */
    double percentile_99;
} nl_inlier_range;

typedef struct nl_survey {
    nl_extreme high, low;     /* `low` is of the samples negated */
    size_t valid;             /* samples that are not holes */
    size_t at_zero, at_top;   /* samples at 0, holes too, and valid ones at full scale */
    bool red, grey;           /* some samples are in the red channel alone, or in all three */
    size_t background_count;  /* samples with a renderer's value for empty space, which are neither valid nor holes */
    size_t overshoot_count;   /* valid samples that are clearly outside the file's range */
    size_t translucent_count; /* valid samples with an alpha below 1 */
    nl_inlier_range inliers;  /* only where the options leave the range to the data, and there are over 8 bits */
} nl_survey;

static inline double nl_lowest(nl_survey survey)
{
    return -survey.low.first;
}

extern const nl_survey NL_NO_SAMPLES;
nl_survey nl_survey_join(nl_survey a, nl_survey b);

/* The sample that the file takes for white. */
double nl_full_scale(const nlholo_input *depth);

/* A sample s lies on plane round((s - zero) * per_sample), within the planes that there are. */
typedef struct nl_ruler {
    double zero, per_sample;
} nl_ruler;

/* Unless `planes` is NULL, it receives each sample's plane, or NL_HOLE. The background is on the farthest plane. */
bool nl_survey_map(const nlholo_input *depth, const nlholo_options *options, int threads, nl_ruler ruler,
                   uint16_t *planes, nl_survey *survey, nlholo_error *error);

#endif
