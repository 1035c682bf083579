#include "cli/lanes.h"

#include "cli/cli.h"
#include "cli/messages.h"
#include "core/recipe.h"
#include "core/system.h"

/* While one lane prepares a scene or waits for a copy, the others keep the GPU busy. */
enum { GPU_LANES = 4 };

/* Refining a large scene on every core at once would overrun the cache and the memory's bandwidth. */
enum { CACHED_PIXELS = 512 * 512, REFINING_THREADS = 4 };

/* Upper estimates of a lane's memory. On the GPU, the lines of a deep scene take a fixed part. */
enum { CPU_PIXEL_BYTES = 64, CPU_SAMPLE_BYTES = 48, GPU_SAMPLE_BYTES = 300, GPU_LINE_BYTES = 512 << 20 };

typedef struct trial {
    nlholo_engine *engine;
    nlholo_device device;
    nlholo_results results;
    nlholo_error error;
    int lanes;
} trial;

static void try_device(trial *t, int gpu, const nlholo_recipe *recipe)
{
    nlholo_host host = nlholo_results_host(&t->results, 1);
    t->engine = nl_need(nlholo_engine_new(gpu, &t->error));
    t->lanes = nlholo_engine_start(t->engine, recipe, &host, &t->device, &t->error);
}

static int lanes_for(const nlholo_device *device, const nlholo_options *options, const nl_arguments *arguments)
{
    if (arguments->jobs)
        return arguments->jobs;
    size_t pixels = nl_pixels_of(options->size);
    size_t samples = pixels * (size_t)options->wavelength.count;
    size_t room = device->gpu_memory
                      ? device->gpu_memory / (GPU_LINE_BYTES + GPU_SAMPLE_BYTES * samples)
                      : nl_machine_memory() / 2 / (CPU_PIXEL_BYTES * pixels + CPU_SAMPLE_BYTES * samples);
    int cpu_lanes = options->iterations > 0 && pixels >= CACHED_PIXELS ? nl_max(arguments->cores / REFINING_THREADS, 2)
                                                                       : arguments->cores;
    int wanted = nl_min(device->gpu_memory ? GPU_LANES : cpu_lanes, arguments->cores);
    return room < (size_t)wanted ? nl_max((int)room, 1) : wanted;
}

/* The CPU never works beside a GPU: it would hold the others up, and its pixels differ. */
static void choose(nl_lanes *lanes, trial *trials, int count, const nlholo_options *options,
                   const nl_arguments *arguments)
{
    for (int i = 0; i < count; i++)
        lanes->on_gpu = lanes->on_gpu || trials[i].device.gpu_memory > 0;
    nl_require(lanes->on_gpu || trials[0].lanes > 0, &trials[0].error);
    for (int i = 0; i < count; i++) {
        bool used = lanes->on_gpu ? trials[i].device.gpu_memory > 0 : i == 0;
        trials[i].lanes = used ? lanes_for(&trials[i].device, options, arguments) : 0;
        if (used)
            nl_print_messages(NULL, trials[i].results.messages);
        else if (lanes->on_gpu)
            nl_print_message(NL_WARNING "GPU %d cannot be used: nlholo doctor says why", i);
        nlholo_results_clear(&trials[i].results);
    }
    lanes->backend = lanes->on_gpu ? options->backend : NL_BACKEND_CPU;
}

/* The devices take turns, so that a few scenes reach them all. */
static void deal(nl_lanes *lanes, trial *trials, int count, size_t most)
{
    int rounds = 0;
    for (int i = 0; i < count; i++)
        rounds = nl_max(trials[i].lanes, rounds);
    lanes->engines = (nlholo_engine **)nl_need(calloc((size_t)(count * rounds) + 1, sizeof *lanes->engines));
    for (int turn = 0; turn < count * rounds && (size_t)lanes->count < most; turn++) {
        trial *t = &trials[turn % count];
        if (turn / count >= t->lanes)
            continue;
        lanes->engines[lanes->count++] = t->engine ? t->engine : nl_need(nlholo_engine_new(turn % count, &t->error));
        t->engine = NULL;
    }
}

nl_lanes nl_lanes_open(const nlholo_recipe *recipe, const nl_arguments *arguments, size_t most)
{
    const nlholo_options *options = &recipe->options;
    nlholo_error ignored;
    int count = nl_wants_gpu(options->backend, options->size) ? nl_max(nlholo_gpu_count(&ignored), 1) : 1;
    trial *trials = nl_need(calloc((size_t)count, sizeof *trials));
#pragma omp parallel for num_threads(count)
    for (int i = 0; i < count; i++)
        try_device(&trials[i], i, recipe);
    nl_lanes lanes = {.cores = arguments->cores};
    choose(&lanes, trials, count, options, arguments);
    deal(&lanes, trials, count, most);
    for (int i = 0; i < count; i++)
        nlholo_engine_free(trials[i].engine);
    free(trials);
    if (options->verbose)
        nl_print_message("scenes at once: %d, cores: %d", lanes.count, arguments->cores);
    return lanes;
}

int nl_lane_threads(const nl_lanes *lanes, size_t scenes)
{
    int working = lanes->count - lanes->resigned;
    int busy = scenes < (size_t)working ? (int)scenes : working;
    return nl_max(lanes->cores / nl_max(busy, 1), 1);
}

bool nl_lane_resigns(nl_lanes *lanes, int lane)
{
    if (!lanes->on_gpu || !nlholo_engine_lost_gpu(lanes->engines[lane]))
        return false;
    if (++lanes->resigned < lanes->count)
        return true;
    lanes->resigned--;
    return false;
}

void nl_lanes_close(nl_lanes *lanes)
{
    for (int i = 0; !lanes->on_gpu && i < lanes->count; i++)
        nlholo_engine_free(lanes->engines[i]);
    free((void *)lanes->engines);
}
