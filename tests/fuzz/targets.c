#include "fuzz/targets.h"

#include <math.h>
#include <stdio.h>

#include "support/check.h"
#include "support/job.h"

enum { WIDTH = 12, HEIGHT = 8 };

static job first = {.threads = 1}, second = {.threads = 1};

static image ramp(void)
{
    image picture = new_image(WIDTH, HEIGHT);
    for (int i = 0; i < pixels_in(picture); i++)
        paint_rect(picture, (nl_rect){i % WIDTH, i / WIDTH, 1, 1}, (float)(2 * i) / 255);
    return picture;
}

static bool run(job *j, nlholo_task task, const char *settings, const image *inputs, size_t count)
{
    j->error = (nlholo_error){0};
    bool done = run_job(j, task, settings, inputs, count);
    REQUIRE(done || (j->error.status != NLHOLO_OK && *j->error.message), "failed with no message\n");
    return done;
}

/* Whatever hologram is made must replay. Frees the picture. */
static bool make_and_replay(const char *settings, image picture, size_t copies, const char *replay)
{
    const image inputs[] = {picture, picture};
    bool done = run(&first, NLHOLO_HOLOGRAM, settings, inputs, copies);
    for (size_t i = 0; done && i < first.count; i++)
        REQUIRE(isfinite(number_in(first.results[i], "amplitude-scale")), "its scale is not finite\n");
    REQUIRE(!done || first.count == 0 || run(&second, NLHOLO_PREVIEW, replay, first.results, first.count), "%s\n",
            second.error.message);
    free_results(&first);
    free_results(&second);
    free_image(&picture);
    return done;
}

/* Settings for either filter, with spaces between them. The first value stands, which keeps the job small. */
static bool fuzz_options(const char *data, size_t size)
{
    char settings[512];
    snprintf(settings, sizeof settings, "size=%dx%d backend=cpu %.*s", WIDTH, HEIGHT, (int)size, data);
    image picture = ramp();
    nlholo_options *options = options_from(&first, NLHOLO_HOLOGRAM, settings, &picture);
    bool long_job = options && (options->iterations > 40 || options->planes > 300);
    nlholo_options_free(options);
    bool previewed = run(&second, NLHOLO_PREVIEW, settings, &picture, 1);
    return make_and_replay(long_job ? "help" : settings, picture, 2, "") || previewed;
}

/* A property on each line, as KEY=VALUE. */
static bool fuzz_properties(const char *data, size_t size)
{
    char text[2048];
    snprintf(text, sizeof text, "%.*s", (int)size, data);
    image pair[2] = {ramp()};
    nl_record *record = &pair[0].record;
    for (char *line = strtok(text, "\n"); line && record->count < COUNT(record->properties);
         line = strtok(NULL, "\n")) {
        char *value = line + strcspn(line, "=");
        if (*value)
            *value++ = '\0';
        nl_record_add(record, line, value);
    }
    pair[1] = pair[0];
    bool done = run(&second, NLHOLO_PREVIEW, "backend=cpu", pair, 2);
    free_results(&second);
    free_image(&pair[0]);
    return done;
}

static bool with_file(const char *data, size_t size, const char *settings, const char *replay)
{
    set_file(&first, data, size);
    set_file(&second, data, size);
    bool done = make_and_replay(settings, ramp(), 1, replay);
    set_file(&first, NULL, 0);
    set_file(&second, NULL, 0);
    return done;
}

static bool fuzz_ply(const char *data, size_t size)
{
    return with_file(data, size, "points=a rotate=10,20,30 distance=1mm:2mm planes=4 iterations=0 score=false",
                     "show=phase");
}

static bool fuzz_response(const char *data, size_t size)
{
    return with_file(data, size, "response=a two-pi=2pi distance=1mm iterations=0 score=false",
                     "response=a show=phase");
}

const fuzz_target fuzz_targets[FUZZ_TARGETS] = {
    {"options", fuzz_options}, {"properties", fuzz_properties}, {"ply", fuzz_ply}, {"response", fuzz_response}};
