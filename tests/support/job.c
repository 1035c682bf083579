#include "support/job.h"

#include <stdio.h>

#include "core/engine.h"
#include "core/error.h"
#include "support/check.h"

image new_image(int width, int height)
{
    image picture = {width, height, 8, .rgba = zeros((size_t)width * (size_t)height, sizeof *picture.rgba)};
    paint_rect(picture, (nl_rect){0, 0, width, height}, 0);
    return picture;
}

void free_image(image *picture)
{
    free(picture->rgba);
    picture->rgba = NULL;
}

void paint_rect(image picture, nl_rect rect, float grey)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            memcpy(pixel_of(picture, x, y), (float[]){grey, grey, grey, 1}, sizeof *picture.rgba);
}

int level_of(image result, int pixel, int channel)
{
    return (int)lrint(result.rgba[pixel][channel] * (double)((1 << result.bits) - 1));
}

static const char *property(void *handle, const char *name)
{
    const nl_record *record = &((const image *)handle)->record;
    for (size_t i = 0; i < record->count; i++)
        if (strcmp(record->properties[i].name, name) == 0)
            return record->properties[i].value;
    return NULL;
}

double number_in(image result, const char *key)
{
    char name[64];
    snprintf(name, sizeof name, "nlholo:%s", key);
    const char *value = property(&result, name);
    REQUIRE(value, "no property %s\n", name);
    return strtod(value, NULL);
}

static bool read_rows(void *handle, bool raw, int y, int rows, float *samples, nlholo_error *error)
{
    (void)raw;
    (void)error;
    const image *picture = handle;
    memcpy(samples, pixel_of(*picture, 0, y), sizeof *picture->rgba * (size_t)picture->width * (size_t)rows);
    return true;
}

static float sample_of(const nlholo_output *output, int index)
{
    return output->bits == 8 ? (float)((const uint8_t *)output->samples)[index] / UINT8_MAX
                             : (float)((const uint16_t *)output->samples)[index] / UINT16_MAX;
}

static bool keep(void *context, const nlholo_output *output, nlholo_error *error)
{
    (void)error;
    job *j = context;
    REQUIRE(j->count < COUNT(j->results), "too many results\n");
    image result = new_image(output->width, output->height);
    result.bits = output->bits;
    for (int i = 0; i < pixels_in(result); i++)
        for (int channel = 0; channel < 3; channel++)
            result.rgba[i][channel] = sample_of(output, i * output->channels + channel % output->channels);
    for (; result.record.count < output->property_count; result.record.count++)
        result.record.properties[result.record.count] = output->properties[result.record.count];
    j->results[j->count++] = result;
    return true;
}

static bool progress(void *context, size_t done, size_t total, nlholo_error *error)
{
    const job *j = context;
    assert_in_range(done, 1, total);
    return j->steps_allowed == 0 || done <= j->steps_allowed || NL_FAIL(error, NLHOLO_HOST_FAILED, "cancelled");
}

static bool admit(void *context, const nlholo_output *shape, size_t count, nlholo_error *error)
{
    (void)shape;
    return count <= COUNT(((job *)context)->results) || NL_FAIL(error, NLHOLO_HOST_FAILED, "too many results");
}

nlholo_bytes copy_of(const void *data, size_t size)
{
    return (nlholo_bytes){memcpy(zeros(size ? size : 1, 1), data, size), size};
}

void set_file(job *j, const void *data, size_t size)
{
    free(j->file.data);
    j->file = data ? copy_of(data, size) : (nlholo_bytes){0};
}

static bool read_file(void *context, const char *path, size_t limit, nlholo_bytes *file, nlholo_error *error)
{
    (void)limit;
    *file = ((job *)context)->file;
    return file->data || NL_FAIL(error, NLHOLO_HOST_FAILED, "no file %s", path);
}

nlholo_input input_of(const image *picture)
{
    return (nlholo_input){"input",
                          picture->width,
                          picture->height,
                          picture->bits,
                          .alpha = true,
                          .floating = picture->floating,
                          .clipped = picture->clipped,
                          .read = read_rows,
                          .property = property,
                          .handle = (void *)picture};
}

