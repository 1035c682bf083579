/* What an engine keeps between jobs, and the choice of a device. */
#ifndef NL_ENGINE_H
#define NL_ENGINE_H

#include <pthread.h>

#include "core/options.h"
#include "core/outlet.h"
#include "optics/replay.h"
#include "refine/refine.h"

/* The latest plans for one wavelength. */
typedef struct nl_plans {
    nl_wavefront *wavefront;
    nl_viewer *viewer;
    nl_replay replay;
} nl_plans;

/* A device with its latest plans and buffers. */
typedef struct nl_workspace {
    nl_device *device;
    nl_plans plans[NL_COLOURS];
    nl_easel easel;
    nl_outlet outlet;
    nl_target target;
    nl_buffer rows, levels, curve, unknowns, rendered;
} nl_workspace;

struct nlholo_engine {
    nl_workspace cpu, gpu;
    int card;
    nlholo_error no_gpu; /* why the last look for one failed */
    pthread_t opener;    /* has the GPU's workspace and `no_gpu` to itself, while `opening` */
    bool opening;
};

/* Starts to open the GPU in the background, if nl_engine_workspace would open it. That function waits for it, and so
   must the caller before it returns to the host. */
void nl_engine_hurry(nlholo_engine *engine, int backend, nl_size size);
void nl_engine_wait(nlholo_engine *engine);

/* Opens the device that `backend` asks for, on first use. */
nl_workspace *nl_engine_workspace(nlholo_engine *engine, int backend, nl_size size, int threads, nlholo_error *error);

/* Closes the GPU after a failure. Memory may come free, so after a lack of that alone a later job opens it again. */
void nl_engine_drop_gpu(nlholo_engine *engine, const nlholo_error *cause);

#endif
