/* Passes: work on a grid of samples, whose order does not matter. A back end supplies only the loop and the sums; the
   formulas are in this folder, compiled by both cc and nvcc. All pointers are device memory, and arrays that are not
   fields are packed. */
#ifndef NL_PASS_H
#define NL_PASS_H

#include "passes/descent.h"
#include "passes/emission.h"
#include "passes/levels.h"
#include "passes/pace.h"
#include "passes/pictures.h"
#include "passes/points.h"
#include "passes/targets.h"

/* The kinds, each with the member of nl_pass that it reads. Those with sums come first. */
#define NL_PASS_KINDS(KIND)                                                                                            \
    KIND(NL_PASS_MEASURE)         /* measure */                                                                        \
    KIND(NL_PASS_COUNT_COVER)     /* cover */                                                                          \
    KIND(NL_PASS_EMIT)            /* emit */                                                                           \
    KIND(NL_PASS_BOUND)           /* points */                                                                         \
    KIND(NL_PASS_PROJECT)         /* points */                                                                         \
    KIND(NL_PASS_TALLY)           /* points */                                                                         \
    KIND(NL_PASS_CORRELATE)       /* compare */                                                                        \
    KIND(NL_PASS_GRADE)           /* compare */                                                                        \
    KIND(NL_PASS_COMPARE)         /* compare */                                                                        \
    KIND(NL_PASS_MATCH)           /* compare */                                                                        \
    KIND(NL_PASS_FILL)            /* fill */                                                                           \
    KIND(NL_PASS_LIGHT)           /* light */                                                                          \
    KIND(NL_PASS_INK)             /* light */                                                                          \
    KIND(NL_PASS_COVER)           /* cover */                                                                          \
    KIND(NL_PASS_RESAMPLE_DOWN)   /* resample */                                                                       \
    KIND(NL_PASS_RESAMPLE_ACROSS) /* resample */                                                                       \
    KIND(NL_PASS_HIDE)            /* emit */                                                                           \
    KIND(NL_PASS_SCATTER)         /* emit */                                                                           \
    KIND(NL_PASS_MARK)            /* emit */                                                                           \
    KIND(NL_PASS_LAY)             /* lay */                                                                            \
    KIND(NL_PASS_SETTLE)          /* points */                                                                         \
    KIND(NL_PASS_WIDEN)           /* points */                                                                         \
    KIND(NL_PASS_PAINT)           /* points */                                                                         \
    KIND(NL_PASS_SOW)             /* points */                                                                         \
    KIND(NL_PASS_CREEP)           /* creep */                                                                          \
    KIND(NL_PASS_PLACE)           /* place */                                                                          \
    KIND(NL_PASS_PHASE)           /* quantise */                                                                       \
    KIND(NL_PASS_MAGNITUDE)       /* quantise */                                                                       \
    KIND(NL_PASS_DOUBLE_PHASE)    /* quantise */                                                                       \
    KIND(NL_PASS_FRINGES)         /* quantise */                                                                       \
    KIND(NL_PASS_RENDER)          /* quantise */                                                                       \
    KIND(NL_PASS_PACK_BYTES)      /* pack */                                                                           \
    KIND(NL_PASS_PACK_WORDS)      /* pack */                                                                           \
    KIND(NL_PASS_DRIVE)           /* calibrate */                                                                      \
    KIND(NL_PASS_IDEALISE)        /* calibrate */                                                                      \
    KIND(NL_PASS_TRANSMIT)        /* transmit */                                                                       \
    KIND(NL_PASS_TAKE)            /* take */                                                                           \
    KIND(NL_PASS_POOL)            /* pool */                                                                           \
    KIND(NL_PASS_STEER)           /* steer */                                                                          \
    KIND(NL_PASS_SPLIT)           /* split */                                                                          \
    KIND(NL_PASS_DEVELOP)         /* develop */                                                                        \
    KIND(NL_PASS_OVER)            /* develop */                                                                        \
    KIND(NL_PASS_SUBTOTAL)        /* pacing */                                                                         \
    KIND(NL_PASS_PACE)            /* pacing */                                                                         \
    KIND(NL_PASS_START_PHASE)     /* descend */                                                                        \
    KIND(NL_PASS_START_BINARY)    /* descend */                                                                        \
    KIND(NL_PASS_DESCEND_PHASE)   /* descend */                                                                        \
    KIND(NL_PASS_DESCEND_BINARY)  /* descend */

#define NL_PASS_NAME(kind) kind,
typedef enum nl_pass_kind { NL_PASS_KINDS(NL_PASS_NAME) } nl_pass_kind;

