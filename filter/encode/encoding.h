/* What each encoding is, and the defaults that follow from it. */
#ifndef NL_ENCODING_H
#define NL_ENCODING_H

#include "core/backend.h"
#include "core/record.h"

typedef struct nl_encoding {
    int images;
    nl_part parts[2];
    nl_pass_kind passes[2]; /* that make each image's levels */
    bool by_peak;           /* the wavefront's peak sets the exposure, and not its RMS */
    double exposure;        /* full transmission stands for this many times that */
    double headroom;        /* and refinement needs this many times more, to have light to spare */
    int bits, iterations;
    double filter;     /* at most; 0 for none */
    double carrier[2]; /* in cycles a pixel; an encoding that has one cannot do without */
} nl_encoding;

const nl_encoding *nl_encoding_of(const nlholo_options *options);

/* The image that calibration applies to, and that a phase map shows. */
static inline int nl_last_image(const nlholo_options *options)
{
    return nl_encoding_of(options)->images == 2;
}

static inline bool nl_encoding_ends_in_phase(const nlholo_options *options)
{
    return nl_encoding_of(options)->parts[nl_last_image(options)] == NL_PART_PHASE;
}

/* Gives carrier and filter their defaults and binary its bits, and refuses what would alias or overlap. */
bool nl_encoding_settle(nlholo_options *options, nlholo_error *error);

/* The default filter for the options' encoding and carrier; 0 where it needs none. */
double nl_clean_filter(const nlholo_options *options);

nl_carrier nl_carrier_of(const nlholo_options *options, int channel);

#endif
