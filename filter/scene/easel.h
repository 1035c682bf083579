/* The easel: a device, and the memory there in which scenes become emitters. It is kept from one scene to the next. */
#ifndef NL_EASEL_H
#define NL_EASEL_H

#include "core/system.h"
#include "passes/run.h"

typedef enum nl_store {
    /* These serve all of a scene's wavelengths. */
    NL_STORE_LIGHT,  /* placed pictures */
    NL_STORE_DEPTHS, /* their planes */
    /* These serve one, or less. */
    NL_STORE_SOURCE,     /* samples or points, as the host has them */
    NL_STORE_TABLES,     /* tones, weights or marks */
    NL_STORE_WHOLE,      /* light before it is resampled */
    NL_STORE_HALFWAY,    /* and between its two axes */
    NL_STORE_PIXELS,     /* what points or layers keep for each pixel */
    NL_STORE_AMPLITUDES, /* emitters */
    NL_STORE_PLANES,
    NL_STORE_COUNT
} nl_store;

/* Starts as zeros, but for the device. */
typedef struct nl_easel {
    nl_device *device;
    nl_buffer stores[NL_STORE_COUNT];
    nl_buffer rows, staging;
    size_t staged; /* bytes of that, which the device may still be reading */
} nl_easel;

/* A scene there. */
typedef struct nl_drawing {
    float *light;           /* of each sheet in turn, for each wavelength in turn */
    const uint16_t *depths; /* each pixel's plane, for a map */
    bool spots;             /* it is small lights on black */
} nl_drawing;

void nl_easel_release(nl_easel *easel);

/* Gives the scratch back if it is the host's memory, which is quick to come by, and which refinement needs. */
void nl_easel_tidy(nl_easel *easel);

/* At least this much of a store, or NULL. If it has to grow, what it held is lost. */
static inline void *nl_easel_room(nl_easel *easel, nl_store store, size_t bytes, nlholo_error *error)
{
    return nl_buffer_reserve(easel->device, &easel->stores[store], bytes, error) ? easel->stores[store].data : NULL;
}

/* Copies a block of the host's to the device, with no gaps. */
bool nl_easel_put(nl_easel *easel, void *to, nl_block block, nlholo_error *error);

/* The same, into a store. */
void *nl_easel_copy(nl_easel *easel, nl_store store, nl_block block, nlholo_error *error);

/* And the same unless the device can read the block where it lies. */
const void *nl_easel_send(nl_easel *easel, nl_store store, nl_block block, nlholo_error *error);

static inline bool nl_easel_run(nl_easel *easel, nl_pass pass, nlholo_error *error)
{
    if (NL_PASS_HAS_SUMS(pass.kind) && !nl_rows_reserve(easel->device, &easel->rows, pass.height, error))
        return false;
    pass.rows = easel->rows.data;
    return easel->device->ops->pass(easel->device, &pass, error);
}

/* Runs a pass with sums, and waits for their totals. */
static inline bool nl_easel_sum(nl_easel *easel, nl_pass pass, nl_totals *totals, nlholo_error *error)
{
    return nl_easel_run(easel, pass, error) && nl_rows_total(easel->device, &easel->rows, pass.height, totals, error);
}

/* Sets every four bytes to a value. */
bool nl_easel_fill(nl_easel *easel, void *memory, size_t bytes, int32_t value, nlholo_error *error);

#endif
