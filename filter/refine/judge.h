/* Holding a panel's replay against its target. */
#ifndef NL_JUDGE_H
#define NL_JUDGE_H

#include "passes/run.h"
#include "refine/target.h"

/* These functions replay what was last written to nl_viewer_panel. */
typedef struct nl_judge {
    nl_viewer *viewer;
    const nl_target *target;
    nl_buffer *rows; /* scratch */
    double exposure; /* to be held; 0 for the best */
} nl_judge;

typedef struct nl_score {
    double error;    /* the mean square of the sRGB values' difference, after the exposure */
    double light;    /* the share of the light on the panel that lands in the picture */
    double exposure; /* that factor on the amplitude */
} nl_score;

/* For the graded views. */
bool nl_judge_score(nl_judge judge, nl_score *score, nlholo_error *error);

/* The sums of the sharp view. */
bool nl_judge_measure(nl_judge judge, nl_totals *totals, nlholo_error *error);

/* Leaves the weighted sums of the refined views in `rows`. Each one's residual against the pace's gain times its target
   is carried back to viewer->back->field, which is then half the gradient of the squared error. `exactly` takes the
   sharp view alone, against the field in target->spare, phase and all. */
bool nl_judge_pull(nl_judge judge, bool exactly, nl_pace *pace, float most_gain, nlholo_error *error);

/* No pixel's amplitude is larger than if it had all the panel's light, with room to spare. */
static inline double nl_brightest_on(nl_field panel)
{
    return 2 * sqrt((double)panel.width * panel.height);
}

#endif
