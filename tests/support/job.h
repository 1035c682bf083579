/* Whole jobs through nlholo.h, on images in memory. */
#ifndef JOB_H
#define JOB_H

#include "core/backend.h"
#include "core/record.h"

/* An input, or a result, which can be the next job's input. */
typedef struct image {
    int width, height, bits;
    float (*rgba)[4];
    bool floating, clipped;
    nl_record record;
} image;

typedef struct job {
    nl_device *device;     /* stands in for the CPU; NULL for the library's own choice */
    nl_device *gpu;        /* with `device`, stands in for the GPU in the next run, which closes it */
    nlholo_bytes file;     /* what any file holds */
    const image *flatness; /* what any image file holds */
    int threads;           /* 0 for two */
    size_t steps_allowed;  /* before the host cancels; 0 for all */
    size_t count;
    image results[4];
    char log[8192]; /* warnings too */
    nlholo_error error;
} job;

/* Opaque and black. */
image new_image(int width, int height);
void free_image(image *picture);

static inline int pixels_in(image picture)
{
    return picture.width * picture.height;
}

static inline float *pixel_of(image picture, int x, int y)
{
    return picture.rgba[y * picture.width + x];
}

void paint_rect(image picture, nl_rect rect, float grey);

/* A result's level, in one channel. */
int level_of(image result, int pixel, int channel);

/* The first number of a property, such as "psnr". */
double number_in(image result, const char *key);

/* `settings` has spaces between them. A hologram's size is that of the first input, unless they give another. The
   results replace those of the job's last run. */
bool run_job(job *j, nlholo_task task, const char *settings, const image *inputs, size_t count);

/* The same for a job that must succeed. Returns its first result. */
image must_run(job *j, nlholo_task task, const char *settings, const image *inputs, size_t count);

/* And for one that must fail, with this in its message. */
void must_refuse(job *j, nlholo_task task, const char *settings, const image *inputs, size_t count,
                 const char *message);

/* A job's parts, for tests that call deeper into the library. The options are NULL after a bad setting. */
nlholo_input input_of(const image *picture);
nlholo_host host_of(job *j);
nlholo_options *options_from(job *j, nlholo_task task, const char *settings, const image *first);

void free_results(job *j);

/* For free(). It has no byte to spare, so that the sanitizers see any read past its end. */
nlholo_bytes copy_of(const void *data, size_t size);

/* Gives the job a copy of a file. It lasts until the next one; NULL gives none. */
void set_file(job *j, const void *data, size_t size);

/* The sRGB curve. */
double linear(double value);

/* Of two pictures' sRGB values in a rectangle, over the first `channels`. */
double psnr_within(image a, image b, nl_rect rect, int channels);

static inline double psnr_between(image a, image b)
{
    return psnr_within(a, b, (nl_rect){0, 0, a.width, a.height}, 1);
}

#endif
