// Kernels with a thread for each sample: the transfer function, and passes.
#include "launch.cuh"

namespace
{

constexpr int WARPS = 8;

// The transfer function is even, so a thread works it out once for a row and its mirror image.
__global__ void apply_transfer(nl_field spectrum, nl_transfer transfer, bool add, nl_field sum)
{
    int x = thread_x();
    if (x >= spectrum.width)
        return;
    int rows[2] = {block_y(), (spectrum.height - block_y()) % spectrum.height};
    nl_complex values[2];
    nl_complex sums[2] = {};
    for (int i = 0; i < 2; i++) {
        values[i] = nl_row(spectrum, rows[i])[x];
        if (add)
            sums[i] = nl_row(sum, rows[i])[x];
    }
    nl_complex factor = nl_transfer_at(transfer, x, block_y());
    for (int i = 0; i < 2; i++)
        nl_row(sum, rows[i])[x] = nl_multiply_add(values[i], factor, sums[i]);
}

template <nl_pass_kind KIND> __global__ void run_pass(nl_pass pass, int top)
{
    nl_pass_take_pace(KIND, &pass);
    if (thread_x() < pass.width)
        nl_pass_at(KIND, &pass, thread_x(), top + block_y());
}

__device__ nl_sums across_warp(nl_sums sums)
{
    for (int apart = WARP / 2; apart > 0; apart /= 2) {
        auto other = [apart](float value) { return __shfl_xor_sync(ALL_LANES, value, apart); };
        sums = nl_sums_join(
            sums, {other(sums.peak), other(sums.seen), other(sums.cross), other(sums.wanted), other(sums.error)});
    }
    return sums;
}

// A block for each row. The order of the sum is fixed, so that results repeat.
template <nl_pass_kind KIND> __global__ void sum_pass(nl_pass pass, int top)
{
    __shared__ nl_sums of_warp[WARPS];
    nl_pass_take_pace(KIND, &pass);
    int y = top + block_y();
    nl_sums sums = {};
    for (int x = thread_x(); x < pass.width; x += WARPS * WARP)
        sums = nl_sums_join(sums, nl_pass_sums_at(KIND, &pass, x, y));
    sums = across_warp(sums);
    if (lane() == 0)
        of_warp[warp_in_block()] = sums;
    __syncthreads();
    if (thread_x() > 0)
        return;
    for (int warp = 1; warp < WARPS; warp++)
        sums = nl_sums_join(sums, of_warp[warp]);
    pass.rows[y] = pass.more ? nl_sums_join(pass.rows[y], sums) : sums;
}

template <nl_pass_kind KIND> bool launch_pass(const nl_gpu *gpu, const nl_pass &pass, nlholo_error *error)
{
    bool done = true;
    for (int top = 0; done && top < pass.height; top += MAX_GRID_HEIGHT) {
        int rows = nl_min(pass.height - top, MAX_GRID_HEIGHT);
        if constexpr (NL_PASS_HAS_SUMS(KIND))
            done = launch(gpu, sum_pass<KIND>, WARPS, WARPS, rows, error, pass, top);
        else
            done = launch(gpu, run_pass<KIND>, WARPS, nl_ceil_div(pass.width, WARP), rows, error, pass, top);
    }
    return done;
}

} // namespace

bool nl_gpu_probe(nlholo_error *error)
{
    cudaFuncAttributes attributes;
    return nl_cuda_ok(cudaFuncGetAttributes(&attributes, apply_transfer), "loading the kernels", error);
}

bool nl_gpu_pass(nl_device *device, const nl_pass *pass, nlholo_error *error)
{
#define LAUNCHER(kind) launch_pass<kind>,
    static constexpr bool (*launchers[])(const nl_gpu *, const nl_pass &, nlholo_error *) = {NL_PASS_KINDS(LAUNCHER)};
    return launchers[pass->kind](nl_gpu_of(device), *pass, error);
}

bool nl_gpu_transfer(nl_device *device, nl_field spectrum, nl_transfer transfer, bool add, nl_field sum,
                     nlholo_error *error)
{
    return launch(nl_gpu_of(device), apply_transfer, WARPS, nl_ceil_div(spectrum.width, WARP), spectrum.height / 2 + 1,
                  error, spectrum, transfer, add, sum);
}
