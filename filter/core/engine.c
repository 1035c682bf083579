#include "core/engine.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <string.h>

#include "core/error.h"
#include "core/fork.h"
#include "cpu/cpu.h"

/* ImageMagick unloads a filter after each call. This library stays, and with it the engine parked here. */
static _Atomic(nlholo_engine *) parked;

nlholo_engine *nlholo_engine_new(int gpu, nlholo_error *error)
{
    nlholo_engine *engine = nl_calloc(1, sizeof *engine, error);
    if (engine)
        engine->card = gpu;
    return engine;
}

nlholo_engine *nlholo_engine_take(nlholo_error *error)
{
    nlholo_engine *engine = atomic_exchange(&parked, NULL);
    return engine ? engine : nlholo_engine_new(0, error);
}

void nlholo_engine_park(nlholo_engine *engine)
{
    if (engine)
        nlholo_engine_free(atomic_exchange(&parked, engine));
}

static void close_workspace(nl_workspace *workspace)
{
    nl_device *device = workspace->device;
    if (!device)
        return;
    nlholo_error ignored;
    device->ops->enter(device, &ignored);
    for (nl_plans *plans = workspace->plans; plans < workspace->plans + NL_COLOURS; plans++) {
        nl_wavefront_destroy(plans->wavefront);
        nl_viewer_destroy(plans->viewer);
        nl_replay_destroy(&plans->replay);
    }
    workspace->easel.device = device;
    nl_easel_release(&workspace->easel);
    nl_outlet_release(&workspace->outlet, device);
    nl_target_release(device, &workspace->target);
    nl_buffer_release(device, &workspace->rows);
    nl_buffer_release(device, &workspace->levels);
    nl_buffer_release(device, &workspace->curve);
    nl_buffer_release(device, &workspace->unknowns);
    nl_buffer_release(device, &workspace->rendered);
    device->ops->close(device);
    *workspace = (nl_workspace){0};
}

/* A GPU that the parent process opened cannot be closed here, so its host memory is left allocated. */
static void forget_inherited_gpu(nlholo_engine *engine)
{
    if (nl_is_cuda_inherited())
        engine->gpu = (nl_workspace){0};
}

void nl_engine_drop_gpu(nlholo_engine *engine, const nlholo_error *cause)
{
    close_workspace(&engine->gpu);
    engine->no_gpu = *cause;
}

bool nlholo_engine_lost_gpu(const nlholo_engine *engine)
{
    return !engine->gpu.device && engine->no_gpu.status != NLHOLO_OK;
}

void nlholo_engine_free(nlholo_engine *engine)
{
    if (!engine)
        return;
    forget_inherited_gpu(engine);
    close_workspace(&engine->cpu);
    close_workspace(&engine->gpu);
    free(engine);
}

typedef union gpu_entry {
    void *symbol;
    int (*count)(nlholo_error *error);
    nl_device *(*open)(int card, nlholo_error *error);
} gpu_entry;

/* The module lies beside this library, and is never unloaded. */
static gpu_entry find_entry(const char *symbol, nlholo_error *error)
{
    if (nl_is_cuda_inherited()) {
        nl_report(error, NLHOLO_DEVICE_FAILED,
                  "CUDA was initialised before this process was forked, and cannot be used in it: create plans only "
                  "after fork, or start processes with spawn");
        return (gpu_entry){};
    }
    Dl_info library = {.dli_fname = ""};
    dladdr((const void *)&parked, &library);
    const char *name = strrchr(library.dli_fname, '/');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s/libnlholo-cuda.so", name ? (int)(name - library.dli_fname) : 0,
             library.dli_fname);
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    gpu_entry entry = {module ? dlsym(module, symbol) : NULL};
    if (!entry.symbol)
        nl_report(error, NLHOLO_DEVICE_FAILED,
                  "the CUDA back end did not load (%s). Build nlholo with the CUDA Toolkit", dlerror());
    return entry;
}

int nlholo_gpu_count(nlholo_error *error)
{
    gpu_entry entry = find_entry(NL_CUDA_COUNT, error);
    int gpu_count = entry.symbol ? entry.count(error) : 0;
    if (gpu_count > 0)
        nl_note_cuda_use();
    return gpu_count;
}

static void *open_gpu(void *context)
{
    nlholo_engine *engine = context;
    gpu_entry entry = find_entry(NL_CUDA_OPEN, &engine->no_gpu);
    engine->gpu.device = entry.symbol ? entry.open(engine->card, &engine->no_gpu) : NULL;
    if (engine->gpu.device || engine->no_gpu.status == NLHOLO_NO_DEVICE_MEMORY)
        nl_note_cuda_use();
    return NULL;
}

static bool should_open_gpu(const nlholo_engine *engine, int backend, nl_size size)
{
    return nl_wants_gpu(backend, size) && !engine->gpu.device &&
           (backend == NL_BACKEND_CUDA || engine->no_gpu.status != NLHOLO_DEVICE_FAILED);
}

void nl_engine_hurry(nlholo_engine *engine, int backend, nl_size size)
{
    engine->opening = !nl_is_cuda_inherited() && should_open_gpu(engine, backend, size) &&
                      pthread_create(&engine->opener, NULL, open_gpu, engine) == 0;
}

void nl_engine_wait(nlholo_engine *engine)
{
    if (engine->opening)
        pthread_join(engine->opener, NULL);
    engine->opening = false;
}

nl_workspace *nl_engine_workspace(nlholo_engine *engine, int backend, nl_size size, int threads, nlholo_error *error)
{
    forget_inherited_gpu(engine);
    bool insist = backend == NL_BACKEND_CUDA;
    bool wanted = nl_wants_gpu(backend, size);
    if (engine->opening)
        nl_engine_wait(engine);
    else if (should_open_gpu(engine, backend, size))
        open_gpu(engine);
    if (insist && !engine->gpu.device) {
        *error = engine->no_gpu;
        return NULL;
    }
    nl_workspace *workspace = wanted && engine->gpu.device ? &engine->gpu : &engine->cpu;
    if (!workspace->device)
        workspace->device = nl_cpu_open(nl_cpu_best_tier(), threads, error);
    if (!workspace->device || !workspace->device->ops->enter(workspace->device, error))
        return NULL;
    workspace->device->threads = threads;
    workspace->easel.device = workspace->device;
    return workspace;
}
