#include "scene/holes.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/samples.h"
#include "core/system.h"

/* Where a hole is this many times longer one way than the other, its distant ends do not count. */
enum { SLENDER = 4 };

/* Columns are walked this many at a time by one thread, so that they share cache lines. */
enum { COLUMN_BAND = 32 };

/* What the run of holes along a row offers one of them. */
typedef struct offer {
    uint16_t plane, length;
} offer;

typedef struct filling {
    uint16_t *planes;
    offer *offers;
    nl_size size;
    bool last_is_nearest;
    atomic_bool unfinished;
} filling;

static int farther(const filling *job, int a, int b)
{
    return job->last_is_nearest || a == NL_HOLE || b == NL_HOLE ? nl_min(a, b) : nl_max(a, b);
}

static uint16_t choose(const filling *job, offer across, offer down)
{
    if (across.plane != NL_HOLE && down.length > SLENDER * across.length)
        return across.plane;
    if (down.plane != NL_HOLE && across.length > SLENDER * down.length)
        return down.plane;
    return (uint16_t)farther(job, across.plane, down.plane);
}

/* Along a row this makes offers, and down a column it chooses. */
static void walk(filling *job, size_t origin, size_t step, int count, bool column)
{
    uint16_t *line = job->planes + origin;
    for (int start = 0, end = 0; start < count; start = end + 1) {
        for (end = start; end < count && line[(size_t)end * step] == NL_HOLE;)
            end++;
        if (end == start)
            continue;
        int before = start > 0 ? line[(size_t)(start - 1) * step] : NL_HOLE;
        int after = end < count ? line[(size_t)end * step] : NL_HOLE;
        offer run = {(uint16_t)farther(job, before, after), (uint16_t)nl_min(end - start, UINT16_MAX)};
        for (size_t at = origin + (size_t)start * step; at < origin + (size_t)end * step; at += step) {
            if (column)
                job->planes[at] = choose(job, job->offers[at], run);
            else
                job->offers[at] = run;
        }
        if (column && run.plane == NL_HOLE)
            job->unfinished = true;
    }
}

static void walk_row(void *context, int y, int worker)
{
    (void)worker;
    filling *job = context;
    walk(job, (size_t)y * (size_t)job->size.width, 1, job->size.width, false);
}

static void walk_columns(void *context, int band, int worker)
{
    (void)worker;
    filling *job = context;
    for (int x = band * COLUMN_BAND; x < nl_min((band + 1) * COLUMN_BAND, job->size.width); x++)
        walk(job, (size_t)x, (size_t)job->size.width, job->size.height, true);
}

/* A pixel whose row and column are both empty has to wait for a second round. */
bool nl_fill_holes(uint16_t *planes, nl_size size, bool last_is_nearest, int threads, nlholo_error *error)
{
    filling job = {NULL, nl_alloc(nl_pixels_of(size) * sizeof(offer), error), size, last_is_nearest, true};
    job.planes = planes;
    for (int round = 0; job.offers && round < 2 && atomic_exchange(&job.unfinished, false); round++) {
        nl_parallel(threads, size.height, walk_row, &job);
        nl_parallel(threads, nl_ceil_div(size.width, COLUMN_BAND), walk_columns, &job);
    }
    free(job.offers);
    return job.offers != NULL;
}
