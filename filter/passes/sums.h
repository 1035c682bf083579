/* What a pass may add up, row by row. */
#ifndef NL_PASSES_SUMS_H
#define NL_PASSES_SUMS_H

#include "core/samples.h"

/* With s the amplitude seen and a the one wanted. A pass that compares nothing says what it keeps in them. */
typedef struct nl_sums {
    float peak;   /* the largest s^2 */
    float seen;   /* s^2 */
    float cross;  /* s * a */
    float wanted; /* a^2 */
    float error;  /* the squared difference of their sRGB values */
} nl_sums;

NL_INLINE nl_sums nl_sums_join(nl_sums a, nl_sums b)
{
    nl_sums both = {nl_greater(a.peak, b.peak), a.seen + b.seen, a.cross + b.cross, a.wanted + b.wanted,
                    a.error + b.error};
    return both;
}

NL_INLINE nl_sums nl_sums_of_light(float light)
{
    nl_sums sums = {light, light, 0, 0, 0};
    return sums;
}

/* The same over many rows. */
typedef struct nl_totals {
    double peak, seen, cross, wanted, error;
} nl_totals;

NL_INLINE nl_totals nl_totals_join(nl_totals a, nl_totals b)
{
    nl_totals both = {a.peak > b.peak ? a.peak : b.peak, a.seen + b.seen, a.cross + b.cross, a.wanted + b.wanted,
                      a.error + b.error};
    return both;
}

/* Of every `apart`th row from the first. */
NL_INLINE nl_totals nl_totals_of(const nl_sums *rows, int first, int apart, int height)
{
    nl_totals totals = {0, 0, 0, 0, 0};
    for (int y = first; y < height; y += apart) {
        nl_totals row = {rows[y].peak, rows[y].seen, rows[y].cross, rows[y].wanted, rows[y].error};
        totals = nl_totals_join(totals, row);
    }
    return totals;
}

#endif
