/* CUDA's and cuFFT's statuses as our errors. Every call goes through one of these. */
#ifndef NL_CUDA_STATUS_H
#define NL_CUDA_STATUS_H

#include <cuda_runtime_api.h>
#include <cufft.h>

#include "core/error.h"

static inline bool nl_cuda_ok(cudaError_t status, const char *doing, nlholo_error *error)
{
    if (status == cudaSuccess)
        return true;
    cudaGetLastError(); /* or the next launch would be blamed for it */
    return NL_FAIL(error, status == cudaErrorMemoryAllocation ? NLHOLO_NO_DEVICE_MEMORY : NLHOLO_DEVICE_FAILED,
                   "CUDA failed while %s: %s", doing, cudaGetErrorString(status));
}

/* cuFFT also reports a lack of memory, as when it loads its kernels, as an internal error. */
static inline bool nl_is_device_memory_low(void)
{
    const size_t min_free_bytes = (size_t)512 << 20;
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    return cudaGetLastError() == cudaErrorMemoryAllocation ||
           (cudaMemGetInfo(&free_bytes, &total_bytes) == cudaSuccess && free_bytes < min_free_bytes);
}

static inline bool nl_cufft_ok(cufftResult status, const char *doing, nlholo_error *error)
{
    if (status == CUFFT_ALLOC_FAILED || (status == CUFFT_INTERNAL_ERROR && nl_is_device_memory_low()))
        return nl_cuda_ok(cudaErrorMemoryAllocation, doing, error);
    return status == CUFFT_SUCCESS ||
           NL_FAIL(error, NLHOLO_DEVICE_FAILED, "cuFFT failed while %s (status %d)", doing, (int)status);
}

#endif
