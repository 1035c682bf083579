// The adjoint of accumulation on the GPU. A warp serves WARP pixels of a row. For each plane among them it filters the
// columns within reach into a line, and the pixels on that plane then filter the line.
#include "launch.cuh"

namespace
{

constexpr int WARPS = 8; // on consecutive rows, which read nearly the same samples

struct Tables {
    const nl_complex *taps;
    const int *reaches;
    int count, reach;
    float scale; // undoes that of the taps, on one axis
};

// The sum of conj(table[d]) * centre[d * step], for an even table.
__device__ nl_complex correlate(const nl_complex *centre, int step, const nl_complex *table, int reach, float scale)
{
    nl_complex sum = nl_multiply(nl_conjugate(table[0]), *centre);
    const nl_complex *before = centre;
    const nl_complex *after = centre;
#pragma unroll 4
    for (int d = 1; d <= reach; d++) {
        nl_complex a = *(before -= step);
        nl_complex b = *(after += step);
        sum = nl_multiply_add(nl_conjugate(table[d]), {a.re + b.re, a.im + b.im}, sum);
    }
    return nl_scale(sum, scale);
}

__global__ void gather(nl_field field, Tables tables, int base, nl_emitters emitters)
{
    extern __shared__ nl_complex lines[];
    nl_complex *line = lines + warp_in_block() * (WARP + 2 * tables.reach);
    int y = warp_x();
    int left = block_y() * WARP;
    if (y >= emitters.rect.height)
        return;
    bool inside = left + lane() < emitters.rect.width;
    size_t at = static_cast<size_t>(y) * emitters.rect.width + left + lane();
    int own = -1;
    if (inside)
        own = (emitters.plane ? emitters.plane[at] : emitters.first_plane) - base;
    const nl_complex *row = nl_row(field, emitters.rect.y + y) + emitters.rect.x + left;
    nl_complex sum = {0, 0};
    for (unsigned waiting = __ballot_sync(ALL_LANES, own >= 0 && own < tables.count); waiting;) {
        int first = __ffs(static_cast<int>(waiting)) - 1;
        int k = __shfl_sync(ALL_LANES, own, first);
        unsigned served = __ballot_sync(ALL_LANES, own == k);
        int last = 31 - __clz(static_cast<int>(served));
        int reach = tables.reaches[k];
        const nl_complex *table = tables.taps + nl_table_centre(tables.reach, k);
        for (int x = first - reach + lane(); x <= last + reach; x += WARP)
            line[reach + x] = correlate(row + x, static_cast<int>(field.stride), table, reach, tables.scale);
        __syncwarp();
        if (own == k)
            sum = correlate(line + reach + lane(), 1, table, reach, tables.scale);
        __syncwarp();
        waiting ^= served;
    }
    if (inside)
        emitters.amplitude[at] = sum;
}

} // namespace

bool nl_gpu_gather(nl_device *device, const nl_lut *lut, nl_field field, int base, nl_emitters emitters,
                   nlholo_error *error)
{
    Tables tables = {static_cast<const nl_complex *>(lut->fine.data), static_cast<const int *>(lut->reaches.data),
                     lut->tables->count, lut->tables->reach, 1 / lut->scale};
    Block block = {WARPS, WARPS * (WARP + 2 * tables.reach) * sizeof(nl_complex)};
    return launch(nl_gpu_of(device), gather, block, emitters.rect.height, nl_ceil_div(emitters.rect.width, WARP), error,
                  field, tables, base, emitters);
}
