/* libnlholo: pictures and scenes in, holograms out. Plan once, then run a frame at a time.

   A plan serves one thread at a time, and separate plans may run in separate threads. Nothing here prints or exits.
   This header is valid as C11 and as C++. */
#ifndef NLHOLO_H
#define NLHOLO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.6.0". */
const char *nlholo_version(void);

typedef enum nlholo_status {
    NLHOLO_OK,
    NLHOLO_BAD_OPTION,
    NLHOLO_BAD_INPUT,
    NLHOLO_NO_MEMORY,
    NLHOLO_NO_DEVICE_MEMORY,
    NLHOLO_DEVICE_FAILED,
    NLHOLO_HOST_FAILED, /* a file could not be written, or the program around the library ended the job */
} nlholo_status;

/* Filled by any function that returns false, 0 or NULL. The message names the cause and the fix. A caller that does not
   want it may pass NULL. */
typedef struct nlholo_error {
    nlholo_status status;
    char message[512];
} nlholo_error;

/* Such as "nlholo:pitch" and "8um". */
typedef struct nlholo_property {
    char name[32];
    char value[128];
} nlholo_property;

/* White is 255, 65535 or 1. */
typedef enum nlholo_type { NLHOLO_UINT8, NLHOLO_UINT16, NLHOLO_FLOAT } nlholo_type;

/* A picture, a depth map or a result. What follows `type` may be left zero. */
typedef struct nlholo_image {
    const void *samples; /* the top row's, with a pixel's channels side by side */
    int width, height;
    int channels; /* 1 for grey, 2 for grey and alpha, 3 for RGB, 4 for RGBA */
    nlholo_type type;
    ptrdiff_t stride; /* bytes from one row to the next, which may be negative; 0 for rows with no gaps */
    bool linear;      /* a picture holds linear light, and otherwise sRGB */
    const char *name; /* for messages */
    const nlholo_property *properties; /* a hologram's, which tell a preview its optics */
    size_t property_count;
} nlholo_image;

typedef enum nlholo_task { NLHOLO_HOLOGRAM, NLHOLO_PREVIEW } nlholo_task;

/* All zeros stand for the default hologram. */
typedef struct nlholo_setup {
    nlholo_task task;
    const char *const *settings; /* each "key=value", and then NULL. Where a key comes twice, the first stands */
    int threads;                 /* 0 for one on each core */
    int gpu;                     /* CUDA's number for the GPU, where one is used */
    /* The images that flatness= may name, by their `name`. They must last as long as the plan. */
    const nlholo_image *images;
    size_t image_count;
} nlholo_setup;

typedef struct nlholo_plan nlholo_plan;

/* Checks the settings, reads the calibration, opens the device and makes the tables. */
nlholo_plan *nlholo_plan_new(const nlholo_setup *setup, nlholo_error *error);
void nlholo_plan_free(nlholo_plan *plan);

/* Takes a picture; a picture and its depth map; layers; no image, for points=; or, to preview it, a hologram. Returns
   the number of results, and points `results` at them. Their rows have no gaps, and they last until the plan's next
   run. After a failure the plan can be run again. */
size_t nlholo_plan_run(nlholo_plan *plan, const nlholo_image *images, size_t count, const nlholo_image **results,
                       nlholo_error *error);

/* The lines that the plan's making or its latest run had to say: each warning after "warning: ", and what `verbose`
   reports. They last until its next run. */
const char *nlholo_plan_messages(const nlholo_plan *plan);

/* Writes a grey or RGB image of 8 or 16 bits as a PNG, with its properties. The file appears whole or not at all,
   and a symbolic link is followed. After NLHOLO_HOST_FAILED, errno gives the cause. */
bool nlholo_image_save(const nlholo_image *image, const char *path, nlholo_error *error);

#ifdef __cplusplus
}
#endif

#endif
