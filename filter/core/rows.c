#include "core/rows.h"

#include <stdlib.h>

#include "core/samples.h"
#include "core/system.h"

enum { BAND_SAMPLES = 1 << 18, TASK_ROWS = 8 };

typedef struct band {
    nl_row_reader *reader;
    void *context;
    int top;
    size_t stride;
    float *samples;
} band;

static bool read_row(void *context, int index, nlholo_error *error)
{
    const band *rows = context;
    return rows->reader(rows->context, rows->top + index, rows->samples + (size_t)index * rows->stride, error);
}

typedef struct expansion {
    const nlholo_input *image;
    nl_row_reader *reader;
    void *context;
} expansion;

/* Memory needs no call to the host, so each thread fetches its own rows. */
static bool expand_rows(void *context, int index, nlholo_error *error)
{
    const expansion *job = context;
    const nlholo_input *image = job->image;
    float *row = nl_alloc((size_t)image->width * (size_t)nl_channels(image) * sizeof *row, error);
    bool done = row != NULL;
    for (int y = index * TASK_ROWS; done && y < nl_min((index + 1) * TASK_ROWS, image->height); y++) {
        nl_image_expand(image->memory, y, row);
        done = job->reader(job->context, y, row, error);
    }
    free(row);
    return done;
}

bool nl_read_rows(const nlholo_input *image, bool raw, int threads, nl_row_reader *reader, void *context,
                  nlholo_error *error)
{
    if (image->memory)
        return nl_parallel_try(threads, nl_ceil_div(image->height, TASK_ROWS), expand_rows,
                               &(expansion){image, reader, context}, error);
    band rows = {reader, context, 0, (size_t)image->width * (size_t)nl_channels(image), NULL};
    int height = nl_clamp((int)(BAND_SAMPLES / rows.stride), 1, image->height);
    rows.samples = nl_alloc((size_t)height * rows.stride * sizeof *rows.samples, error);
    bool done = rows.samples != NULL;
    for (; done && rows.top < image->height; rows.top += height) {
        int count = nl_min(height, image->height - rows.top);
        done = image->read(image->handle, raw, rows.top, count, rows.samples, error) &&
               nl_parallel_try(threads, count, read_row, &rows, error);
    }
    free(rows.samples);
    return done;
}

static bool read_row_range(void *handle, bool raw, int y, int row_count, float *samples, nlholo_error *error)
{
    const nl_row_range *range = handle;
    return range->whole->read(range->whole->handle, raw, range->first_row + y, row_count, samples, error);
}

const nlholo_input *nl_select_rows(nl_row_range *range, const nlholo_input *image, int first_row, int row_count)
{
    *range = (nl_row_range){.input = *image, .whole = image, .first_row = first_row};
    range->input.height = row_count;
    range->input.read = read_row_range;
    range->input.property = nullptr;
    range->input.handle = range;
    if (image->memory) {
        range->memory = *image->memory;
        range->memory.samples = nl_image_row(image->memory, first_row);
        range->memory.height = row_count;
        range->input.memory = &range->memory;
    }
    return &range->input;
}
