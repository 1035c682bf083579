/* depth-range=auto, exposure=hold and the origin of point clouds: values that are found in all scenes of a sequence,
 * and then held for each. */
#ifndef NL_HOLD_H
#define NL_HOLD_H

#include "core/job.h"
#include "scene/survey.h"

typedef enum nl_wanted { NL_WANTS_NOTHING, NL_WANTS_DEPTHS, NL_WANTS_ORIGIN, NL_WANTS_EXPOSURE } nl_wanted;

/* Each takes a pass over the scenes. The exposure depends on the others, so it comes last. */
static inline nl_wanted nl_wanted_by(const nlholo_options *options)
{
    if (options->depth_range.automatic && !options->depth_range.found)
        return NL_WANTS_DEPTHS;
    if (options->has_many_clouds && options->given[NL_KEY_UNIT] && !options->given[NL_KEY_ORIGIN])
        return NL_WANTS_ORIGIN;
    return options->given[NL_KEY_EXPOSURE] && options->exposure.count == 0 ? NL_WANTS_EXPOSURE : NL_WANTS_NOTHING;
}

/* What the scenes so far have shown. It starts as zeros. */
typedef struct nlholo_findings {
    nl_survey depths;
    double full_scale;          /* of the first map; 0 before that */
    char first[160], odd[160];  /* its name, and that of any with another full scale */
    bool has_unknown_direction; /* some map does not say that it holds distances */
    bool has_cloud;
    nl_bounding_box cloud_bounds; /* in the files' coordinates */
    double exposure[NL_COLOURS];
} nlholo_findings;

/* Adds what the options want from some scenes, in any order and from any thread. For depths, no picture is read. */
bool nlholo_findings_add(nlholo_findings *findings, nlholo_engine *engine, const nlholo_options *options,
                         const nlholo_input *inputs, size_t count, const nlholo_host *host, nlholo_error *error);

/* Gives the options what they wanted. */
bool nlholo_findings_hold(const nlholo_findings *findings, nlholo_options *options, nlholo_error *error);

/* Does both for a job's own list, until its copy of the options wants nothing. */
bool nl_hold_for_job(nl_job *job, nlholo_options *options);

#endif
