/* Refinement: gradient descent on what the panel shows, until its replay looks like the target. */
#ifndef NL_REFINE_H
#define NL_REFINE_H

#include "refine/judge.h"

typedef struct nl_refinement {
    nl_judge judge;
    int steps;
    bool binary;           /* the panel's pixels are on or off, and otherwise of any phase */
    bool spots;            /* the scene is small lights on black */
    bool is_nearly_black;  /* as nl_compute_min_exposure defines it */
    nl_carrier carrier;    /* of binary fringes */
    const nl_field *start; /* a wavefront; NULL for that of the steered target */
    nl_buffer *unknowns;   /* scratch */
} nl_refinement;

/* Sets `panel` to the result in device memory: a field for the encoding's quantiser. */
bool nl_refine(const nl_refinement *job, nl_field *panel, nlholo_error *error);

#endif
