/* The pace of refinement, set from each step's sums. It stays on the device, so that no step waits for the host. */
#ifndef NL_PASSES_PACE_H
#define NL_PASSES_PACE_H

#include "passes/sums.h"

enum { NL_SUBTOTALS = 32 };

typedef struct nl_pace {
    nl_totals subtotals[NL_SUBTOTALS];
    double held;  /* the gain of an exposure that is held, or 0 */
    double light; /* the least that the target is asked for */
    float most;   /* gain */
    float gain;   /* on the target, for the next comparison */
    double loss;
    int run;                           /* steps since the loss last rose */
    float trust, momentum, step, push; /* for the next step of a phase; the first is in the gradient's size */
} nl_pace;

/* NL_PASS_SUBTOTAL is NL_SUBTOTALS wide, and NL_PASS_PACE, which follows it, one sample. */
typedef struct nl_pace_pass {
    const nl_sums *rows;
    int height;
    bool afresh; /* the losses so far are of other views, and were not what was descended */
    bool last;
} nl_pace_pass;

/* The target's scale at which the residual is the gradient of the error after the best exposure. The scale that fits
   best is smaller, and would reward throwing light away. */
NL_INLINE double nl_gain_for(const nl_pace *pace, nl_totals totals)
{
    if (pace->held > 0)
        return totals.wanted > 0 ? pace->held : 0;
    return totals.cross > 0 ? fmax(totals.seen / totals.cross, sqrt(pace->light / totals.wanted)) : 0;
}

/* The error against the target at that scale, as a share of the target's light. For a black target it is the light. */
NL_INLINE double nl_loss_at(double gain, nl_totals totals)
{
    if (gain == 0)
        return totals.seen * totals.wanted > 0 ? 1 : totals.seen;
    return 1 + (totals.seen - 2 * gain * totals.cross) / (gain * gain * totals.wanted);
}

/* Where the loss rises, the momentum is dropped. If it rises steeply or even then, the steps shrink too: a ray that is
   in focus on several planes is pulled several times. */
NL_INLINE void nl_set_pace(const nl_pace_pass *pass, nl_pace *pace)
{
    const float full_step = 1.3F; /* Nesterov's method is stable up to 4/3 */
    const float most_momentum = 0.9F;
    nl_totals totals = pace->subtotals[0];
    for (int i = 1; i < NL_SUBTOTALS; i++)
        totals = nl_totals_join(totals, pace->subtotals[i]);
    double gain = nl_gain_for(pace, totals);
    double loss = nl_loss_at(gain, totals);
    if (!pass->afresh && loss > pace->loss) {
        pace->trust *= pace->run == 1 || loss > 1.01 * pace->loss ? 0.6F : 1;
        pace->run = 0;
    }
    pace->loss = loss;
    pace->gain = nl_lesser((float)gain, pace->most);
    pace->momentum = nl_lesser((float)pace->run / ((float)pace->run + 1.5F), most_momentum);
    pace->step = pace->run++ == 0 ? 1 : full_step;
    pace->push = pass->last ? 1 : pace->step;
}

#endif
