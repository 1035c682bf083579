/* The one-dimensional pattern of a point on an unbounded grid. */
#ifndef NL_CHIRP_H
#define NL_CHIRP_H

#include "nlholo.h"
#include "optics/optics.h"

typedef struct nl_chirp {
    nl_optics optics;
    double z, pivot;
    bool aperture;
} nl_chirp;

/* The chirp's spectrum: nl_factor, through the aperture if it has one. */
double complex nl_chirp_spectrum(nl_chirp chirp, double f);

/* Writes the pattern at offsets 0 to `last`. It is even, so that is all of it. */
bool nl_chirp_sample(nl_chirp chirp, int last, nl_complex *taps, nlholo_error *error);

#endif