#define NL_PASS_HAS_SUMS(kind) ((kind) <= NL_PASS_MATCH)

/* The samples of these contend for memory, through racing.h. */
#define NL_PASS_RACES(kind) ((kind) == NL_PASS_PROJECT || (kind) == NL_PASS_WIDEN || (kind) == NL_PASS_MARK)

typedef struct nl_fill_pass {
    int32_t *words;
    size_t count; /* which may fall short of the pass's samples */
    int32_t value;
} nl_fill_pass;

/* Copies the emitters of one plane into a field, with zeros elsewhere. */
typedef struct nl_place_pass {
    nl_emitters emitters;
    int plane;
    nl_field field;
} nl_place_pass;

typedef struct nl_pass {
    nl_pass_kind kind;
    int width, height;
    nl_sums *rows; /* for a kind with sums: receives each row's */
    bool more;     /* they join what `rows` holds */
    union {
        nl_fill_pass fill;
        nl_light_pass light;
        nl_cover_pass cover;
        nl_resample_pass resample;
        nl_emit_pass emit;
        nl_lay_pass lay;
        nl_points_pass points;
        nl_creep_pass creep;
        nl_place_pass place;
        nl_pack_pass pack;
        nl_field measure;
        nl_quantise_pass quantise;
        nl_calibrate_pass calibrate;
        nl_transmit_pass transmit;
        nl_take_pass take;
        nl_pool_pass pool;
        nl_steer_pass steer;
        nl_split_pass split;
        nl_develop_pass develop;
        nl_compare_pass compare;
        nl_pace_pass pacing;
        nl_descend_pass descend;
    };
    nl_pace *pace; /* for a pass of refinement */
} nl_pass;

/* A back end first does this to its own copy of a pass. */
NL_INLINE void nl_pass_take_pace(nl_pass_kind kind, nl_pass *pass)
{
    if (kind == NL_PASS_COMPARE || kind == NL_PASS_MATCH)
        pass->compare.gain = pass->pace->gain;
    if (kind == NL_PASS_DESCEND_PHASE) {
        pass->descend.gain = pass->pace->trust;
        pass->descend.momentum = pass->pace->momentum;
        pass->descend.step = pass->pace->step;
        pass->descend.push = pass->pace->push;
    }
}

NL_INLINE nl_sums nl_pass_sums_at(nl_pass_kind kind, const nl_pass *pass, int x, int y)
{
    size_t at = (size_t)y * (size_t)pass->width + (size_t)x;
    if (kind == NL_PASS_MEASURE)
        return nl_sums_of_light(nl_power(nl_get(pass->measure, x, y)));
    if (kind == NL_PASS_COUNT_COVER)
        return nl_count_cover_at(&pass->cover, at);
    if (kind == NL_PASS_EMIT)
        return nl_emit_at(&pass->emit, x, y, at);
    if (kind == NL_PASS_BOUND)
        return nl_bound_at(&pass->points, x, y, pass->width);
    if (kind == NL_PASS_PROJECT)
        return nl_project_at(&pass->points, at);
    if (kind == NL_PASS_TALLY)
        return nl_tally_at(&pass->points, x, y);
    if (kind == NL_PASS_CORRELATE)
        return nl_correlate_at(&pass->compare, x, y, at);
    if (kind == NL_PASS_GRADE)
        return nl_grade_at(&pass->compare, x, y, at);
    if (kind == NL_PASS_COMPARE)
        return nl_compare_at(&pass->compare, x, y, at);
    return nl_match_at(&pass->compare, x, y, at);
}

NL_INLINE void nl_scene_pass_at(nl_pass_kind kind, const nl_pass *pass, int x, int y, size_t at)
{
    if (kind == NL_PASS_FILL && at < pass->fill.count)
        pass->fill.words[at] = pass->fill.value;
    else if (kind == NL_PASS_LIGHT)
        nl_light_at(&pass->light, at);
    else if (kind == NL_PASS_INK)
        nl_ink_at(&pass->light, at);
    else if (kind == NL_PASS_COVER)
        nl_cover_at(&pass->cover, at);
    else if (kind == NL_PASS_RESAMPLE_DOWN)
        nl_resample_down_at(&pass->resample, x, y, at);
    else if (kind == NL_PASS_RESAMPLE_ACROSS)
        nl_resample_across_at(&pass->resample, x, y, at);
    else if (kind == NL_PASS_HIDE)
        nl_hide_at(&pass->emit, x, y, at);
    else if (kind == NL_PASS_SCATTER)
        nl_scatter_at(&pass->emit, x, y);
    else if (kind == NL_PASS_MARK)
        nl_mark_at(&pass->emit, at);
    else if (kind == NL_PASS_LAY)
        nl_lay_at(&pass->lay, x, y, at);
    else if (kind == NL_PASS_SETTLE)
        nl_settle_at(&pass->points, x, y, at);
    else if (kind == NL_PASS_WIDEN)
        nl_widen_at(&pass->points, x, y, at);
    else if (kind == NL_PASS_PAINT)
        nl_paint_at(&pass->points, x, y, at);
    else if (kind == NL_PASS_SOW)
        nl_sow_at(&pass->points, at);
    else if (kind == NL_PASS_CREEP)
        nl_creep_at(&pass->creep, at);
    else if (kind == NL_PASS_PLACE)
        nl_put(pass->place.field, x, y, nl_emitter_at(pass->place.emitters, pass->place.plane, x, y));
}

