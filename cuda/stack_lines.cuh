// Stage one for a stack. Every sheet is dense, so this is the accumulation kernel again, turned on its side: its lines
// are the sheets' columns, STRIP rows at a time, and its outputs run along the row.
#ifndef NL_CUDA_STACK_LINES_CUH
#define NL_CUDA_STACK_LINES_CUH

#include "spread.cuh"

constexpr int PACK_WARPS = 8;

// Turns sheets into lines of columns. A block row serves one strip of one sheet; a warp serves four columns.
template <class Sample>
__global__ void pack_columns(nl_emitters stack, float scale, int first_table, Lines<Sample> columns)
{
    int column = warp_x() * 4 + lane() % 4;
    if (column >= columns.window)
        return;
    int strips = nl_ceil_div(stack.rect.height, STRIP);
    int sheet = block_y() / strips;
    int top = block_y() % strips * STRIP;
    int line = block_y() * columns.window + column;
    nl_emitters one = nl_stack_within(stack, stack.first_plane + sheet, stack.first_plane + sheet + 1);
    for (int m = 0; m < 4; m++) {
        nl_complex halves[2];
        for (int half = 0; half < 2; half++)
            halves[half] =
                nl_emitter_at(one, 0, stack.rect.x + column, stack.rect.y + top + sample_of(Tile::pair(m), half));
        columns.pair(line, Tile::pair(m)) = to_pair<Sample>(halves[0], halves[1], scale);
    }
    if (lane() < 4)
        columns.taps[line] = nl_table_centre(columns.reach, first_table + sheet) - (columns.origin + column);
}

// Writes the spread columns as stage two's lines, in order of band, sheet and row.
template <class Sample> struct LineSink {
    int outputs;
    static constexpr bool add = false; // a sheet has at most LONGEST_SUM columns
    Lines<Sample> rows;
    int strips_per_sheet, first_table;
    float scale;

    __device__ void store(const Tile &tile, int strip, int output, bool /*more*/) const
    {
        int sheet = strip / strips_per_sheet;
        int top = strip % strips_per_sheet * STRIP;
#pragma unroll
        for (int k = 0; k < 8; k++) {
            int row = top + sample_of(Tile::pair(k / 2), k % 2);
            if (row >= rows.bands * BAND)
                continue;
            int line = output / STRIP * rows.window + row / BAND * rows.band_lines + sheet * BAND + row % BAND;
            const auto &sums = tile.sum[k / 2][k % 2];
#pragma unroll
            for (int n = 0; n < 4; n++)
                rows.pair(line, output % STRIP / 2 + Tile::output(n)) = to_pair<Sample>(sums[n], sums[n + 4], scale);
            if (output % STRIP + Tile::output(0) == 0)
                rows.taps[line] = nl_table_centre(rows.reach, first_table + sheet) - (rows.origin + row);
        }
    }
};

static_assert(STRIP == 2 * TILE, "a tile's outputs are half a line");

#endif
