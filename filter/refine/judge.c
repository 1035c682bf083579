#include "refine/judge.h"

/* Resampling overshoots white by less than this. A brighter target has a high dynamic range, and its peak counts as
   white: clipping at 1 would hide the error in everything above. */
static constexpr float MAX_SDR_AMPLITUDE = 1.15F;

typedef struct hearing {
    nl_judge judge;
    nl_pass_kind kind;
    nl_views views;
    float gain; /* or with a pace, the most that its gain can be */
    nl_pace *pace;
    int sights;
    nl_sight latest;
} hearing;

static bool look(void *context, nl_sight sight, nlholo_error *error)
{
    hearing *h = context;
    const nl_target *target = h->judge.target;
    int view = h->views.first + sight.view;
    h->latest = sight;
    bool whole = !target->views[view].map;
    float weight = sight.view == 0 ? h->views.lead : (1 - h->views.lead) / (float)(h->views.count - 1);
    nl_pass pass = {h->kind,
                    sight.seen.width,
                    sight.seen.height,
                    h->judge.rows->data,
                    h->sights++ > 0,
                    .compare = {.seen = sight.seen,
                                .wanted = target->wanted[view],
                                .exactly = target->spare,
                                .plane = target->sharp.plane,
                                .first_plane = whole ? 0 : sight.first_plane,
                                .planes = whole ? NL_MAX_PLANES : sight.planes,
                                .weight = weight,
                                .gain = h->gain,
                                .residual = sight.reply,
                                .grading_scale = target->peak > MAX_SDR_AMPLITUDE ? 1 / target->peak : 1},
                    .pace = h->pace};
    return target->device->ops->pass(target->device, &pass, error);
}

static bool sweep_views(hearing *h, nlholo_error *error)
{
    const nl_target *target = h->judge.target;
    nl_field sheet = target->sheet;
    double peak = nl_brightest_on(sheet) + h->gain * target->peak;
    nl_sweep sweep = {target->views + h->views.first,
                      h->views.count,
                      target->used,
                      sheet.data,
                      look,
                      h,
                      h->pace != NULL,
                      (float)peak};
    return nl_rows_reserve(target->device, h->judge.rows, sheet.height, error) &&
           nl_viewer_sweep(h->judge.viewer, &sweep, error);
}

static bool total(nl_judge judge, nl_totals *totals, nlholo_error *error)
{
    return nl_rows_total(judge.target->device, judge.rows, judge.target->sheet.height, totals, error);
}

/* The exposure comes from a first look. Where that had one sight, what it saw is still there for the second. */
bool nl_judge_score(nl_judge judge, nl_score *score, nlholo_error *error)
{
    const nl_target *target = judge.target;
    hearing first = {judge, NL_PASS_CORRELATE, .views = target->graded};
    nl_totals totals = {0};
    if (judge.exposure == 0 && !(sweep_views(&first, error) && total(judge, &totals, error)))
        return false;
    double exposure = totals.seen > 0 ? totals.cross / totals.seen : judge.exposure;
    hearing second = {judge, NL_PASS_GRADE, target->graded, .gain = (float)exposure};
    if (!(first.sights == 1 ? look(&second, first.latest, error) : sweep_views(&second, error)) ||
        !total(judge, &totals, error))
        return false;
    double pixels = (double)target->sheet.width * target->sheet.height;
    *score = (nl_score){totals.error / pixels, fmin(totals.seen / pixels, 1), exposure};
    return true;
}

bool nl_judge_measure(nl_judge judge, nl_totals *totals, nlholo_error *error)
{
    return sweep_views(&(hearing){judge, NL_PASS_CORRELATE, .views = NL_SHARP_VIEW}, error) &&
           total(judge, totals, error);
}

bool nl_judge_pull(nl_judge judge, bool exactly, nl_pace *pace, float most_gain, nlholo_error *error)
{
    nl_views views = exactly ? NL_SHARP_VIEW : judge.target->refined;
    return sweep_views(&(hearing){judge, exactly ? NL_PASS_MATCH : NL_PASS_COMPARE, views, most_gain, .pace = pace},
                       error);
}
