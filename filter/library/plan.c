/* The public interface: a plan is a recipe, an engine, and the latest results. */
#include <omp.h>
#include <string.h>

#include "core/error.h"
#include "core/recipe.h"
#include "library/results.h"

struct nlholo_plan {
    nlholo_results results; /* first, since they are the host's context */
    nlholo_host host;
    const nlholo_image *images;
    size_t image_count;
    nlholo_recipe *recipe;
    nlholo_engine *engine;
};

const char *nlholo_version(void)
{
    return PACKAGE_VERSION;
}

static bool find_image(void *context, const char *name, nlholo_input *input, nlholo_error *error)
{
    const nlholo_plan *plan = context;
    for (size_t i = 0; plan->images && i < plan->image_count; i++)
        if (plan->images[i].name && strcmp(plan->images[i].name, name) == 0)
            return nlholo_input_of(&plan->images[i], input, error);
    return NL_FAIL(error, NLHOLO_BAD_OPTION,
                   "the library opens no image files: put an image named '%.200s' among the setup's images", name);
}

static bool check_setup(const nlholo_setup *setup, nlholo_error *error)
{
    if ((unsigned)setup->task > NLHOLO_PREVIEW)
        return NL_FAIL(error, NLHOLO_BAD_OPTION, "the task is neither NLHOLO_HOLOGRAM nor NLHOLO_PREVIEW");
    if (setup->threads < 0 || setup->threads > NL_MOST_THREADS)
        return NL_FAIL(error, NLHOLO_BAD_OPTION, "threads is %d: give 1 to %d, or 0 for one on each core",
                       setup->threads, NL_MOST_THREADS);
    return true;
}

/* Counting GPUs loads CUDA, which backend=cpu must never do. */
static bool check_gpu_index(int gpu_index, int backend, nlholo_error *error)
{
    if (gpu_index == 0 || (gpu_index > 0 && backend == NL_BACKEND_CPU))
        return true;
    int gpu_count = backend == NL_BACKEND_CPU ? 0 : nlholo_gpu_count(error);
    return (gpu_index > 0 && gpu_index < gpu_count) ||
           NL_FAIL(error, NLHOLO_BAD_OPTION, "there is no GPU %d: CUDA sees %d, numbered from 0", gpu_index, gpu_count);
}

static nlholo_recipe *recipe_for(const nlholo_setup *setup, const nlholo_host *host, nlholo_error *error)
{
    nlholo_options *options = nlholo_options_new(setup->task, error);
    bool valid = options != NULL;
    for (const char *const *setting = setup->settings; valid && setting && *setting; setting++)
        valid = nlholo_options_set(options, *setting, error);
    valid = valid && (!options->help ||
                      NL_FAIL(error, NLHOLO_BAD_OPTION, "the library prints no help: `nlholo --help` lists the keys"));
    valid = valid && check_gpu_index(setup->gpu, options->backend, error);
    nlholo_recipe *recipe = valid ? nlholo_recipe_new(options, host, error) : NULL;
    nlholo_options_free(options);
    return recipe;
}

nlholo_plan *nlholo_plan_new(const nlholo_setup *setup, nlholo_error *error)
{
    static const nlholo_setup defaults;
    nlholo_error unwanted;
    error = error ? error : &unwanted;
    setup = setup ? setup : &defaults;
    nlholo_plan *plan = check_setup(setup, error) ? nl_calloc(1, sizeof *plan, error) : NULL;
    if (!plan)
        return NULL;
    plan->host = nlholo_results_host(&plan->results, setup->threads ? setup->threads : omp_get_max_threads());
    plan->host.open_image = find_image;
    plan->images = setup->images;
    plan->image_count = setup->image_count;
    plan->recipe = recipe_for(setup, &plan->host, error);
    plan->engine = plan->recipe ? nlholo_engine_new(setup->gpu, error) : NULL;
    nlholo_device device;
    if (plan->engine &&
        (setup->task == NLHOLO_PREVIEW || nlholo_engine_start(plan->engine, plan->recipe, &plan->host, &device, error)))
        return plan;
    nlholo_plan_free(plan);
    return NULL;
}

void nlholo_plan_free(nlholo_plan *plan)
{
    if (!plan)
        return;
    nlholo_engine_free(plan->engine);
    nlholo_recipe_free(plan->recipe);
    nlholo_results_clear(&plan->results);
    free(plan);
}

size_t nlholo_plan_run(nlholo_plan *plan, const nlholo_image *images, size_t count, const nlholo_image **results,
                       nlholo_error *error)
{
    nlholo_error unwanted;
    error = error ? error : &unwanted;
    if (!plan || !results || (count > 0 && !images))
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "a run needs a plan, its images, and a place for its results");
    /* The last results may be among the images. */
    nlholo_results last = plan->results;
    plan->results = (nlholo_results){.threads = last.threads};
    bool done = nlholo_run_images(plan->engine, plan->recipe, images, count, &plan->host, error);
    nlholo_results_clear(&last);
    *results = done ? plan->results.images : NULL;
    return done ? plan->results.count : 0;
}

const char *nlholo_plan_messages(const nlholo_plan *plan)
{
    return plan && plan->results.messages ? plan->results.messages : "";
}
