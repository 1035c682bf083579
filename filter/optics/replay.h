/* Replay: the light that a panel forms at a distance. It is T(+z), with no aperture but perhaps a Fourier stop. */
#ifndef NL_REPLAY_H
#define NL_REPLAY_H

#include "optics/transfer.h"

/* Evenly spaced distances at which to look. */
typedef struct nl_viewing {
    nl_optics optics;
    double stop;
    int width, height;
    double first_z, last_z;
    int count;
} nl_viewing;

/* Starts as zeros, and keeps its plan while the same viewing is asked of it. */
typedef struct nl_replay {
    nl_viewing viewing;
    nl_propagator propagator;
} nl_replay;

/* Afterwards the propagator has a leg for each distance. */
bool nl_replay_prepare(nl_replay *replay, nl_device *device, nl_viewing viewing, nlholo_error *error);

void nl_replay_destroy(nl_replay *replay);

#endif
