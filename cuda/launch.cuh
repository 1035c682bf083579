// Checked kernel launches, and where a thread stands in one. Blocks are WARP threads wide and some warps high.
#ifndef NL_CUDA_LAUNCH_CUH
#define NL_CUDA_LAUNCH_CUH

#include <cuda_runtime.h>

#include "gpu.h"

constexpr int WARP = 32;
constexpr unsigned ALL_LANES = 0xFFFFFFFFU;
constexpr int MAX_GRID_HEIGHT = 65535;

struct Block {
    Block(int warps, size_t shared_bytes = 0) : warps(warps), shared_bytes(shared_bytes)
    {
    }

    int warps;
    size_t shared_bytes;
};

// `warps` counts the grid's warps along x, and `height` its blocks along y.
template <class... Parameters, class... Arguments>
bool launch(const nl_gpu *gpu, void (*kernel)(Parameters...), Block block, int warps, int height, nlholo_error *error,
            Arguments... arguments)
{
    cudaLaunchConfig_t config = {};
    config.gridDim = dim3(nl_ceil_div(warps, block.warps), height);
    config.blockDim = dim3(WARP, block.warps);
    config.dynamicSmemBytes = block.shared_bytes;
    config.stream = gpu->stream;
    return nl_cuda_ok(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel", error);
}

__device__ inline int lane()
{
    return static_cast<int>(threadIdx.x);
}

__device__ inline int warp_in_block()
{
    return static_cast<int>(threadIdx.y);
}

__device__ inline int warp_x()
{
    return static_cast<int>(blockIdx.x * blockDim.y + threadIdx.y);
}

__device__ inline int thread_x()
{
    return warp_x() * WARP + lane();
}

__device__ inline int block_y()
{
    return static_cast<int>(blockIdx.y);
}

#endif
