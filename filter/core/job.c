#include "core/job.h"

#include "core/fork.h"
#include "core/system.h"

nl_job nl_job_of(nlholo_engine *engine, const nlholo_options *options, const nlholo_input *inputs, size_t count,
                 const nlholo_host *host, nlholo_error *error)
{
    static const nlholo_input blank;
    nl_job job = {engine, options, inputs, count, host, error, options->backend, .lap_start = nl_seconds()};
    if (count == 0 && options->scene == NL_SCENE_POINTS) {
        job.inputs = &blank;
        job.count = 1;
    }
    return job;
}

bool nlholo_run(nlholo_engine *engine, const nlholo_recipe *recipe, const nlholo_input *inputs, size_t count,
                const nlholo_host *host, nlholo_error *error)
{
    const nlholo_options *options = &recipe->options;
    if (options->help) {
        nl_filter_help(options->task, host);
        return true;
    }
    nl_job job = nl_job_of(engine, options, inputs, count, host, error);
    if (job.count == 0)
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "there is no image to work on: give at least one");
    return options->task == NLHOLO_HOLOGRAM ? nl_make_holograms(&job, &recipe->calibration) : nl_make_previews(&job);
}

bool nlholo_run_images(nlholo_engine *engine, const nlholo_recipe *recipe, const nlholo_image *images, size_t count,
                       const nlholo_host *host, nlholo_error *error)
{
    nlholo_input *inputs = nl_calloc(count + 1, sizeof *inputs, error);
    bool done = inputs != NULL;
    for (size_t i = 0; done && i < count; i++)
        done = nlholo_input_of(&images[i], &inputs[i], error);
    done = done && nlholo_run(engine, recipe, inputs, count, host, error);
    free(inputs);
    return done;
}

/* Past the machine's memory, allocations succeed and the process is killed later. */
bool nl_job_admit(nl_job *job, nlholo_output shape, size_t count, size_t bytes_a_pixel)
{
    size_t memory = nl_machine_memory();
    size_t needed = nl_pixels_of((nl_size){shape.width, shape.height}) * bytes_a_pixel;
    if (job->backend != NL_BACKEND_CUDA && needed > memory)
        return NL_FAIL(
            job->error, NLHOLO_NO_MEMORY,
            "%dx%d pixels need over %zu MB of memory, and this machine has %zu: use a smaller size, or backend=cuda",
            shape.width, shape.height, needed >> 20, memory >> 20);
    return job->host->admit(job->host->context, &shape, count, job->error);
}

static bool report_progress(void *context, nlholo_error *error)
{
    const nl_job *job = context;
    return job->host->progress(job->host->context, job->done, 2 * job->count, error);
}

bool nl_job_advance(nl_job *job, size_t steps)
{
    job->done += steps;
    return report_progress(job, job->error);
}

static void leave_gpu(nl_job *job, const nlholo_error *cause)
{
    NL_WARN(job->host, "the GPU failed, so the CPU finishes the job (%s)", cause->message);
    nl_engine_drop_gpu(job->engine, cause);
    job->backend = NL_BACKEND_CPU;
}

static bool choose_device(nl_job *job, nl_size size)
{
    const nl_workspace *before = job->workspace;
    nlholo_engine *engine = job->engine;
    job->workspace = nl_engine_workspace(engine, job->backend, size, job->host->threads, job->error);
    if (!job->workspace || job->workspace == before)
        return job->workspace != NULL;
    if (nl_wants_gpu(job->backend, size) && !engine->gpu.device) {
        if (engine->no_gpu.status == NLHOLO_NO_DEVICE_MEMORY || nl_is_cuda_inherited())
            leave_gpu(job, &engine->no_gpu);
        NL_JOB_LOG(job, "no GPU: %s", engine->no_gpu.message);
    }
    NL_JOB_LOG(job, "device: %s, threads: %d", job->workspace->device->name, job->host->threads);
    return nl_job_lap(job, "start");
}

static bool attempt(nl_job *job, nl_size size, nl_work *work, void *context)
{
    if (!choose_device(job, size))
        return false;
    nl_device *device = job->workspace->device;
    device->proceed = report_progress;
    device->context = job;
    bool done = work(job, context);
    device->proceed = NULL;
    return done;
}

bool nl_job_work(nl_job *job, nl_size size, nl_work *work, void *context)
{
    size_t done = job->done;
    if (attempt(job, size, work, context))
        return true;
    nlholo_error cause = *job->error;
    if (cause.status != NLHOLO_NO_DEVICE_MEMORY && cause.status != NLHOLO_DEVICE_FAILED)
        return false;
    if (job->backend == NL_BACKEND_CUDA) {
        nl_engine_drop_gpu(job->engine, &cause);
        return NL_FAIL(job->error, cause.status, "%.450s. Use backend=cpu to do without the GPU", cause.message);
    }
    leave_gpu(job, &cause);
    job->done = done;
    return attempt(job, size, work, context);
}

bool nl_job_lap(nl_job *job, const char *stage)
{
    if (!job->options->verbose)
        return true;
    if (job->workspace && !job->workspace->device->ops->finish(job->workspace->device, job->error))
        return false;
    double now = nl_seconds();
    NL_JOB_LOG(job, "%-10s %9.2f ms", stage, 1e3 * (now - job->lap_start));
    job->lap_start = now;
    return true;
}
