/* Lanes: the engines that compute scenes side by side, on every usable GPU or else on the CPU. */
#ifndef NL_LANES_H
#define NL_LANES_H

#include <stdatomic.h>

#include "cli/arguments.h"

typedef struct nl_lanes {
    nlholo_engine **engines;
    int count, cores;
    atomic_int resigned;
    int backend; /* for the options of every job */
    bool on_gpu;
} nl_lanes;

/* Opens the devices, for no more lanes than `most`. A recipe that cannot be planned ends the program. */
nl_lanes nl_lanes_open(const nlholo_recipe *recipe, const nl_arguments *arguments, size_t most);

/* For the end of the program, which gives a GPU back sooner than closing it would. */
void nl_lanes_close(nl_lanes *lanes);

/* The threads for a scene that is one of `scenes` to be computed. */
int nl_lane_threads(const nl_lanes *lanes, size_t scenes);

/* True for a lane that has lost its GPU, unless it is the last at work: the others would have to wait for it, and
   may need its memory. */
bool nl_lane_resigns(nl_lanes *lanes, int lane);

#endif
