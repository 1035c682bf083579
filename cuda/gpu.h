/* What the files of the CUDA back end share. */
#ifndef NL_CUDA_GPU_H
#define NL_CUDA_GPU_H

#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "core/buffer.h"

/* The kernels' tiles, for the planner's costs. */
enum { NL_GPU_STRIP = 64, NL_GPU_TILE = 32, NL_GPU_SWEEP = 128, NL_GPU_BAND = 16 };

typedef struct nl_gpu {
    nl_device device;
    int card;
    cudaStream_t stream;
    cudaEvent_t alarm; /* for a thread that sleeps until the stream is done */
    void *tray;        /* pinned, for small copies to the host */
    bool sweeps;       /* stacks take Hopper's kernel. The tests and the benchmark clear it, to try the other */
    /* Limits on one launch. The tests lower them, to make small scenes take several. */
    long long line_bytes;            /* memory for the lines between the two stages */
    long long launch_taps;           /* complex multiply-adds, but for Hopper's kernel: those cards drive no display */
    nl_buffer packed, lines, starts; /* scratch for accumulation */
} nl_gpu;

struct nl_lut {
    const nl_tables *tables;
    nl_buffer fine, coarse, reaches;
    float scale; /* by which the taps on the device exceed the tables' */
    float gain;  /* no line's sample exceeds its largest emitter by more */
};

static inline nl_gpu *nl_gpu_of(nl_device *device)
{
    return (nl_gpu *)device;
}

nl_lut *nl_gpu_lut_create(nl_device *device, const nl_tables *tables, nlholo_error *error);
void nl_gpu_lut_destroy(nl_device *device, nl_lut *lut);
bool nl_gpu_accumulate(nl_device *device, const nl_lut *lut, nl_emitters emitters, int base, bool add, nl_field field,
                       nlholo_error *error);
/* Accumulation for a stack with coarse tables, where the card is a Hopper and the build has code for that. */
bool nl_gpu_can_sweep(void);
bool nl_gpu_sweep(nl_gpu *gpu, const nl_lut *lut, nl_emitters stack, int base, bool add, nl_field field,
                  nlholo_error *error);
bool nl_gpu_gather(nl_device *device, const nl_lut *lut, nl_field field, int base, nl_emitters emitters,
                   nlholo_error *error);

nl_hop *nl_gpu_hop_create(nl_device *device, nl_hop_shape shape, nlholo_error *error);
void nl_gpu_hop_destroy(nl_device *device, nl_hop *hop);
bool nl_gpu_hop_run(nl_device *device, nl_hop *hop, nl_transfer transfer, bool first, bool last, nlholo_error *error);

/* Fails where the build has no code for this GPU. */
bool nl_gpu_probe(nlholo_error *error);
bool nl_gpu_pass(nl_device *device, const nl_pass *pass, nlholo_error *error);
/* sum = spectrum * transfer, or with `add` sum += that. The two may be the same field. */
bool nl_gpu_transfer(nl_device *device, nl_field spectrum, nl_transfer transfer, bool add, nl_field sum,
                     nlholo_error *error);

#ifdef __cplusplus
}
#endif

#endif
