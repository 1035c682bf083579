/* What the filters and the command call, beyond nlholo.h. It is exported but not installed, and may change: they are
   built with the library. */
#ifndef NL_HOSTS_H
#define NL_HOSTS_H

#include "nlholo.h"

/* Of a property or a -define that is ours. */
#define NL_PREFIX "nlholo:"

/* Every hologram has it. */
#define NL_FORMAT_PROPERTY NL_PREFIX "format"

/* By which the command knows a file that it has finished. No other writer of ours passes it on. */
#define NL_JOB_PROPERTY NL_PREFIX "job"

/* Options. Where a key is set twice, the first value stands. */
typedef struct nlholo_options nlholo_options;

nlholo_options *nlholo_options_new(nlholo_task task, nlholo_error *error);
void nlholo_options_free(nlholo_options *options);

/* Sets one option from "key=value", or from "key" for a switch. */
bool nlholo_options_set(nlholo_options *options, const char *setting, nlholo_error *error);

/* Sets an option that was addressed to both tasks: a key of the other task alone is passed over. */
bool nlholo_options_define(nlholo_options *options, const char *key, const char *value, nlholo_error *error);

/* An image of the caller's, read on demand so that a long list never has to fit in memory twice. */
typedef struct nlholo_input {
    const char *name; /* for messages */
    int width, height;
    int bits;           /* of a sample in the file */
    bool alpha;         /* read() gives RGBA, otherwise RGB */
    bool linear;        /* samples are linear light, otherwise sRGB */
    bool floating;      /* the file holds floats, and not whole numbers */
    bool clipped;       /* the caller has cut them off at 0 and 1 */
    bool may_be_signed; /* the format allows signed integers, which read() would offset by half of their range */
    bool is_distance;   /* the file says that its samples are distances, as an EXR's Z channel does */
    bool is_hologram;   /* it has NL_FORMAT_PROPERTY */
    /* Gives `rows` rows from row y on, 1 being white. With `raw`, no colour conversion may touch them. */
    bool (*read)(void *handle, bool raw, int y, int rows, float *samples, nlholo_error *error);
    /* The value of an image property such as "nlholo:pitch", or NULL. */
    const char *(*property)(void *handle, const char *name);
    void *handle;
    const nlholo_image *memory; /* where the samples lie ready, in place of read(); or NULL */
} nlholo_input;

/* Checks an image in memory, and presents it as an input. */
bool nlholo_input_of(const nlholo_image *image, nlholo_input *input, nlholo_error *error);

/* A result, valid until write() returns. */
typedef struct nlholo_output {
    size_t source; /* index of the first input that it was made from */
    int width, height;
    int channels; /* 1 or 3, interleaved */
    int bits;     /* of a sample: 8 or 16 */
    const void *samples;
    const nlholo_property *properties;
    size_t property_count;
    int delay;    /* hundredths of a second for a frame of a sweep, which loops; otherwise 0 */
    bool palette; /* to be stored as indices into all 256 greys */
} nlholo_output;

static inline size_t nl_output_bytes(const nlholo_output *output)
{
    return (size_t)output->width * (size_t)output->height * (size_t)(output->channels * output->bits / 8);
}

/* A file's contents, which the library may change. */
typedef struct nlholo_bytes {
    char *data;
    size_t size;
} nlholo_bytes;

enum { NL_MOST_THREADS = 1024 };

/* The caller's side of a job. Its functions are called on the caller's thread. */
typedef struct nlholo_host {
    void *context;
    int threads; /* at least 1 */
    bool (*write)(void *context, const nlholo_output *output, nlholo_error *error);
    /* False cancels. During long work it is called again and again with the same numbers. */
    bool (*progress)(void *context, size_t done, size_t total, nlholo_error *error);
    void (*help)(void *context, const char *line);
    void (*log)(void *context, const char *line); /* called under `verbose` */
    void (*warn)(void *context, const char *line);
    /* Asked before the work whether write() will take `count` results of this shape, which has no samples yet. */
    bool (*admit)(void *context, const nlholo_output *shape, size_t count, nlholo_error *error);
    /* For the files that options name. A result lasts until the function's next call, or the end of the job. A file
       of `limit` bytes or more may be cut off there. */
    bool (*read_file)(void *context, const char *path, size_t limit, nlholo_bytes *file, nlholo_error *error);
    bool (*open_image)(void *context, const char *path, nlholo_input *image, nlholo_error *error);
} nlholo_host;

/* Fails at once for a PLY file that is past the limits on bytes or points. It reads at most the header. */
bool nlholo_check_cloud_size(const char *path, const nlholo_host *host, nlholo_error *error);

/* Options with their defaults filled in and their calibration read. Threads may share one. */
typedef struct nlholo_recipe nlholo_recipe;

nlholo_recipe *nlholo_recipe_new(const nlholo_options *options, const nlholo_host *host, nlholo_error *error);
void nlholo_recipe_free(nlholo_recipe *recipe);

/* An engine keeps devices, tables and plans from one job to the next. It serves one thread at a time. */
typedef struct nlholo_engine nlholo_engine;

/* 0 where there is none, with the reason in `error`. */
int nlholo_gpu_count(nlholo_error *error);

/* Where it uses a GPU, that is the one of this number. */
nlholo_engine *nlholo_engine_new(int gpu, nlholo_error *error);

/* Takes the engine that the process last parked, or else a new one. */
nlholo_engine *nlholo_engine_take(nlholo_error *error);
void nlholo_engine_park(nlholo_engine *engine);
void nlholo_engine_free(nlholo_engine *engine);

typedef struct nlholo_device {
    char name[128];
    size_t gpu_memory; /* free when it was opened; 0 for the CPU */
} nlholo_device;

/* Opens the device for a recipe of holograms, and plans what does not depend on the scene. */
bool nlholo_engine_start(nlholo_engine *engine, const nlholo_recipe *recipe, const nlholo_host *host,
                         nlholo_device *device, nlholo_error *error);

/* Whether its last try at the GPU ended in a fault, or for lack of memory. */
bool nlholo_engine_lost_gpu(const nlholo_engine *engine);

/* Runs the recipe's task on a list of images. Points need none. Under `help` it only lists the options. */
bool nlholo_run(nlholo_engine *engine, const nlholo_recipe *recipe, const nlholo_input *inputs, size_t count,
                const nlholo_host *host, nlholo_error *error);

/* The same for images in memory, which it checks. */
bool nlholo_run_images(nlholo_engine *engine, const nlholo_recipe *recipe, const nlholo_image *images, size_t count,
                       const nlholo_host *host, nlholo_error *error);

#endif
