/* One wavelength of one scene, from its pictures to its grey levels. */
#ifndef NL_CHANNEL_H
#define NL_CHANNEL_H

#include "core/job.h"
#include "encode/calibration.h"
#include "encode/encode.h"

typedef struct nl_channel {
    nl_levels levels;       /* valid until the workspace's next use */
    double amplitude_scale; /* the wavefront's amplitude that full transmission stands for */
    nl_score score;         /* unless score=false without refinement */
} nl_channel;

/* The scene is on the workspace's easel, and its options are settled. */
bool nl_make_channel(nl_job *job, const nl_scene *scene, const nl_calibration *calibration, int index,
                     nl_channel *channel);

/* Makes its plans ahead of that, from the scene's options and its number of sheets. */
bool nl_plan_channel(nl_job *job, const nl_scene *scene, int index);

/* Finds the least exposure at which it can be made well. */
bool nl_meter_channel(nl_job *job, const nl_scene *scene, int index, double *exposure);

#endif