NL_INLINE void nl_level_pass_at(nl_pass_kind kind, const nl_pass *pass, int x, int y, size_t at)
{
    if (kind == NL_PASS_PHASE)
        pass->quantise.levels[at] = nl_phase_at(&pass->quantise, x, y);
    else if (kind == NL_PASS_MAGNITUDE)
        pass->quantise.levels[at] = nl_magnitude_at(&pass->quantise, x, y);
    else if (kind == NL_PASS_DOUBLE_PHASE)
        pass->quantise.levels[at] = nl_double_phase_at(&pass->quantise, x, y);
    else if (kind == NL_PASS_FRINGES)
        pass->quantise.levels[at] = nl_fringes_at(&pass->quantise, x, y);
    else if (kind == NL_PASS_RENDER)
        pass->quantise.levels[at] = nl_render_at(&pass->quantise, x, y);
    else if (kind == NL_PASS_PACK_BYTES)
        ((uint8_t *)pass->pack.samples)[at * pass->pack.channels] = (uint8_t)pass->pack.levels[at];
    else if (kind == NL_PASS_PACK_WORDS)
        ((uint16_t *)pass->pack.samples)[at * pass->pack.channels] = pass->pack.levels[at];
    else if (kind == NL_PASS_DRIVE)
        pass->calibrate.to[at] = nl_drive(&pass->calibrate.curve, pass->calibrate.from[at], at);
    else if (kind == NL_PASS_IDEALISE)
        pass->calibrate.to[at] = nl_ideal_level(&pass->calibrate.curve, pass->calibrate.from[at], at);
    else if (kind == NL_PASS_TRANSMIT)
        nl_transmit_at(&pass->transmit, x, y, at);
}

NL_INLINE void nl_refinement_pass_at(nl_pass_kind kind, const nl_pass *pass, int x, int y, size_t at)
{
    if (kind == NL_PASS_TAKE)
        nl_take_at(&pass->take, x, y, at);
    else if (kind == NL_PASS_POOL)
        pass->pool.light[at] = nl_pool_at(&pass->pool, x, y);
    else if (kind == NL_PASS_STEER)
        nl_steer_at(&pass->steer, x, y, at);
    else if (kind == NL_PASS_SPLIT)
        nl_split_at(&pass->split, x, y, at);
    else if (kind == NL_PASS_DEVELOP)
        nl_develop_at(&pass->develop, x, y, at);
    else if (kind == NL_PASS_OVER)
        nl_over_at(&pass->develop, x, y, at);
    else if (kind == NL_PASS_SUBTOTAL)
        pass->pace->subtotals[x] = nl_totals_of(pass->pacing.rows, x, NL_SUBTOTALS, pass->pacing.height);
    else if (kind == NL_PASS_PACE)
        nl_set_pace(&pass->pacing, pass->pace);
    else if (kind == NL_PASS_START_PHASE)
        nl_start_phase_at(&pass->descend, x, y, at);
    else if (kind == NL_PASS_START_BINARY)
        nl_start_binary_at(&pass->descend, x, y, at);
    else if (kind == NL_PASS_DESCEND_PHASE)
        nl_descend_phase_at(&pass->descend, x, y, at);
    else if (kind == NL_PASS_DESCEND_BINARY)
        nl_descend_binary_at(&pass->descend, x, y, at);
}

/* For a kind without sums. With `kind` a constant, one case is left. */
NL_INLINE void nl_pass_at(nl_pass_kind kind, const nl_pass *pass, int x, int y)
{
    size_t at = (size_t)y * (size_t)pass->width + (size_t)x;
    nl_scene_pass_at(kind, pass, x, y, at);
    nl_level_pass_at(kind, pass, x, y, at);
    nl_refinement_pass_at(kind, pass, x, y, at);
}

#endif
