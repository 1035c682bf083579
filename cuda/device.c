/* The CUDA back end's table, its stream and its memory. */
#include <string.h>

#include "core/system.h"
#include "gpu.h"

/* In seconds. On a busy machine, a thread that has slept waits about this long for a core. */
static const double LONGEST_SPIN = 2e-3;

enum { TRAY_BYTES = 1 << 17 };

/* Statuses of the calls that only give things back are dropped here: nobody could act on them, and a broken context
   fails the next real call as well. */
static void release(nl_device *device, void *memory)
{
    (void)device;
    nlholo_error ignored;
    nl_cuda_ok(cudaFree(memory), "freeing memory", &ignored);
}

static void release_pinned(nl_device *device, void *memory)
{
    (void)device;
    nlholo_error ignored;
    nl_cuda_ok(cudaFreeHost(memory), "freeing memory", &ignored);
}

static bool enter(nl_device *device, nlholo_error *error)
{
    return nl_cuda_ok(cudaSetDevice(nl_gpu_of(device)->card), "choosing the GPU", error);
}

static void close_device(nl_device *device)
{
    nl_gpu *gpu = nl_gpu_of(device);
    nlholo_error ignored;
    nl_buffer_release(device, &gpu->packed);
    nl_buffer_release(device, &gpu->lines);
    nl_buffer_release(device, &gpu->starts);
    release_pinned(device, gpu->tray);
    if (gpu->alarm)
        nl_cuda_ok(cudaEventDestroy(gpu->alarm), "closing", &ignored);
    if (gpu->stream)
        nl_cuda_ok(cudaStreamDestroy(gpu->stream), "closing", &ignored);
    free(gpu);
}

/* Spinning answers soonest. But a caller that spares one thread has other uses for its cores, so on a long wait that
   thread sleeps. */
static bool finish(nl_device *device, nlholo_error *error)
{
    const nl_gpu *gpu = nl_gpu_of(device);
    if (device->threads > 1)
        return nl_cuda_ok(cudaStreamSynchronize(gpu->stream), "computing", error);
    if (!nl_cuda_ok(cudaEventRecord(gpu->alarm, gpu->stream), "computing", error))
        return false;
    cudaError_t status = cudaErrorNotReady;
    for (double until = nl_seconds() + LONGEST_SPIN; status == cudaErrorNotReady && nl_seconds() < until;)
        status = cudaEventQuery(gpu->alarm);
    return nl_cuda_ok(status == cudaErrorNotReady ? cudaEventSynchronize(gpu->alarm) : status, "computing", error);
}

static void *alloc(nl_device *device, size_t bytes, nlholo_error *error)
{
    (void)device;
    void *memory = NULL;
    return nl_cuda_ok(cudaMalloc(&memory, bytes), "allocating memory", error) ? memory : NULL;
}

static void *alloc_pinned(nl_device *device, size_t bytes, nlholo_error *error)
{
    (void)device;
    void *memory = NULL;
    return nl_cuda_ok(cudaMallocHost(&memory, bytes), "pinning memory", error) ? memory : NULL;
}

static bool start_copy(nl_device *device, void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t bytes,
                       size_t rows, nlholo_error *error)
{
    cudaStream_t stream = nl_gpu_of(device)->stream;
    cudaError_t status =
        to_pitch == from_pitch /* a pitched copy has a limit on its pitch */
            ? cudaMemcpyAsync(to, from, bytes * rows, cudaMemcpyDefault, stream)
            : cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, bytes, rows, cudaMemcpyDefault, stream);
    return nl_cuda_ok(status, "copying", error);
}

static bool upload_staging(nl_device *device, void *to, const void *from, size_t bytes, nlholo_error *error)
{
    return start_copy(device, to, bytes, from, bytes, bytes, 1, error);
}

/* CUDA does not guarantee that an asynchronous copy has read pageable memory when the call returns. */
static bool upload(nl_device *device, void *to, size_t pitch, const void *from, size_t bytes, size_t rows,
                   nlholo_error *error)
{
    return start_copy(device, to, pitch, from, bytes, bytes, rows, error) && finish(device, error);
}

