/* One call of nlholo_run: its tasks, and how they speak to the host. */
#ifndef NL_JOB_H
#define NL_JOB_H

#include "core/engine.h"
#include "core/host.h"
#include "core/recipe.h"

typedef struct nl_job {
    nlholo_engine *engine;
    const nlholo_options *options;
    const nlholo_input *inputs;
    size_t count;
    const nlholo_host *host;
    nlholo_error *error;
    int backend; /* the options', until the GPU fails */
    nl_workspace *workspace;
    size_t done; /* two steps for each input: it is read, and its result is written */
    double lap_start;
} nl_job;

/* Points take the place of an image, so without one they get a blank. */
nl_job nl_job_of(nlholo_engine *engine, const nlholo_options *options, const nlholo_input *inputs, size_t count,
                 const nlholo_host *host, nlholo_error *error);

bool nl_make_holograms(nl_job *job, const nl_calibration *calibration);
bool nl_make_previews(nl_job *job);

/* Refuses at once `count` results that the host would not take, or work that the machine's memory cannot hold. */
bool nl_job_admit(nl_job *job, nlholo_output shape, size_t count, size_t bytes_a_pixel);

/* Sets job->workspace to suit the size, and does the work there. If under backend=auto the GPU fails, this warns and
   does the work again on the CPU, so the work must have handed nothing to the host by then. */
typedef bool nl_work(nl_job *job, void *context);
bool nl_job_work(nl_job *job, nl_size size, nl_work *work, void *context);

bool nl_job_advance(nl_job *job, size_t steps);

#define NL_JOB_LOG(job, ...) NL_LOG((job)->host, (job)->options, __VA_ARGS__)

/* Under verbose, waits for the device and logs the time since the last lap. */
bool nl_job_lap(nl_job *job, const char *stage);

static inline nl_optics nl_optics_of(const nlholo_options *options, int channel)
{
    return (nl_optics){nl_value_for(options->wavelength, channel), options->pitch,
                       options->propagation == NL_PROPAGATION_FRESNEL};
}

#endif
