/* Times the library and a batch's stages alone, for the scripts in this folder. Each prints seconds.

   nlholo-stages coding FOLDER FILE...            reads each file and writes a 1080p hologram, in a process a core
   nlholo-stages compute PLANS SETTINGS FILE...   runs warm plans side by side on pictures that are in memory
   nlholo-stages frame SETTINGS [FILE...]         runs one warm plan on one scene, and takes the median
   nlholo-stages preview SETTINGS [FILE...]       the same for the preview of that scene's hologram */
#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/cli.h"
#include "core/system.h"
#include "magick/standalone.h"
#include "median.h"
#include "support/random.h"

enum { WIDTH = 1920, HEIGHT = 1080, MOST_SETTINGS = 32, MOST_IMAGES = 16, MOST_RUNS = 99 };

typedef struct scene {
    nlholo_image images[MOST_IMAGES];
    size_t count;
} scene;

static scene load_scene(char **files, int count)
{
    scene s = {0};
    for (int i = 0; i < count; i++) {
        nlholo_error error;
        nl_decoded decoded;
        nl_require(nl_magick_read(files[i], (nl_list_request){.kind = NL_LIST_LAYERS}, nullptr, &decoded, &error),
                   &error);
        if (s.count + decoded.count > MOST_IMAGES)
            errx(EXIT_FAILURE, "there are more than %d images", MOST_IMAGES);
        for (size_t k = 0; k < decoded.count; k++) {
            s.images[s.count++] = decoded.images[k];
            decoded.images[k].samples = nullptr;
        }
        nl_decoded_free(&decoded);
    }
    return s;
}

static nlholo_image load(char *path)
{
    return load_scene(&path, 1).images[0];
}

static const char *const *settings_of(char *words)
{
    static const char *settings[MOST_SETTINGS + 1];
    for (int i = 0; i < MOST_SETTINGS; i++)
        settings[i] = strtok(i ? NULL : words, " ");
    return settings;
}

static void code_share(const char *folder, char **files, int count, int first, int step, const nlholo_image *hologram)
{
    nl_magick_start();
    for (int i = first; i < count; i += step) {
        nlholo_error error;
        char *path = nl_string("%s/%d.png", folder, i);
        free((void *)load(files[i]).samples);
        nl_require(nlholo_image_save(hologram, path, &error), &error);
        free(path);
    }
}

static double time_coding(const char *folder, char **files, int count)
{
    static uint8_t noise[WIDTH * HEIGHT];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (uint8_t)random_below(&seed, UINT8_MAX + 1);
    int cores = omp_get_max_threads();
    double start = nl_seconds();
    for (int core = 0; core < cores; core++) {
        pid_t process = fork();
        if (process < 0)
            err(EXIT_FAILURE, "fork");
        if (process == 0) {
            code_share(folder, files, count, core, cores, &(nlholo_image){noise, WIDTH, HEIGHT, .channels = 1});
            _exit(EXIT_SUCCESS);
        }
    }
    for (int status = 0; wait(&status) > 0;)
        if (status != 0)
            exit(EXIT_FAILURE);
    return nl_seconds() - start;
}

static nlholo_plan *plan_for(nlholo_setup setup)
{
    nlholo_error error;
    nlholo_plan *plan = nlholo_plan_new(&setup, &error);
    nl_require(plan, &error);
    return plan;
}

static const nlholo_image *run(nlholo_plan *plan, const nlholo_image *images, size_t count)
{
    nlholo_error error;
    const nlholo_image *results = NULL;
    nl_require(nlholo_plan_run(plan, images, count, &results, &error) > 0, &error);
    return results;
}

/* The first setting is the back end, which a preview takes too. */
static double time_frame(bool preview, const char *const *settings, scene s)
{
    nlholo_plan *plan = plan_for((nlholo_setup){.settings = settings});
    const nlholo_image *hologram = run(plan, s.images, s.count);
    if (preview) {
        plan = plan_for((nlholo_setup){NLHOLO_PREVIEW, .settings = (const char *[]){settings[0], NULL}});
        s = (scene){{*hologram}, 1};
        run(plan, s.images, s.count);
    }
    double times[MOST_RUNS];
    size_t runs = 0;
    double until = nl_seconds() + 0.3;
    for (; runs < MOST_RUNS && nl_seconds() < until; runs++) {
        double start = nl_seconds();
        run(plan, s.images, s.count);
        times[runs] = nl_seconds() - start;
    }
    return median_of(times, runs);
}

typedef struct race {
    nlholo_setup setup;
    nlholo_image *pictures;
    int count;
    atomic_int next;
    pthread_barrier_t line; /* of the start, and of the finish */
} race;

static void *compete(void *context)
{
    race *r = context;
    nlholo_plan *plan = plan_for(r->setup);
    run(plan, r->pictures, 1);
    pthread_barrier_wait(&r->line);
    for (int i = r->next++; i < r->count; i = r->next++)
        run(plan, &r->pictures[i], 1);
    pthread_barrier_wait(&r->line);
    return NULL;
}

static double time_compute(int plans, const char *const *settings, char **files, int count)
{
    static race r;
    r.setup = (nlholo_setup){.settings = settings, .threads = (omp_get_max_threads() + plans - 1) / plans};
    r.pictures = nl_need(calloc((size_t)count, sizeof *r.pictures));
    r.count = count;
    nl_magick_start();
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < count; i++)
        r.pictures[i] = load(files[i]);
    omp_pause_resource_all(omp_pause_soft);
    pthread_barrier_init(&r.line, NULL, (unsigned)plans + 1);
    for (int i = 0; i < plans; i++)
        if (pthread_create(&(pthread_t){0}, NULL, compete, &r) != 0)
            errx(EXIT_FAILURE, "cannot start a thread");
    pthread_barrier_wait(&r.line);
    double start = nl_seconds();
    pthread_barrier_wait(&r.line);
    return nl_seconds() - start;
}

int main(int argc, char **argv)
{
    if (argc > 2 && (strcmp(argv[1], "frame") == 0 || strcmp(argv[1], "preview") == 0)) {
        nl_magick_start();
        printf("%.6f\n", time_frame(*argv[1] == 'p', settings_of(argv[2]), load_scene(argv + 3, argc - 3)));
        return EXIT_SUCCESS;
    }
    nl_keep_memory();
    int plans = argc > 4 && strcmp(argv[1], "compute") == 0 ? (int)strtol(argv[2], NULL, 10) : 0;
    if (plans < 1 && (argc < 4 || strcmp(argv[1], "coding") != 0))
        errx(EXIT_FAILURE,
             "give coding FOLDER FILE..., compute PLANS SETTINGS FILE..., or frame or preview SETTINGS FILE...");
    printf("%.3f\n", plans > 0 ? time_compute(plans, settings_of(argv[3]), argv + 4, argc - 4)
                               : time_coding(argv[2], argv + 3, argc - 3));
    return EXIT_SUCCESS;
}
