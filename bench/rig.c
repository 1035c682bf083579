/* Whole scenes, through the library's own code, on a device of the benchmark's. */
#include "bench.h"

static void set_options(rig *r, const char *settings)
{
    nlholo_options *options = need(nlholo_options_new(NLHOLO_HOLOGRAM, &bench_error));
    char *words = need(strdup(settings));
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
        must(nlholo_options_set(options, word, &bench_error));
    must(nlholo_options_set(options, "backend=cpu", &bench_error));
    r->recipe = need(nlholo_recipe_new(options, &r->host, &bench_error));
    nlholo_options_free(options);
    free(words);
}

/* The device stands in for the engine's CPU. */
void open_rig(rig *r, nl_device *device, const char *settings)
{
    *r = (rig){.engine = need(nlholo_engine_new(0, &bench_error))};
    r->host = nlholo_results_host(&r->results, device->threads);
    set_options(r, settings);
    r->engine->cpu.device = device;
    r->job = nl_job_of(r->engine, &r->recipe->options, NULL, 1, &r->host, &bench_error);
    r->job.workspace =
        need(nl_engine_workspace(r->engine, NL_BACKEND_CPU, r->recipe->options.size, device->threads, &bench_error));
}

void mount_on_rig(rig *r, const nlholo_image *images, size_t count)
{
    for (size_t i = 0; i < count; i++)
        must(nlholo_input_of(&images[i], &r->inputs[i], &bench_error));
    must(nl_scene_open(&r->scene, &r->recipe->options, r->inputs, count, &r->host, &bench_error) &&
         nl_scene_mount(&r->scene, &r->job.workspace->easel, &bench_error));
}

static void stay_open(nl_device *device)
{
    (void)device;
}

void close_rig(rig *r)
{
    nl_device *device = r->engine->cpu.device;
    const nl_backend *own = device->ops;
    nl_backend lent = *own;
    lent.close = stay_open;
    device->ops = &lent;
    nl_scene_close(&r->scene);
    nlholo_engine_free(r->engine);
    device->ops = own;
    nlholo_recipe_free(r->recipe);
    nlholo_results_clear(&r->results);
}
