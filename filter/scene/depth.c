#include "scene/depth.h"

#include "core/host.h"
#include "core/system.h"
#include "scene/doubts.h"
#include "scene/holes.h"

static nl_ruler ruler_for(const nlholo_options *options, nl_range range)
{
    double last = options->planes - 1;
    bool white_is_far = !nl_last_is_nearest(options);
    bool turned = options->given[NL_KEY_DEPTH_WHITE] && white_is_far != (options->depth_white == NL_WHITE_FAR);
    if (range.from == range.to) /* one depth lies in the middle */
        return (nl_ruler){range.from - fabs(range.from), last / 2 / fabs(range.from)};
    return turned ? (nl_ruler){range.to, last / (range.from - range.to)}
                  : (nl_ruler){range.from, last / (range.to - range.from)};
}

typedef struct placing {
    const uint16_t *planes;
    nl_size size;
    nl_placement placement;
    int *columns;
    uint16_t *placed;
} placing;

static void place_row(void *context, int y, int worker)
{
    (void)worker;
    placing job = *(const placing *)context;
    size_t from = (size_t)nl_source_position(job.placement.y, y, job.size.height) * (size_t)job.size.width;
    uint16_t *row = job.placed + (size_t)y * (size_t)job.placement.x.count;
    for (int x = 0; x < job.placement.x.count; x++)
        row[x] = job.planes[from + (size_t)job.columns[x]];
}

static uint16_t *place_map(const uint16_t *planes, nl_size size, nl_placement placement, int threads,
                           nlholo_error *error)
{
    placing job = {planes, size, placement, .columns = nl_calloc((size_t)placement.x.count, sizeof(int), error)};
    job.placed = job.columns ? nl_alloc(nl_area(nl_visible_part(placement)) * sizeof *planes, error) : NULL;
    for (int x = 0; job.placed && x < placement.x.count; x++)
        job.columns[x] = (int)nl_source_position(placement.x, x, size.width);
    if (job.placed)
        nl_parallel(threads, placement.y.count, place_row, &job);
    free(job.columns);
    return job.placed;
}

uint16_t *nl_depth_planes(const nlholo_input *depth, const nlholo_options *options, nl_placement placement,
                          const nlholo_host *host, nlholo_error *error)
{
    nl_size size = {depth->width, depth->height};
    size_t pixels = nl_pixels_of(size);
    nl_range range = options->given[NL_KEY_DEPTH_RANGE] ? options->depth_range : (nl_range){.to = nl_full_scale(depth)};
    uint16_t *planes = nl_alloc(pixels * sizeof *planes, error);
    nl_survey survey;
    bool done = planes &&
                nl_survey_map(depth, options, host->threads, ruler_for(options, range), planes, &survey, error) &&
                nl_check_meaning(depth, options, range, survey, error);
    if (done && survey.valid == 0) {
        NL_WARN(host, "%s has nothing but holes, so its picture lies on the farthest plane", depth->name);
        for (size_t i = 0; i < pixels; i++)
            planes[i] = (uint16_t)(nl_last_is_nearest(options) ? 0 : options->planes - 1);
    } else if (done) {
        done = survey.valid + survey.background_count == pixels ||
               nl_fill_holes(planes, size, nl_last_is_nearest(options), host->threads, error);
        if (done)
            nl_warn_of_doubts(depth, options, range, survey, planes, host);
    }
    if (done && nl_lies_as_it_is(size, placement))
        return planes;
    uint16_t *placed = done ? place_map(planes, size, placement, host->threads, error) : NULL;
    free(planes);
    return placed;
}
