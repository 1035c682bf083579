/* A part of kernels.c: the loops over a row of a pass. */
#ifndef NL_CPU_PASS_LOOPS_H
#define NL_CPU_PASS_LOOPS_H

#include "cpu/kernels.h"

NL_INLINE void sum_row(nl_pass_kind kind, const nl_pass *pass, int y)
{
    float peak = 0;
    float seen = 0;
    float cross = 0;
    float wanted = 0;
    float error = 0;
#pragma omp simd reduction(max : peak) reduction(+ : seen, cross, wanted, error) if (!NL_PASS_RACES(kind))
    for (int x = 0; x < pass->width; x++) {
        nl_sums sums = nl_pass_sums_at(kind, pass, x, y);
        peak = nl_greater(sums.peak, peak);
        seen += sums.seen;
        cross += sums.cross;
        wanted += sums.wanted;
        error += sums.error;
    }
    nl_sums row = {peak, seen, cross, wanted, error};
    pass->rows[y] = pass->more ? nl_sums_join(pass->rows[y], row) : row;
}

NL_INLINE void run_row(nl_pass_kind kind, nl_pass pass, int y)
{
    nl_pass_take_pace(kind, &pass);
    if (NL_PASS_HAS_SUMS(kind)) {
        sum_row(kind, &pass, y);
        return;
    }
#pragma omp simd if (!NL_PASS_RACES(kind))
    for (int x = 0; x < pass.width; x++)
        nl_pass_at(kind, &pass, x, y);
}

/* A loop for each kind, with its own copy of the pass, which no store can then be thought to change. */
static void pass_row(const nl_pass *pass, int y)
{
#define CASE(kind)                                                                                                     \
    case kind:                                                                                                         \
        run_row(kind, *pass, y);                                                                                       \
        break;
    switch (pass->kind) {
        NL_PASS_KINDS(CASE)
    }
}

#endif
