// What comes before, between and after the two sweeps of a stack.
#ifndef NL_CUDA_STACK_BANDS_CUH
#define NL_CUDA_STACK_BANDS_CUH

#include "sweep.cuh"

constexpr int BAND_WARPS = 8;

// Turns sheets into bands of rows. A block serves one band, and a block row one strip of one sheet.
static __global__ void pack_rows(nl_emitters stack, float scale, Bands rows)
{
    int plane = stack.first_plane + block_y() / rows.strips_per_table;
    nl_emitters sheet = nl_stack_within(stack, plane, plane + 1);
    int sample = thread_x() % STRIP;
    int quad = thread_x() / STRIP;
    int x = stack.rect.x + block_y() % rows.strips_per_table * STRIP + sample;
    auto at = [&](int line) {
        return to_sample<Half>(nl_scale(nl_emitter_at(sheet, 0, x, stack.rect.y + quad * QUAD + line), scale)).bits;
    };
    Half *to = rows.data[rows.index(block_y(), quad / QUADS, 0)].samples[quad % QUADS][sample];
    *reinterpret_cast<uint4 *>(to) = {at(0), at(1), at(2), at(3)};
}

static_assert(BAND_WARPS * WARP == QUADS * STRIP, "a thread packs one sample of a quad");

// Stage one's sink: its outputs are the samples of stage two, and its samples are the lines.
struct ColumnSink {
    static constexpr bool add = false;
    int first_output;
    Bands columns;
    int strips_per_sheet;
    float scale;

    __device__ void store(const SweepTile &tile, int strip, int output) const
    {
        int own_strip = (output + SweepTile::output(0)) / STRIP;
        if (own_strip >= columns.strips)
            return;
#pragma unroll
        for (int n = 0; n < 16; n += 2) {
            int line = strip % strips_per_sheet * STRIP + SweepTile::sample(n);
            if (line >= columns.count * BAND)
                return;
            Band &band = columns.data[columns.index(own_strip, line / BAND, strip / strips_per_sheet)];
#pragma unroll
            for (int m = 0; m < 4; m++) {
                Half *to = &band.samples[line % BAND / QUAD][SweepTile::output(m) % STRIP][line % QUAD];
                *reinterpret_cast<Pair<Half> *>(to) = to_pair<Half>(tile.sum(m, n), tile.sum(m, n + 1), scale);
            }
        }
    }
};

// Stage two's sink: outputs run along the field's rows.
struct RowSink {
    static constexpr int first_output = 0;
    bool add;
    nl_field field;
    float scale;

    __device__ void store(const SweepTile &tile, int strip, int output) const
    {
        // Many loads go ahead of their stores, since a block has few threads to hide their delay.
        constexpr int AHEAD = 8;
        auto column = [&](int m) { return output + SweepTile::output(m); };
        auto row = [&](int n) { return strip * STRIP + SweepTile::sample(n); };
        auto pixel = [&](int i) { return nl_row(field, row(i / 4)) + column(i % 4); };
        auto inside = [&](int i) { return row(i / 4) < field.height && column(i % 4) < field.width; };
#pragma unroll
        for (int first = 0; first < 4 * 16; first += 4 * AHEAD) {
            nl_complex old[4 * AHEAD] = {};
#pragma unroll
            for (int i = first; i < first + 4 * AHEAD; i++)
                if (add && inside(i))
                    old[i - first] = *pixel(i);
#pragma unroll
            for (int i = first; i < first + 4 * AHEAD; i++) {
                nl_complex sum = nl_scale(tile.sum(i % 4, i / 4), scale);
                if (inside(i))
                    *pixel(i) = {old[i - first].re + sum.re, old[i - first].im + sum.im};
            }
        }
    }
};

#endif
