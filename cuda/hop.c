/* The hop on the GPU, through cuFFT. */
#include "gpu.h"

/* Up to this height the columns are transformed apart from the rows, which leaves out those that are only padding.
   cuFFT does longer ones far faster within a two-dimensional plan. */
enum { LONGEST_LONE_COLUMN = 2560 };

enum { WHOLE, ROWS, COLUMNS_IN, COLUMNS_OUT, PLANS };

typedef struct gpu_hop {
    nl_hop hop;
    cufftHandle plans[PLANS];
    bool planned[PLANS];
    /* Forward transforms are out of place, so the zeros around the input are written only once. */
    nl_field padded, halfway, spectrum, sum;
} gpu_hop;

static bool alloc_grid(nl_device *device, int width, int height, nl_field *grid, nlholo_error *error)
{
    size_t bytes = (size_t)width * (size_t)height * sizeof(nl_complex);
    *grid = nl_packed(device->ops->alloc(device, bytes, error), width, height);
    return grid->data &&
           nl_cuda_ok(cudaMemsetAsync(grid->data, 0, bytes, nl_gpu_of(device)->stream), "clearing a grid", error);
}

static bool adopt(nl_device *device, gpu_hop *hop, int plan, cufftResult status, nlholo_error *error)
{
    hop->planned[plan] = nl_cufft_ok(status, "planning", error);
    return hop->planned[plan] &&
           nl_cufft_ok(cufftSetStream(hop->plans[plan], nl_gpu_of(device)->stream), "planning", error);
}

static bool plan_columns(nl_device *device, gpu_hop *hop, int plan, nl_field from, nlholo_error *error)
{
    int *length = &from.height;
    return adopt(device, hop, plan,
                 cufftPlanMany(&hop->plans[plan], 1, length, length, from.width, 1, length, hop->sum.width, 1,
                               CUFFT_C2C, hop->padded.width),
                 error);
}

static bool prepare(nl_device *device, gpu_hop *hop, nl_hop_shape shape, nlholo_error *error)
{
    int width = shape.grid_width;
    int height = shape.grid_height;
    bool apart = height <= LONGEST_LONE_COLUMN;
    int columns = apart ? nl_ceil_div(nl_hop_window(shape, false).width, 16) * 16 : width;
    if (!alloc_grid(device, columns, height, &hop->padded, error) ||
        !alloc_grid(device, width, height, &hop->spectrum, error))
        return false;
    hop->sum = hop->spectrum;
    if (shape.sums && !alloc_grid(device, width, height, &hop->sum, error))
        return false;
    hop->hop = (nl_hop){shape, nl_part_of(hop->padded, nl_hop_window(shape, shape.outward)),
                        nl_part_of(hop->sum, nl_hop_window(shape, !shape.outward))};
    if (!apart)
        return adopt(device, hop, WHOLE, cufftPlan2d(&hop->plans[WHOLE], height, width, CUFFT_C2C), error);
    return alloc_grid(device, width, height, &hop->halfway, error) &&
           adopt(device, hop, ROWS, cufftPlan1d(&hop->plans[ROWS], width, CUFFT_C2C, height), error) &&
           plan_columns(device, hop, COLUMNS_IN, hop->padded, error) &&
           plan_columns(device, hop, COLUMNS_OUT, hop->sum, error);
}

nl_hop *nl_gpu_hop_create(nl_device *device, nl_hop_shape shape, nlholo_error *error)
{
    gpu_hop *hop = nl_calloc(1, sizeof *hop, error);
    if (!hop)
        return NULL;
    if (prepare(device, hop, shape, error))
        return &hop->hop;
    nl_gpu_hop_destroy(device, &hop->hop);
    return NULL;
}

void nl_gpu_hop_destroy(nl_device *device, nl_hop *hop)
{
    gpu_hop *own = (gpu_hop *)hop;
    nlholo_error ignored;
    for (int plan = 0; plan < PLANS; plan++)
        if (own->planned[plan])
            nl_cufft_ok(cufftDestroy(own->plans[plan]), "closing", &ignored);
    if (own->sum.data != own->spectrum.data)
        device->ops->release(device, own->sum.data);
    device->ops->release(device, own->spectrum.data);
    device->ops->release(device, own->halfway.data);
    device->ops->release(device, own->padded.data);
    free(own);
}

/* Does nothing where the hop has no such plan. */
static bool transform(const gpu_hop *hop, int plan, nl_field from, nl_field to, int direction, nlholo_error *error)
{
    return !hop->planned[plan] ||
           nl_cufft_ok(cufftExecC2C(hop->plans[plan], (cufftComplex *)from.data, (cufftComplex *)to.data, direction),
                       "transforming", error);
}

bool nl_gpu_hop_run(nl_device *device, nl_hop *hop, nl_transfer transfer, bool first, bool last, nlholo_error *error)
{
    const gpu_hop *own = (gpu_hop *)hop;
    nl_field spectrum = first ? own->sum : own->spectrum;
    if (!transform(own, WHOLE, own->padded, spectrum, CUFFT_FORWARD, error) ||
        !transform(own, COLUMNS_IN, own->padded, own->halfway, CUFFT_FORWARD, error) ||
        !transform(own, ROWS, own->halfway, spectrum, CUFFT_FORWARD, error) ||
        !nl_gpu_transfer(device, spectrum, transfer, !first, own->sum, error))
        return false;
    return !last || (transform(own, WHOLE, own->sum, own->sum, CUFFT_INVERSE, error) &&
                     transform(own, ROWS, own->sum, own->sum, CUFFT_INVERSE, error) &&
                     transform(own, COLUMNS_OUT, own->sum, own->sum, CUFFT_INVERSE, error));
}