/* A copy to pageable memory would wait inside the driver, where other threads queue. So a small one goes by way of the
   tray, and a large one waits first. */
static bool download(nl_device *device, void *to, const void *from, size_t pitch, size_t bytes, size_t rows,
                     nlholo_error *error)
{
    void *tray = nl_gpu_of(device)->tray;
    bool small = bytes * rows <= TRAY_BYTES;
    if ((!small && !finish(device, error)) ||
        !start_copy(device, small ? tray : to, bytes, from, pitch, bytes, rows, error) || !finish(device, error))
        return false;
    if (small)
        memcpy(to, tray, bytes * rows);
    return true;
}

/* The costs are an H100's, for every card, so that the plan never depends on the card. */
static const nl_backend backend = {
    .costs = {.strip = NL_GPU_STRIP,
              .tile = NL_GPU_TILE,
              .sweep = NL_GPU_SWEEP + NL_GPU_BAND,
              .map_tap = 4.5e-4,
              .line_tap = 4e-5,
              .stack_tap = 1.3e-5,
              .fine_tap = 3e-4,
              .pixel = 0.006,
              .slab = 2e4,
              .map_slab = 5e4,
              .grid_point = 0.017,
              .way_back = 0.65,
              .families = {{1, 1}, {3, 1.06}, {5, 1.17}, {9, 1.27}}},
    .enter = enter,
    .close = close_device,
    .finish = finish,
    .alloc = alloc,
    .release = release,
    .alloc_staging = alloc_pinned,
    .release_staging = release_pinned,
    .upload_staging = upload_staging,
    .upload = upload,
    .download = download,
    .lut_create = nl_gpu_lut_create,
    .lut_destroy = nl_gpu_lut_destroy,
    .accumulate = nl_gpu_accumulate,
    .gather = nl_gpu_gather,
    .hop_create = nl_gpu_hop_create,
    .hop_destroy = nl_gpu_hop_destroy,
    .hop_run = nl_gpu_hop_run,
    .pass = nl_gpu_pass,
};

int nlholo_cuda_count_7(nlholo_error *error)
{
    int count = 0;
    return nl_cuda_ok(cudaGetDeviceCount(&count), "looking for a GPU", error) ? count : 0;
}

nl_device *nlholo_cuda_open_7(int card, nlholo_error *error)
{
    struct cudaDeviceProp about;
    size_t available = 0;
    size_t total = 0;
    if (!nl_cuda_ok(cudaSetDevice(card), "looking for a GPU", error) ||
        !nl_cuda_ok(cudaGetDeviceProperties(&about, card), "looking for a GPU", error) || !nl_gpu_probe(error) ||
        !nl_cuda_ok(cudaMemGetInfo(&available, &total), "starting", error))
        return NULL;
    nl_gpu *gpu = nl_calloc(1, sizeof *gpu, error);
    if (!gpu)
        return NULL;
    gpu->device = (nl_device){.ops = &backend, .memory = available, .threads = 1};
    gpu->tray = alloc_pinned(&gpu->device, TRAY_BYTES, error);
    if (!gpu->tray || !nl_cuda_ok(cudaStreamCreateWithFlags(&gpu->stream, cudaStreamNonBlocking), "starting", error) ||
        !nl_cuda_ok(cudaEventCreateWithFlags(&gpu->alarm, cudaEventBlockingSync | cudaEventDisableTiming), "starting",
                    error)) {
        close_device(&gpu->device);
        return NULL;
    }
    gpu->card = card;
    gpu->sweeps = nl_gpu_can_sweep();
    snprintf(gpu->device.name, sizeof gpu->device.name, "%.100s (sm_%d%d)", about.name, about.major & 0xFF,
             about.minor & 0xFF);
    gpu->line_bytes = 1LL << 29;
    /* 1.1 TFLOP: an estimated half second on the slowest sm_75 card, against a display watchdog's two. */
    gpu->launch_taps = 1LL << 37;
    return &gpu->device;
}
