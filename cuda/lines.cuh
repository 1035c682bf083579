// Lines: the operand of the accumulation kernel.
//
// A line is STRIP samples that share a table and a position along the other axis. Between the two stages, that is the
// emitters of one plane and row, spread along the row. A strip's lines are in order of position, so those that reach
// a tile are consecutive.
#ifndef NL_CUDA_LINES_CUH
#define NL_CUDA_LINES_CUH

#include "operands.cuh"

constexpr int TILE = NL_GPU_TILE; // outputs that a warp makes of each sample
constexpr int STEP = 8;           // lines in one mma

static_assert(BAND % STEP == 0, "evenly spaced lines must fill whole steps");
static_assert(STRIP <= NL_TABLE_PAD && TILE + BAND <= NL_TABLE_PAD, "reads must stay in the pad");

constexpr int PAIRS = STRIP / 2;

// Which sample of its line a pair's half is.
__device__ inline int sample_of(int pair, int half)
{
    return pair / 16 * 32 + half * 16 + pair % 16;
}

template <class Sample> struct Lines {
    Pair<Sample> *pairs;
    int *taps; // for each line: its table's tap for output i is at taps[line] + i

    // Where a band of positions starts among a strip's lines: starts[strip * (bands + 1) + band], or else evenly
    // spaced.
    const int *starts;
    int band_size, band_lines, bands;
    int first_strip, strips;
    int origin; // the output that lies at position 0
    int reach;

    // Memory holds `window` lines of each strip, from its line `first`. That is whole steps, and finite samples fill
    // the last step of a strip that ends sooner.
    int first, window;

    static constexpr size_t BYTES = PAIRS * sizeof(Pair<Sample>) + sizeof(int);

    // Four lines are interleaved, so that a warp's load is one run of memory and a line's part of it is whole sectors.
    __device__ Pair<Sample> &pair(unsigned line, unsigned index) const
    {
        return pairs[line / 4 * (4 * PAIRS) + line % 4 * 4 + index / 4 * 16 + index % 4];
    }

    // Where a band starts in its strip's window, which may be outside it.
    __device__ int start_in_window(int strip, int band) const
    {
        return (starts ? starts[strip * (bands + 1) + band] : band * band_lines) - first;
    }

    // Where a band starts in memory.
    __device__ int start(int strip, int band) const
    {
        return strip * window + nl_clamp(start_in_window(strip, band), 0, window);
    }

    // The lines of a strip that reach the TILE outputs from `output`.
    __device__ Span reaching(int strip, int output) const
    {
        strip -= first_strip;
        if (strip < 0 || strip >= strips)
            return {0, 0};
        Span near = bands_reaching(output - origin, TILE, reach, bands, band_size);
        return {start(strip, near.begin), start(strip, near.end)};
    }
};

#endif