static bool open_image(void *context, const char *path, nlholo_input *input, nlholo_error *error)
{
    const job *j = context;
    if (!j->flatness)
        return NL_FAIL(error, NLHOLO_HOST_FAILED, "no image %s", path);
    *input = input_of(j->flatness);
    return true;
}

static void note(void *context, const char *line)
{
    job *j = context;
    size_t length = strlen(j->log);
    snprintf(j->log + length, sizeof j->log - length, "%s\n", line);
}

void free_results(job *j)
{
    while (j->count > 0)
        free_image(&j->results[--j->count]);
}

nlholo_host host_of(job *j)
{
    *j->log = '\0';
    return (nlholo_host){j,         j->threads ? j->threads : 2, keep, progress, note, note, note, admit, read_file,
                         open_image};
}

nlholo_options *options_from(job *j, nlholo_task task, const char *settings, const image *first)
{
    char words[1024];
    int length = snprintf(words, sizeof words, "%.960s verbose", settings);
    if (task == NLHOLO_HOLOGRAM)
        snprintf(words + length, sizeof words - (size_t)length, " size=%dx%d", first->width, first->height);
    nlholo_options *options = nlholo_options_new(task, &j->error);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        if (!nlholo_options_set(options, word, &j->error)) {
            nlholo_options_free(options);
            return NULL;
        }
    }
    return options;
}

static void stay_open(nl_device *device)
{
    (void)device;
}

static bool run_on(nlholo_engine *engine, job *j, const nlholo_options *options, const nlholo_input *inputs,
                   size_t count, const nlholo_host *host)
{
    nlholo_recipe *recipe = nlholo_recipe_new(options, host, &j->error);
    bool done = recipe && nlholo_run(engine, recipe, inputs, count, host, &j->error);
    nlholo_recipe_free(recipe);
    return done;
}

/* The engine is new, and takes the GPU with it but not the borrowed device. */
static bool run_on_device(job *j, const nlholo_options *options, const nlholo_input *inputs, size_t count,
                          const nlholo_host *host)
{
    const nl_backend *own = j->device->ops;
    nl_backend borrowed = *own;
    borrowed.close = stay_open;
    j->device->ops = &borrowed;
    nlholo_engine *engine = zeros(1, sizeof *engine);
    engine->cpu.device = j->device;
    engine->gpu.device = j->gpu;
    j->gpu = NULL;
    bool done = run_on(engine, j, options, inputs, count, host);
    nlholo_engine_free(engine);
    j->device->ops = own;
    return done;
}

bool run_job(job *j, nlholo_task task, const char *settings, const image *inputs, size_t count)
{
    nlholo_input *list = zeros(count + 1, sizeof *list);
    for (size_t i = 0; i < count; i++)
        list[i] = input_of(&inputs[i]);
    nlholo_options *options = options_from(j, task, settings, inputs);
    nlholo_host host = host_of(j);
    free_results(j);
    bool done = false;
    if (options && j->device) {
        done = run_on_device(j, options, list, count, &host);
    } else if (options) {
        nlholo_engine *engine = nlholo_engine_take(&j->error);
        done = run_on(engine, j, options, list, count, &host);
        nlholo_engine_park(engine);
    }
    nlholo_options_free(options);
    free(list);
    return done;
}

image must_run(job *j, nlholo_task task, const char *settings, const image *inputs, size_t count)
{
    REQUIRE(run_job(j, task, settings, inputs, count) && j->count > 0, "%s: %s\n", settings, j->error.message);
    return j->results[0];
}

void must_refuse(job *j, nlholo_task task, const char *settings, const image *inputs, size_t count, const char *message)
{
    REQUIRE(!run_job(j, task, settings, inputs, count), "accepted: %s\n", settings);
    assert_contains(j->error.message, message);
}

double linear(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

double psnr_within(image a, image b, nl_rect rect, int channels)
{
    double error = 1e-12;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            for (int channel = 0; channel < channels; channel++)
                error += pow(pixel_of(a, x, y)[channel] - pixel_of(b, x, y)[channel], 2);
    return -10 * log10(error / rect.width / rect.height / channels);
}
