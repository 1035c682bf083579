// The accumulation kernel: a 2D grid over the wavefront. Each thread holds its pixels in registers and loops over the
// lines, of every depth plane, that reach them.
#ifndef NL_CUDA_SPREAD_CUH
#define NL_CUDA_SPREAD_CUH

#include "tile.cuh"

// Registers hold eight warps to a multiprocessor. In pairs, a 1080p field fills an H200 once; in fours it spills over.
constexpr int SPREAD_WARPS = 2;

// A sink has `outputs`, `add`, and store(tile, strip, output, more), where `more` is true after a tile's first store.
template <class Sample, class Sink>
__global__ void __launch_bounds__(WARP *SPREAD_WARPS)
    spread(Lines<Sample> lines, const Sample *table, int first_strip, Sink sink)
{
    int output = warp_x() * TILE;
    int strip = first_strip + block_y();
    if (output >= sink.outputs)
        return;
    Span all = lines.reaching(strip, output);
    if (all.begin == all.end && sink.add)
        return;
    int begin = all.begin;
    do {
        Tile tile = {};
        add_lines(tile, lines, {begin, nl_min(begin + LONGEST_SUM, all.end)}, table, output);
        sink.store(tile, strip, output, begin > all.begin);
        begin += LONGEST_SUM;
    } while (begin < all.end);
}

// Stage two's sink: outputs are the rows of a field.
struct FieldSink {
    int outputs;
    bool add;
    nl_field field;
    float scale;

    __device__ void store(const Tile &tile, int strip, int output, bool more) const
    {
        if (add || more)
            write<true>(tile, strip, output);
        else
            write<false>(tile, strip, output);
    }

    template <bool ADD> __device__ void write(const Tile &tile, int strip, int output) const
    {
#pragma unroll
        for (int n = 0; n < 8; n++) {
            int y = output + Tile::output(n);
            int left = strip * STRIP + Tile::pair(0);
            int room = y < outputs ? field.width - left : 0;
            nl_complex *pixels = nl_row(field, y) + left;
            nl_complex old[8] = {};
#pragma unroll
            for (int k = 0; k < 8; k++)
                if (ADD && 8 * k < room)
                    old[k] = pixels[8 * k];
#pragma unroll
            for (int k = 0; k < 8; k++) {
                int x = sample_of(k / 2 * 8, k % 2);
                nl_complex sum = tile.sum[k / 2][k % 2][n];
                if (x < room)
                    pixels[x] = {old[x / 8].re + scale * sum.re, old[x / 8].im + scale * sum.im};
            }
        }
    }
};

#endif
