#include "library/results.h"

#include "core/error.h"
#include "core/image.h"
#include "core/system.h"
#include "library/disk.h"

/* An image's properties and samples are one block. */
static bool keep(void *context, const nlholo_output *output, nlholo_error *error)
{
    nlholo_results *results = context;
    nlholo_image *images = reallocarray(results->images, results->count + 1, sizeof *images);
    if (!images) {
        nl_report_no_memory(error, 0);
        return false;
    }
    results->images = images;
    nlholo_image image = {.width = output->width,
                          .height = output->height,
                          .channels = output->channels,
                          .type = output->bits == 8 ? NLHOLO_UINT8 : NLHOLO_UINT16,
                          .name = "the result",
                          .property_count = output->property_count};
    size_t bytes = nl_image_bytes(&image);
    nlholo_property *block = nl_alloc(image.property_count * sizeof *block + bytes, error);
    if (!block)
        return false;
    for (size_t i = 0; i < image.property_count; i++)
        block[i] = output->properties[i];
    nl_copy(results->threads, block + image.property_count, nl_block_of(output->samples, bytes), 0, bytes);
    image.properties = block;
    image.samples = block + image.property_count;
    images[results->count++] = image;
    return true;
}

static void add_line(nlholo_results *results, const char *prefix, const char *line)
{
    char *longer = NULL;
    if (asprintf(&longer, "%s%s%s\n", results->messages ? results->messages : "", prefix, line) < 0)
        return;
    free(results->messages);
    results->messages = longer;
}

static void note(void *context, const char *line)
{
    add_line(context, "", line);
}

static void warn(void *context, const char *line)
{
    add_line(context, NL_WARNING, line);
}

static bool proceed(void *context, size_t done, size_t total, nlholo_error *error)
{
    (void)context;
    (void)done;
    (void)total;
    (void)error;
    return true;
}

static bool admit(void *context, const nlholo_output *shape, size_t count, nlholo_error *error)
{
    (void)context;
    double bytes = (double)count * (double)nl_output_bytes(shape);
    if (bytes > (double)nl_machine_memory())
        return NL_FAIL(error, NLHOLO_NO_MEMORY, "%zu results take %.0f MB, more than this machine has: ask for fewer",
                       count, bytes / 1e6);
    return !shape->palette ||
           NL_FAIL(error, NLHOLO_BAD_OPTION,
                   "palette is for the BMP files that magick writes: use the filter, or leave it out");
}

static bool read_file(void *context, const char *path, size_t limit, nlholo_bytes *file, nlholo_error *error)
{
    nlholo_results *results = context;
    free(results->file.data);
    bool done = nlholo_file_read(path, limit, &results->file, error);
    *file = results->file;
    return done;
}

nlholo_host nlholo_results_host(nlholo_results *results, int threads)
{
    results->threads = threads;
    return (nlholo_host){.context = results,
                         .threads = threads,
                         .write = keep,
                         .progress = proceed,
                         .help = note,
                         .log = note,
                         .warn = warn,
                         .admit = admit,
                         .read_file = read_file};
}

void nlholo_results_clear(nlholo_results *results)
{
    for (size_t i = 0; i < results->count; i++)
        free((void *)results->images[i].properties);
    free(results->images);
    free(results->messages);
    free(results->file.data);
    *results = (nlholo_results){.threads = results->threads};
}
